"""The names and values of a hero's statistics, as people write them."""

from collections.abc import Iterator, Mapping

from rollbook.commands.documents import Value, whole
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.bestiary import HIGHEST

MOST_FATIGUE = 20

_SPELLINGS = {
    "STR": "strength",
    "CON": "constitution",
    "SIZ": "size",
    "INT": "intelligence",
    "ACU": "acumen",
    "DEX": "dexterity",
    "SOC": "social",
    "hp": "hit points, hitpoints, health, current hp",
    "max_hp": "hp max, maximum hp, max hit points, maxhp",
    "mana": "mp, mana points, current mana",
    "max_mana": "mana max, maximum mana, maxmana",
    "armour": "armor, av, armour value, armor value",
    "damage": "dmg, weapon damage",
    "fatigue": "fatigue level",
    "gp": "gold, coin, coins, purse, money, gold pieces",
    "sp": "silver, silver pieces",
    "cp": "copper, copper pieces",
    "gear": "equipment, inventory, items",
    "marked": "marks, checks",
    "injuries": "injury",
}
FIELDS = {
    plain(spelling): field
    for field, others in _SPELLINGS.items()
    for spelling in (field, *others.split(", "))
}
"""The field that each plain spelling means."""

LOWEST = {"hp": -HIGHEST, "max_hp": 1}


def number(stat: str, value: object, low: int = 0, high: int = HIGHEST) -> int:
    found = whole(str(value).strip().removesuffix("%"))
    if found is None or not low <= found <= high:
        raise Refusal(f'{stat} is "{str(value)[:40]}", not a whole number from {low} to {high}.')
    return found


def flattened(sheet: Mapping[str, Value], section: str = "") -> Iterator[tuple[str, str, Value]]:
    """Each value, after the headings that it is under and its own name."""
    for key, value in sheet.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{section} {plain(key)}".strip())
        else:
            yield section, key, value
