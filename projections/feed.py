"""What has lately happened at the table, in pieces that a page can lay out."""

from collections.abc import Iterable

from msgspec import Struct

from rollbook.domain.state import SubjectId
from rollbook.journal.notes import Note
from rollbook.journal.records import Entry
from rollbook.projections.telling import Teller, die_words


class Line(Struct, frozen=True):
    """A roll and what came of it, or something that no roll caused."""

    margin: str
    label: str
    die: str
    outcome: str

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.label, self.die, self.outcome)))


class Happening(Struct):
    subject: SubjectId
    title: str
    is_secret: bool
    lines: list[Line] = []
    prose: str = ""
    """A note's text."""
    in_character: bool = False


def lines_of(entry: Entry, teller: Teller) -> list[Line]:
    margin = teller.views.of_entry(entry).heading(entry, teller.names).margin
    return [
        Line(
            "" if place else margin, row.label, die_words(row.roll) if row.roll else "", row.outcome
        )
        for place, row in enumerate(teller.rows(entry))
    ]


def feed(story: Iterable[Entry | Note], teller: Teller) -> list[Happening]:
    """Oldest first. The steps of one heading, such as a knight's winter, are told together."""
    told: list[Happening] = []
    for item in story:
        if isinstance(item, Note):
            name = teller.names(item.subject)
            told.append(
                Happening(item.subject, name, item.secret, [], item.text, item.in_character)
            )
        elif lines := lines_of(item, teller):
            title = teller.views.of_entry(item).heading(item, teller.names).title
            happening, last = Happening(item.subject, title, bool(item.secrets), lines), told[-1:]
            if lines[0].margin and last and _goes_on(last[0], happening):
                last[0].lines += lines
            else:
                told.append(happening)
    return told


def _goes_on(one: Happening, other: Happening) -> bool:
    return bool(one.lines) and (one.title, one.is_secret) == (other.title, other.is_secret)
