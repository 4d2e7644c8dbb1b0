"""What a merge did, and what it left."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.journal.lapses import Lapse
from rollbook.journal.records import Entry


class Merged(Struct, frozen=True, kw_only=True):
    was: int
    """Our last entry before."""
    entries: Sequence[Entry] = ()
    """Those that are new here."""
    is_reordered: bool = False
    """We took their history, which has our own steps in another order."""
    notes: int = 0
    revised_notes: Sequence[int] = ()
    hidden_notes: Sequence[int] = ()
    """Those that were for a character who is not the one of that name here, and are now secret."""
    lapses: Sequence[Lapse] = ()
    kept_as: str = ""
    """The branch with their history as they played it, if any of it was left out."""
    taken_back: Sequence[int] = ()
    """Our entries that they undid, and that stand here."""
    dropped: Sequence[int] = ()
    """Our entries that they undid or left out, and that went when we took their history."""
    undone_rolls: Sequence[int] = ()
    """Their entries with dice that they took back before we saw them."""
    left_waiting: Sequence[str] = ()
    left_branches: Sequence[str] = ()
    """Those of its branches and tags that we lack, which stay in that file."""

    @property
    def is_news(self) -> bool:
        return bool(
            self.entries or self.is_reordered or self.notes or self.revised_notes or self.lapses
        )
