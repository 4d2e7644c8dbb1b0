"""A merge, for the GM to look over."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rollbook.domain.events import DiceRolled
from rollbook.domain.names import counted, listed
from rollbook.journal.merging.merged import Merged
from rollbook.journal.records import Entry
from rollbook.projections.diff import Change, change_lines
from rollbook.projections.lapses import lapse_lines, lapses_json
from rollbook.projections.layout import Title, hanging, paragraph
from rollbook.projections.telling import Teller

MOST_ENTRIES_NAMED = 6
# By their procedures' tags, which never change.
_BY_HAND = re.compile(
    r"\w+\.(set(?!tle|-condition)|adjust|count)|adopt-|change-setting|reseed|reveal"
)


class MergeReport(Struct, frozen=True):
    source: str
    merged: Merged
    changes: Sequence[Change]
    _teller: Teller

    @property
    def cautions(self) -> list[str]:
        """Typed dice, rerolls and corrections: all that rests on the other player's word."""
        found = [words for entry in self.merged.entries for words in self._cautions_in(entry)]
        if undone := self.merged.undone_rolls:
            found.append(f"They rolled, and undid it: their {_numbered(undone)}.")
        return found

    def _cautions_in(self, entry: Entry) -> Iterator[str]:
        lead = f"e{entry.number} {self._teller.names(entry.subject)}".strip()
        rolls = (it for it in entry.events if isinstance(it, DiceRolled))
        if _BY_HAND.match(entry.procedure):
            yield f"{lead}, by hand: {'; '.join(map(str, self._teller.rows(entry)))}"
        elif any(it.typed or it.amendments for it in rolls):
            rows = self._teller.rows(entry)
            yield from (
                f"{lead}: {it}" for it in rows if it.roll and (it.roll.typed or it.roll.amendments)
            )

    def lines(self, width: int = 80) -> Iterator[str]:
        merged = self.merged
        if not merged.is_news:
            yield from paragraph(f"{self.source} has nothing that this campaign lacks.", width)
        else:
            yield from map(Title, paragraph(f"Merged {self._amount()} from {self.source}.", width))
            yield from change_lines(self.changes, ("Gone", "New"), width)
        if cautions := self.cautions:
            yield Title("On their word:")
            yield from (line for it in cautions for line in hanging("  ", it, width, 2))
        elif merged.entries:
            yield "It has no typed dice, rerolls or corrections."
        yield from lapse_lines(merged.lapses, width)
        for words in self._remarks():
            yield from paragraph(words, width)

    def _amount(self) -> str:
        merged = self.merged
        sizes = counted(len(merged.entries), "entry", "entries"), counted(merged.notes, "note")
        otherwise = "what changed" if merged.is_reordered or merged.revised_notes else "nothing"
        return listed(it for it in sizes if not it.startswith("0 ")) or otherwise

    def _remarks(self) -> Iterator[str]:
        merged = self.merged
        if merged.kept_as:
            yield f"Those numbers are theirs. All that they played is on branch {merged.kept_as}."
        if merged.is_reordered:
            yield "That copy had all of this one's history, so this one now follows it."
        if merged.dropped:
            yield f"It had undone or left out what is now gone here: {_numbered(merged.dropped)}."
        if revised := listed(map(str, merged.revised_notes)):
            yield f"Amended or withdrawn as they were there: note {revised}."
        if hidden := listed(map(str, merged.hidden_notes)):
            yield f"Secret here, as written for their character and not for yours: note {hidden}."
        if merged.taken_back:
            yield f"They took back what still stands here: {_numbered(merged.taken_back)}."
        yield from (f"Still waiting there, and not merged: {it}" for it in merged.left_waiting)
        if merged.left_branches:
            yield f"These branches and tags stay in that file: {listed(merged.left_branches)}."

    def as_json(self) -> object:
        merged = self.merged
        return {
            "changed": merged.is_news,
            "entries": len(merged.entries),
            "notes": merged.notes,
            "hidden_notes": merged.hidden_notes,
            "cautions": self.cautions,
            "lapsed": lapses_json(merged.lapses),
            "branch": merged.kept_as or None,
            "taken_back": merged.taken_back,
            "dropped": merged.dropped,
            "differences": [it.as_json() for it in self.changes],
        }


def _numbered(entries: Sequence[int]) -> str:
    if len(entries) > MOST_ENTRIES_NAMED:
        return f"{len(entries)} entries, from e{entries[0]} to e{entries[-1]}"
    return listed(f"e{it}" for it in entries)
