"""Statistics that follow from the attributes. Halves round up."""

from math import inf

from rollbook.domain.pendragon.state import Knight, Skilled

BEDRIDDEN_AT = 3


def _nearest(amount: int, divisor: int) -> int:
    return (2 * amount + divisor) // (2 * divisor)


def derived(knight: Knight) -> dict[str, int]:
    """Only those whose attributes are on the sheet."""
    siz, dex, strength, con = map(knight.attributes.get, ("SIZ", "DEX", "STR", "CON"))
    found: dict[str, int] = {}
    if siz is not None and con is not None:
        found |= {"hit_points": siz + con, "unconscious": _nearest(siz + con, 4)}
    if siz is not None and strength is not None:
        found["damage_dice"] = _nearest(siz + strength, 6)
    if strength is not None and dex is not None:
        found["move"] = _nearest(strength + dex, 2) + 5
    if con is not None:
        found |= {"healing": _nearest(con, 5), "major_wound": con}
    if siz is not None:
        found["knockdown"] = siz
    return found


def is_dying(knight: Knight) -> bool:
    return bool(knight.damage) and derived(knight).get("hit_points", inf) <= knight.damage


def is_bedridden(sheet: Skilled) -> bool:
    return any(value <= BEDRIDDEN_AT for value in sheet.attributes.values())
