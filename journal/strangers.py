"""What two histories call by one title or number, and is not the same thing in both."""

from collections.abc import Hashable

from rollbook.domain.kit.events import TrackBegun
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.journal.records import Entry


class Strangers:
    """A step that was meant for its own history's track or report must not befall another."""

    def __init__(self) -> None:
        self._things: set[Hashable] = set()
        self._stand_ins: set[Hashable] = set()
        self._numbers: dict[tuple[str, int], int] = {}
        """By what a thing's number was there, what it is here. 0 if it is not here."""

    def begun_only_here(self, request: Request, entry: Entry) -> None:
        self._things |= {*request.begins(), *_tracks_begun(entry)}

    def begun_only_there(self, entry: Entry) -> None:
        self._things |= _tracks_begun(entry) - self._stand_ins
        self._numbers |= dict.fromkeys(_numbered(entry), 0)

    def begun_in_both(self, request: Request, there: Entry, here: Entry) -> None:
        self.begun_only_there(there)
        self._things -= {*request.begins(), *_tracks_begun(here)}
        self._numbers |= zip(_numbered(there), (it for _, it in _numbered(here)), strict=False)

    def begun_instead(self, entry: Entry) -> None:
        """A track that a what-if inserts is meant to take the place of any of that title."""
        self._stand_ins |= _tracks_begun(entry)

    def as_meant(self, request: Request, old: Entry) -> Request:
        """The old entry's request for this history. Refuses one that concerns a stranger."""
        if self._things:
            chosen = (it.answer for it in old.decisions if it.key.startswith("choice:"))
            named: dict[Hashable, str] = {it: f'track "{it}"' for it in chosen}
            for thing, noun in {**request.relies_on(), **named}.items():
                if thing in self._things:
                    raise Refusal(f"The {noun} that it concerns is not in this history.")
        return request.renumbered(self._number_here)

    def _number_here(self, kind: str, number: int) -> int:
        if here := self._numbers.get((kind, number), number):
            return here
        raise Refusal(f"What was {kind} {number} is not in this history.")


def _tracks_begun(entry: Entry) -> set[Hashable]:
    return {it.track for it in entry.events if type(it) is TrackBegun}


def _numbered(entry: Entry) -> list[tuple[str, int]]:
    return [found for it in entry.events if (found := it.numbered())]
