"""The lists that rules choose from. Each is a table, so a group can replace it."""

from rollbook.domain.pendragon.state import Knight
from rollbook.domain.play import Play

RELIGIONS = ("Christian", "Pagan", "Wodinic")


def named_in(play: Play, table: str) -> list[str]:
    return [row.text for row in play.table(table).rows]


def religious_traits(play: Play, knight: Knight) -> list[str]:
    """None for a knight whose religion is not on the sheet, or is not one that we know."""
    faith = next((it for it in RELIGIONS if it in knight.religion.split()), None)
    return named_in(play, f"{faith.lower()}-traits") if faith else []
