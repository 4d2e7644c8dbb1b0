"""The lists that rules choose from. Each is a table, so a group can replace it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rollbook.domain.pendragon.state import Knight
from rollbook.domain.pendragon.statistics import family_of
from rollbook.domain.play import Play
from rollbook.domain.tables.table import Table

Read = TypeVar("Read")
RELIGIONS = ("Christian", "Pagan", "Wodinic")
CHOSEN_FROM = {
    "points": "knightly-skills",
    "courtly": "courtly-skills",
    "weapon": "weapon-skills",
    "escort": "escort-skills",
}
"""The list of skills for each decision that has one."""


def read_once(read: Callable[[Table], Read]) -> Callable[[Play, str], Read]:
    """Keeps what is read from a table until another goes by its name. Callers share the result."""
    known: dict[str, tuple[Table, Read]] = {}

    def reading(play: Play, name: str) -> Read:
        table = play.table(name)
        if (last := known.get(name)) is None or last[0] is not table:
            last = known[name] = table, read(table)
        return last[1]

    return reading


@read_once
def named_in(table: Table) -> tuple[str, ...]:
    return tuple(row.text for row in table.rows)


def religious_table(knight: Knight) -> str | None:
    """None for a knight whose religion is not on the sheet, or is not one that we know."""
    return next((f"{it.lower()}-traits" for it in RELIGIONS if it in knight.religion.split()), None)


def religious_traits(play: Play, knight: Knight) -> Sequence[str]:
    table = religious_table(knight)
    return named_in(play, table) if table else []


def passions_of_fervor(knight: Knight) -> list[str]:
    return [it for it in knight.passions if family_of(it) in ("Love", "Hate")]
