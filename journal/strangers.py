"""What two histories call by one title or number, and is not the same thing in both."""

from collections.abc import Hashable

from rollbook.domain.kit.events import TrackBegun
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.journal.records import Entry


class Strangers:
    """A step that was meant for its own history's track or expedition must not befall another."""

    def __init__(self) -> None:
        self._things: set[Hashable] = set()
        self._stand_ins: set[Hashable] = set()

    def begun_only_here(self, request: Request, entry: Entry) -> None:
        self._things |= {*request.begins(), *_tracks_begun(entry)}

    def begun_only_there(self, entry: Entry) -> None:
        self._things |= _tracks_begun(entry) - self._stand_ins

    def begun_in_both(self, request: Request, entry: Entry) -> None:
        self._things -= {*request.begins(), *_tracks_begun(entry)}

    def begun_instead(self, entry: Entry) -> None:
        """A track that a what-if inserts is meant to take the place of any of that title."""
        self._stand_ins |= _tracks_begun(entry)

    def must_not_concern(self, request: Request, old: Entry) -> None:
        if not self._things:
            return
        chosen = (it for it in old.decisions if it.by == "player" and it.key.startswith("choice:"))
        named: dict[Hashable, str] = {it.answer: f'track "{it.answer}"' for it in chosen}
        for thing, noun in {**request.relies_on(), **named}.items():
            if thing in self._things:
                raise Refusal(f"The {noun} that it concerns is not in this history.")


def _tracks_begun(entry: Entry) -> set[Hashable]:
    return {it.track for it in entry.events if type(it) is TrackBegun}
