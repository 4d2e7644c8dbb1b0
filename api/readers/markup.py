"""From a row's Markdown, Obsidian links or Foundry HTML to plain words and links."""

import re
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from rollbook.api.readers.found import Link, Wording
from rollbook.domain.refusal import Refusal

LONGEST_ROW = 5000
MOST_LINKS = 50
"""More brackets than this are text, and would slow the Markdown parser."""
_WIKILINK = re.compile(
    r"(?:(`?dice: ?)([0-9]{1,2})?d?)?!?\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\](?(1)(?:\|[^`|]*`|`)?)"
)
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]+ )?([0-9]*d[0-9%][^\[\]#]*)[^\[\]]*\]\](?:\{[^{}]*\})?")
_DOCUMENT = re.compile(r"@(\w+)\[([^\[\]]+)\](?:\{([^{}]*)\})?")


def from_plain(text: str) -> Wording:
    """Only `[[links]]` are markup here."""
    if len(text) > LONGEST_ROW:
        raise Refusal(f'The row "{text[:40]}..." is over the limit of {LONGEST_ROW:,} characters.')
    links = []

    def unlinked(found: re.Match[str]) -> str:
        roller, times, target, label = found.groups()
        note, *inside = (part.strip() for part in re.split(r"#\^|[#^]", target.rstrip("\\")))
        name = inside[-1] if inside else note.rpartition("/")[2]
        targets = (f"{note}^{name}", name) if inside else (name,)
        links.append(Link(targets, int(times or 1), firm=bool(roller)))
        return label or name

    words = _WIKILINK.sub(unlinked, _INLINE_ROLL.sub(r"\1", text))
    return Wording(" ".join(words.split()), tuple(links))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def from_markdown(text: str) -> Wording:
    wording = from_plain(re.sub(r"(?i)<br ?/?>", " ", text))
    if not re.search(r"[*_`\[\\&]", wording.text) or wording.text.count("[") > MOST_LINKS:
        return wording
    # In 2d6*10 the star multiplies.
    source = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", wording.text)
    words, links = [], [*wording.links]
    for token in _markdown().parseInline(source)[0].children or ():
        if token.type == "link_open":
            address = unquote(str(token.attrs["href"]))
            target = re.sub(r"^(id|datasworn):|^.*#|\.md$", "", address)
            links.append(Link((target,), firm=False))
        elif token.type == "code_inline":
            words.append(re.sub(r"^dice(-mod)?: ?|\|\w+$", "", token.content))
        else:
            words.append(token.content)
    return Wording(" ".join("".join(words).split()), tuple(links))


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag not in ("a", "b", "em", "i", "span", "strong", "u"):
            self.words.append(" ")

    def handle_data(self, data: str) -> None:
        self.words.append(data)


def without_html(html: str) -> str:
    reader = _Words()
    # The parser gives up on a marked section that it does not know.
    reader.feed(html.replace("<![", "&lt;!["))
    reader.close()
    return " ".join("".join(reader.words).split())


def from_foundry(html: str) -> Wording:
    links = []

    def unlinked(found: re.Match[str]) -> str:
        kind, address, label = found.groups()
        key = address.rpartition(".")[2]
        if "RollTable" in (kind, *address.split(".")):
            links.append(Link((label, key) if label else (key,)))
        return label or key

    wording = from_plain(_DOCUMENT.sub(unlinked, without_html(html)))
    return Wording(wording.text, (*links, *wording.links))
