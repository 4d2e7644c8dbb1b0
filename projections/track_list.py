"""Every track, clock and list, a line each."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rollbook.projections.layout import columns
from rollbook.projections.tracks import ShownTrack


class TrackList(Struct, frozen=True):
    tracks: Sequence[ShownTrack]

    def lines(self, width: int = 80) -> Iterator[str]:
        rows = [(it.title, _details(it)) for it in self.tracks]
        yield from columns(rows, width, "  ") if rows else ["There are no tracks."]

    def as_json(self) -> object:
        return self.tracks


def _details(it: ShownTrack) -> str:
    about = ", ".join(filter(None, (it.rank, it.owner)))
    return "  ".join(filter(None, (it.bar, it.standing, about and f"({about})")))
