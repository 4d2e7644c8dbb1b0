"""A written report as Markdown, whole or as messages for Discord."""

import re
from collections.abc import Iterable, Iterator

from rollbook.domain.roadwest.canon_events import Passage
from rollbook.projections.discord import messages
from rollbook.projections.markdown import escaped

_MARKS = {"title": "# ", "heading": "## ", "item": "- ", "prose": ""}


def _paragraphs(passages: Iterable[Passage]) -> Iterator[Passage]:
    for it in passages:
        if it.style != "prose":
            yield Passage(it.style, " ".join(it.text.split()))
            continue
        for paragraph in re.split(r"\n\s*\n", "\n".join(it.text.splitlines())):
            if paragraph.strip():
                yield Passage("prose", paragraph.strip())


def _blocks(passages: Iterable[Passage]) -> Iterator[str]:
    """Each with the line ends that part it from the last."""
    last = None
    for it in passages:
        yield ("\n" if it.style == last == "item" else "\n\n") + _MARKS[it.style] + escaped(it.text)
        last = it.style


def markdown(passages: Iterable[Passage]) -> str:
    return "".join(_blocks(_paragraphs(passages))).lstrip() + "\n"


def discord_messages(passages: Iterable[Passage]) -> list[str]:
    return messages(markdown(passages))
