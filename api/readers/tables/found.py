"""Tables as a reader finds them, before they are named, linked and checked.

Each carries the pieces that it was read from. They count as used only once it has come in.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from rollbook.api.readers.account import Piece
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.table import Effect

UNNAMED = "(unnamed link)"
"""Stands in a row's words for a link with no label, until its table is found."""


class Link(Struct, frozen=True):
    """A row's mention of something that may be a table."""

    targets: tuple[str, ...]
    """What that table may be called, likeliest first. With none, it is the row's own table."""
    times: int = 1
    again_from: int | None = None
    firm: bool = True
    """It plainly asks for a roll, so the player is told if there is no such table."""
    optional: bool = False
    """The roll is offered, and not made."""
    unnamed: bool = False
    shown: str = ""
    """What to call it if it is missing, where its first target is only an id."""


class Wording(Struct, frozen=True):
    """Text without its markup, and what the markup held."""

    text: str
    links: tuple[Link, ...] = ()
    dice: tuple[str, ...] | None = None
    """None leaves them to be read from the text."""


class FoundRow(Struct, frozen=True):
    roll: str | int | None
    wording: Wording
    pieces: tuple[Piece, ...] = ()
    effects: tuple[Effect, ...] | None = None
    """None leaves them to be read from the wording."""
    template: str = ""
    suggests: tuple[str, ...] = ()
    distinct: bool = False


class Found(Struct):
    name: str
    rows: list[FoundRow]
    dice: str = ""
    title: str = ""
    groups: tuple[str, ...] = ()
    """The collections or headings that hold it, outermost first. They tell it from namesakes."""
    source: str = ""
    """Its package or file."""
    caption: str = ""
    """The words over it in its grid."""
    column: str = ""
    """The label over its results, which will do for a name."""
    aliases: tuple[str, ...] = ()
    """What links in this file may call it."""
    kept_aliases: tuple[str, ...] = ()
    """Those that a later import can link to."""
    note: str = ""
    doubts: list[str] = []
    """What the reader had to guess. Each reads after the table's name."""
    credit: str = ""
    """Where it came from. A later import from the same place replaces it."""
    insists: bool = False
    """The name was chosen on purpose, so it replaces any table that has it."""
    links_are_stated: bool = False
    """Its format says where a row leads, so the row's words do not."""
    pieces: list[Piece] = []
    """Those outside its rows: its title and header or, if it has a fault, all of it."""
    fault: Refusal | None = None
    """Why it cannot come in."""

    def fit_die(self, top: int) -> None:
        """Programs roll again when no row has the total, so too large a die goes unnoticed."""
        if (die := re.fullmatch(r"1?d([0-9]{1,9})", self.dice)) and 0 < top < int(die[1]):
            said = f"the formula is {self.dice} but the rows end at {top}, so it rolls 1d{top}."
            self.dice, self.doubts = f"1d{top}", [*self.doubts, said]

    def all_pieces(self) -> list[Piece]:
        return [*self.pieces, *(it for row in self.rows for it in row.pieces)]


def unreadable(fault: Refusal, pieces: Iterable[Piece], name: str = "") -> Found:
    return Found(name, [], pieces=[*pieces], fault=fault)
