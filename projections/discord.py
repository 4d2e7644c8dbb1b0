"""Markdown as messages for Discord."""

import re
from collections.abc import Iterator

from rollbook.projections.markdown import opening_no_block, outside_urls

LONGEST_MESSAGE = 2000
LONGEST_PIECE = 1700
"""Of a line that has to be cut. It leaves room for headings above it."""
_HEADING = re.compile(r"#{1,3} |\*\*[^*]*\*\*$")
_BOLD = re.compile(r"\\.|<https?://[^>]*>|(\*\*)")


def messages(markdown: str) -> list[str]:
    """Each fits, and pings nobody. Paragraphs stay whole, and a heading with what follows it."""
    sent: list[str] = []
    held = ""
    for block in _blocks(_in_its_dialect(markdown)):
        if _length(held + block) > LONGEST_MESSAGE:
            _add(sent, held)
            held = ""
        held += block
        if not _HEADING.match(block.lstrip()):
            _add(sent, held)
            held = ""
    _add(sent, held)
    return sent


def _add(sent: list[str], block: str) -> None:
    if sent and _length(sent[-1] + block) <= LONGEST_MESSAGE:
        sent[-1] += block
    elif block.strip():
        sent.append(block.lstrip())


def _in_its_dialect(markdown: str) -> str:
    """It has three levels of heading and no rules, and an empty quoted line needs its space."""
    text = re.sub(r"(?m)^#{4,} (.*)$", r"**\1**", markdown)
    text = re.sub(r"(?m)^>$", "> ", re.sub(r"(?m)^\* \* \*$", "⁂", text))
    return outside_urls(text, lambda it: re.sub("@(?!\u200b)", "@\u200b", it))


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that a message can be counted."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _blocks(markdown: str) -> Iterator[str]:
    """Each with the line ends that part it from the last."""
    for paragraph in filter(None, re.split(r"\n{2,}", markdown.strip())):
        if _length(paragraph) <= LONGEST_PIECE and not paragraph.startswith("- "):
            yield f"\n\n{paragraph}"
            continue
        pieces = (piece for line in paragraph.split("\n") for piece in _pieces(line))
        yield from (f"\n{it}" if place else f"\n\n{it}" for place, it in enumerate(pieces))


def _pieces(line: str) -> Iterator[str]:
    """A quotation and bold type go on in the next piece."""
    quote = "> " * line.startswith("> ")
    while _length(line) > LONGEST_PIECE:
        end = _cut(line)
        piece, rest = line[:end].rstrip(), opening_no_block(line[end:].lstrip())
        bold = "**" * (sum(map(bool, _BOLD.findall(piece))) % 2)
        yield piece + bold
        line = quote + bold + rest
    yield line


def _cut(line: str) -> int:
    """After a sentence if it can, else after a word, and never inside an escape."""
    room = line[:LONGEST_PIECE]
    while (excess := _length(room) - LONGEST_PIECE) > 0:
        room = room[: -((excess + 1) // 2)]
    sentences = [it.end() for it in re.finditer(r"[.!?][”)*]* ", room)]
    if sentences and sentences[-1] > len(room) // 2:
        return sentences[-1]
    if (space := room.rfind(" ")) > len("  - "):
        return space
    return len(room) - (len(room) - len(room.rstrip("\\"))) % 2
