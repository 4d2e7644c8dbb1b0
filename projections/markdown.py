"""Keeps users' text as text in Markdown."""

import re

_INLINE = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?=\w)|==|%%")
_BLOCK = re.compile(r"^([ \t]*)([#+=-]|[0-9]+[.)](?=\s|$))", re.MULTILINE)


def escaped(text: str) -> str:
    """Covers CommonMark, and the tags, maths, highlights and comments that Obsidian adds."""
    inline = _INLINE.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), text)
    marked = _BLOCK.sub(lambda found: f"{found[1]}{found[2][:-1]}\\{found[2][-1]}", inline)
    # An indent of four would start a block of code.
    return re.sub(r"(?m)^[ \t]+", "", marked)
