"""A written report as Markdown, whole or as messages for Discord."""

import re
from collections.abc import Iterable, Iterator

from rollbook.domain.roadwest.canon_events import Passage
from rollbook.projections.discord import messages
from rollbook.projections.markdown import escaped

_MARKS = {"title": "# ", "heading": "## ", "item": "- "}


def _written(it: Passage) -> str:
    if it.style not in ("prose", "quote"):
        line = escaped(" ".join(it.text.split()))
        return f"**{line}**" if it.style == "lead" else _MARKS[it.style] + line
    paragraphs = re.split(r"\n\s*\n", "\n".join(it.text.splitlines()))
    text = "\n\n".join(escaped(part.strip()) for part in paragraphs if part.strip())
    if it.style == "prose":
        return text
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _blocks(passages: Iterable[Passage]) -> Iterator[str]:
    """Each with what parts it from the last."""
    last = ""
    for it in passages:
        joint = {("item", "item"): "\n", ("lead", "prose"): " "}.get((last, it.style), "\n\n")
        yield joint + _written(it)
        last = it.style


def markdown(passages: Iterable[Passage]) -> str:
    return "".join(_blocks(passages)).lstrip() + "\n"


def discord_messages(passages: Iterable[Passage]) -> list[str]:
    return messages(markdown(passages))
