"""Prose. Undo never removes it."""

from rollbook.api.hints import Consider
from rollbook.api.open_campaign import Part
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY
from rollbook.journal import moves
from rollbook.journal.journal import year_after
from rollbook.journal.notes import checked_text, notes_on
from rollbook.journal.records import NoteAmended, NoteWithdrawn, NoteWritten
from rollbook.journal.transaction import clock


class Notes(Part):
    def note(
        self,
        text: str,
        *,
        name: str | None = None,
        in_character: bool = False,
        secret: bool = False,
    ) -> int:
        """Write a note, and give its number. A secret one stays out of logs and exports."""
        if in_character and not name:
            raise Refusal("Say whose voice it is.", Consider.NAMING_THE_VOICE)
        now = self._open.to_change()
        journal, branch = now.journal, now.branch
        who, text = now.find(name) if name else NOBODY, checked_text(text)

        def written() -> list[NoteWritten]:
            number, year = journal.refs.notes + 1, year_after(journal.entry(branch.head))
            place = (branch.id, branch.head, clock(), year)
            return [NoteWritten(number, *place, text, who, in_character, secret)]

        moves.make(journal, written)
        return journal.refs.notes

    def amend_note(self, number: int, text: str) -> None:
        """Replace a note's text, on every branch."""
        self._revise(number, checked_text(text))

    def withdraw_note(self, number: int) -> None:
        """Take a note out of every branch."""
        self._revise(number, None)

    def _revise(self, number: int, text: str | None) -> None:
        now = self._open.to_change()
        if number not in (it.note for it in notes_on(now.journal, now.branch)):
            raise Refusal(
                f"There is no note {number} on this branch. The log shows each note's number."
            )
        branch = now.branch.id
        record = (
            NoteWithdrawn(number, branch) if text is None else NoteAmended(number, branch, text)
        )
        moves.make(now.journal, lambda: [record])
