"""A written report as Markdown, whole or as messages for Discord."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap

from rollbook.domain.roadwest.canon_events import Passage
from rollbook.projections.markdown import escaped

LONGEST_MESSAGE = 2000
LONGEST_PARAGRAPH = 1900
"""Leaves room for a heading above it."""
_MARKS = {"title": "# ", "heading": "## ", "item": "- ", "prose": ""}


def _paragraphs(passages: Iterable[Passage]) -> Iterator[Passage]:
    for it in passages:
        if it.style != "prose":
            yield Passage(it.style, " ".join(it.text.split()))
            continue
        for paragraph in re.split(r"\n\s*\n", "\n".join(it.text.splitlines())):
            if paragraph.strip():
                yield Passage("prose", paragraph.strip())


def _marked(passage: Passage) -> str:
    # Discord pings an escaped @everyone all the same. It does not ping a broken one.
    return _MARKS[passage.style] + escaped(passage.text).replace("@", "@\N{ZERO WIDTH SPACE}")


def _blocks(passages: Iterable[Passage]) -> Iterator[str]:
    """Each with the line ends that part it from the last. A heading stays with what follows."""
    last, held = None, ""
    for it in passages:
        held += ("\n" if it.style == last == "item" else "\n\n") + _marked(it)
        if (last := it.style) != "heading":
            yield held
            held = ""


def markdown(passages: Iterable[Passage]) -> str:
    return "".join(_blocks(_paragraphs(passages))).lstrip() + "\n"


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that a message can be counted."""
    return len(text.encode("utf-16-le")) // 2


def _fitted(passage: Passage) -> list[Passage]:
    """A paragraph too long for one message is cut between words. Escaping at most doubles it."""
    if _length(_marked(passage)) <= LONGEST_PARAGRAPH:
        return [passage]
    return [Passage(passage.style, it) for it in wrap(passage.text, LONGEST_PARAGRAPH // 2 - 2)]


def discord_messages(passages: Iterable[Passage]) -> list[str]:
    messages: list[str] = []
    for block in _blocks(piece for it in _paragraphs(passages) for piece in _fitted(it)):
        if messages and _length(messages[-1] + block) <= LONGEST_MESSAGE:
            messages[-1] += block
        else:
            messages.append(block.lstrip())
    return messages
