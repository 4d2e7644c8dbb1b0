"""Tracks, clocks and lists, in words and as data."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.domain.kit.track import Track
from rollbook.domain.names import counted
from rollbook.domain.state import State, SubjectId

WIDEST_BAR = 20


def standing(ticks: int, boxes: int, box: int) -> str:
    """`3/10`, and any ticks in the next box."""
    full, rest = divmod(ticks, box)
    return f"{full}/{boxes}" + f" and {counted(rest, 'tick')}" * bool(rest)


class ShownTrack(Struct, frozen=True):
    title: str
    kind: str
    """A "track", a "clock" or a "list"."""
    owner: str | None
    rank: str | None
    size: int
    """In boxes."""
    progress: int
    """Its full boxes, or a list's length."""
    ticks: int
    items: Sequence[str]
    standing: str

    @classmethod
    def of(cls, state: State, title: str, it: Track) -> "ShownTrack":
        owner = state.name_of(SubjectId(it.owner)) or None
        words = standing(it.ticks, it.boxes, it.box) if it.boxes else ", ".join(it.items) or "empty"
        shape = it.rank or None, it.boxes, it.score, it.ticks, tuple(it.items)
        return cls(title, it.kind, owner, *shape, words)

    @property
    def bar(self) -> str:
        full, empty = "●○" if self.kind == "clock" else "■□"
        return (full * self.progress).ljust(self.size, empty) * (0 < self.size <= WIDEST_BAR)

    def __str__(self) -> str:
        if self.kind == "list":
            return f"{self.title} ({self.standing})"
        return f"{self.title} {self.standing}" + f" ({self.rank})" * bool(self.rank)


def tracks_in(state: State, who: SubjectId | None = None) -> list[ShownTrack]:
    """All, or a character's own with the campaign's. One whose owner is unknown is a secret."""
    owners = ("", *state.cast) if who is None else ("", who)
    return [ShownTrack.of(state, *it) for it in state.tracks.items() if it[1].owner in owners]


def track_facts(state: State, who: SubjectId | None = None) -> dict[str, str]:
    return {it.title: it.standing for it in tracks_in(state, who)} if state.tracks else {}
