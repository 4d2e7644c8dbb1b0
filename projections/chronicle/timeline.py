"""The story as the chronicle keeps it, and the points where its slider stops."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollbook.projections.story.chapters import Chapter, Kind
from rollbook.projections.story.excerpts import Book

MOST_STOPS = 120
MOMENTS_IN_FULL = 5_000
"""The latest are told in full. Before them, only turning points, notes and amendments are."""

Item = TypeVar("Item")


class Stop(Struct, frozen=True):
    entry: int
    year: int
    detail: str


class Timeline(Struct, frozen=True):
    chapters: Sequence[Chapter]
    stops: Sequence[Stop]
    abridged_to: int | None
    """The last year that lost anything, in a story too long to tell in full."""


def timeline(book: Book) -> Timeline:
    earlier: list[Chapter] = []
    latest: deque[Chapter] = deque()
    stops: dict[int, Stop] = {}
    size, abridged_to = 0, None
    entry, year = 0, book.first_year
    has_years = book.last_year > book.first_year
    for chapter in book.whole():
        if chapter.year != year:
            stops[entry] = Stop(entry, year, "at the year’s end")
        elif entry and chapter.title and (chapter.game or not has_years):
            stops.setdefault(entry, Stop(entry, year, f"before {chapter.title}"))
        entry, year = chapter.last_entry or entry, chapter.year
        latest.append(chapter)
        size += len(chapter.moments)
        while size > MOMENTS_IN_FULL:
            old = latest.popleft()
            size -= len(old.moments)
            abridged_to = old.year
            if kept := [it for it in old.moments if it.kind is not Kind.NOTABLE]:
                earlier.append(replace(old, moments=kept))
    is_over = book.teller.final.year > year
    stops.setdefault(entry, Stop(entry, year, "at the year’s end" if is_over else "the latest"))
    return Timeline([*earlier, *latest], thinned(stops.values(), MOST_STOPS), abridged_to)


def thinned(items: Iterable[Item], most: int) -> list[Item]:
    """Evenly spaced, with the first and the last."""
    every = list(items)
    if len(every) <= most:
        return every
    return [every[place * (len(every) - 1) // (most - 1)] for place in range(most)]
