"""The lists that rules choose from. Each is a table, so a group can replace it."""

from rollbook.domain.pendragon.state import Knight
from rollbook.domain.pendragon.statistics import family_of
from rollbook.domain.play import Play

RELIGIONS = ("Christian", "Pagan", "Wodinic")
CHOSEN_FROM = {
    "points": "knightly-skills",
    "courtly": "courtly-skills",
    "weapon": "weapon-skills",
    "escort": "escort-skills",
}
"""The list of skills for each decision that has one."""


def named_in(play: Play, table: str) -> list[str]:
    return [row.text for row in play.table(table).rows]


def religious_table(knight: Knight) -> str | None:
    """None for a knight whose religion is not on the sheet, or is not one that we know."""
    return next((f"{it.lower()}-traits" for it in RELIGIONS if it in knight.religion.split()), None)


def religious_traits(play: Play, knight: Knight) -> list[str]:
    table = religious_table(knight)
    return named_in(play, table) if table else []


def passions_of_fervor(knight: Knight) -> list[str]:
    return [it for it in knight.passions if family_of(it) in ("Love", "Hate")]
