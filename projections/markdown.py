"""Keeps users' text as text in Markdown, and their URLs as URLs."""

import re
from collections.abc import Callable

_INLINE = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?=\w)|==|%%")
_BLOCK = re.compile(r"^([ \t]*)([#+=-]|[0-9]+[.)](?=\s|$))", re.MULTILINE)
_URL = re.compile(r"\bhttps?://[^\s<>\\`\"“”]+", re.IGNORECASE)
_PING = re.compile(r"@(?=everyone|here|[&!]?[0-9]+\\>)")
_BRACKETS = {")": "(", "]": "["}


def escaped(text: str) -> str:
    """Covers CommonMark, and the tags, maths, highlights and comments that Obsidian adds."""
    return opening_no_block(outside_urls(text, _as_words, _as_a_link))


def opening_no_block(text: str) -> str:
    marked = _BLOCK.sub(lambda found: f"{found[1]}{found[2][:-1]}\\{found[2][-1]}", text)
    # An indent of four would start a block of code.
    return re.sub(r"(?m)^[ \t]+", "", marked)


def outside_urls(text: str, change: Callable[[str], str], urls: Callable[[str], str] = str) -> str:
    """The text with `change` made between its URLs, and `urls` made to them."""
    if "://" not in text:
        return change(text)
    pieces, done = [], 0
    for found in _URL.finditer(text):
        url = _without_punctuation(found[0])
        pieces += [change(text[done : found.start()]), urls(url)]
        done = found.start() + len(url)
    return "".join((*pieces, change(text[done:])))


def _without_punctuation(url: str) -> str:
    """A stop after it is the sentence's, and so is a bracket that it did not open."""
    unopened = {it: url.count(it) - url.count(opening) for it, opening in _BRACKETS.items()}
    end = len(url)
    while (last := url[end - 1]) in ".,;:!?*'’" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return url[:end]


def _as_words(text: str) -> str:
    inline = _INLINE.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), text)
    # Discord pings an escaped @everyone all the same. It does not ping a broken one.
    return _PING.sub("@\N{ZERO WIDTH SPACE}", inline)


def _as_a_link(url: str) -> str:
    """A backslash would stay in the link. Between angle brackets, no mark needs one."""
    safe = _PING.sub("%40", url).replace("[[", "%5B%5B")
    return f"<{safe}>" if _INLINE.search(safe) else safe
