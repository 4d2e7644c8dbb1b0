"""Tables as a reader finds them, before they are named, linked and checked."""

from msgspec import Struct

from rollbook.domain.tables.table import Effect


class Link(Struct, frozen=True):
    """A row's mention of something that may be a table."""

    targets: tuple[str, ...]
    """What that table may be called, likeliest first. With none, it is the row's own table."""
    times: int = 1
    again_from: int | None = None
    firm: bool = True
    """It plainly asks for a roll, so the player is told if there is no such table."""


class Wording(Struct, frozen=True):
    """Text without its markup, and the links that the markup held."""

    text: str
    links: tuple[Link, ...] = ()


class FoundRow(Struct, frozen=True):
    roll: str | int | None
    wording: Wording
    effects: tuple[Effect, ...] | None = None
    """None leaves them to be read from the wording."""


class Found(Struct):
    name: str
    rows: list[FoundRow]
    dice: str = ""
    title: str = ""
    group: str = ""
    """The collection that holds it, which tells it from its namesakes."""
    column: str = ""
    """The label over its results, which will do for a name."""
    aliases: tuple[str, ...] = ()
    """What else links may call it."""
    note: str = ""
    doubt: str = ""
    """What the reader had to guess."""
    credit: str = ""
    """Where it came from. A later import from the same place replaces it."""
    insists: bool = False
    """The name was chosen on purpose, so it replaces any table that has it."""
