"""A hero from the house's starting values, or from a sheet."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from rollbook.api.readers.documents import Value
from rollbook.api.roadwest.sheet_values import flattened, number
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.bestiary import read_damage
from rollbook.domain.roadwest.coin import coin_in
from rollbook.domain.roadwest.heroes import ATTRIBUTES, full_hp, full_mana
from rollbook.domain.roadwest.hints import Advice
from rollbook.domain.roadwest.state import Copper, Hero
from rollbook.domain.roadwest.statistics import (
    FIELDS,
    LOWEST,
    MOST_FATIGUE,
    SKILLS,
    skill_meant,
    skill_name,
)

STARTING_HERO: dict[str, Value] = {
    "attributes": {"STR": 12, "CON": 12, "SIZ": 12, "INT": 12, "ACU": 12, "DEX": 12, "SOC": 12},
    "skills": {
        "Navigate": 60,
        "Survival": 60,
        "Spot": 50,
        "Listen": 40,
        "Stealth": 40,
        "Craft": 40,
        "First Aid": 40,
        "Persuade": 30,
        "Melee": 55,
        "Ranged": 45,
        "Dodge": 40,
    },
    "armour": 1,
    "damage": "1d8",
    "gp": 50,
    "gear": ["Sword", "Bow", "Leather armour", "Bedroll"],
}
"""All house values."""

_FLAGS = ("ally", "dying", "dead")
MOST_VALUES = 500


class Reading(Struct):
    hero: Hero
    fatigue: int
    """Levels whose dice are still to be rolled."""
    not_understood: list[str]


def _is_skill(section: str, key: str, value: Value) -> bool:
    """Outside a list of skills, a number might be an age or a height."""
    if not plain(key) or not re.fullmatch(r"\s*[-+]?[0-9.]+\s*%?\s*", str(value)):
        return plain(key) in SKILLS and value is not None
    return "skill" in section or plain(key).split()[0] in SKILLS or "%" in str(value)


def _field_of(section: str, key: str) -> str | None:
    pool = FIELDS.get(section)
    if pool in ("hp", "mana"):
        return {"current": pool, "value": pool, "max": f"max_{pool}"}.get(plain(key))
    return FIELDS.get(plain(key)) or (plain(key) if plain(key) in _FLAGS else None)


def read_hero(sheet: Mapping[str, Value], sets: Iterable[tuple[str, str]]) -> Reading:
    """What is set takes the place of what the sheet says."""
    fields: dict[str, Value] = {}
    skills: dict[str, int] = {}
    strange = []
    for section, key, value in flattened(sheet):
        if plain(key) == "name" or (plain(key) == "gp" and value is None):
            continue
        # Pasted text parts a number from the coin that follows it.
        if plain(key) in ("sp", "cp") and value is None and "gp" in fields:
            raise Refusal("The coin could be read two ways. Write it as: Gold 12, Silver 3")
        if (field := _field_of(section, key)) and value is not None:
            earlier: object = fields.setdefault(field, value)
            given: object = value
        elif _is_skill(section, key, value):
            given = number(key, value)
            earlier = skills.setdefault(_spelt_in(skills, key), given)
        else:
            strange.append(key)
            continue
        if str(earlier) != str(given):
            raise Refusal(f'"{key}" is given twice, as {earlier} and {given}. Keep one.')
    overrides = [(FIELDS.get(plain(key)), key, value) for key, value in sets]
    if any(field in ("gp", "sp", "cp") for field, _, _ in overrides):
        fields = {field: it for field, it in fields.items() if field not in ("gp", "sp", "cp")}
    for field, key, typed in overrides:
        if field:
            fields[field] = typed
        else:
            skills[skill_meant(skills, key)] = number(key, typed)
    hero = _hero(fields, skills)
    if len(skills) + len(hero.gear) + len(hero.injuries) > MOST_VALUES:
        raise Refusal(f"A hero can have {MOST_VALUES} skills and pieces of gear at most.")
    fatigue = fields.get("fatigue", 0)
    if isinstance(fatigue, list):
        hero.fatigue = [number("A fatigue die", it, 1, 6) for it in fatigue[:MOST_FATIGUE]]
        fatigue = 0
    return Reading(hero, number("Fatigue", fatigue, high=MOST_FATIGUE), strange)


def _spelt_in(skills: Mapping[str, int], typed: str) -> str:
    return next((it for it in skills if plain(it) == plain(typed)), None) or skill_name(typed)


def _hero(fields: Mapping[str, Value], skills: dict[str, int]) -> Hero:
    attributes = {it: number(it, fields[it]) for it in ATTRIBUTES if it in fields}
    hp, max_hp = _pool(fields, "hp", full_hp(attributes))
    if max_hp < 1:
        raise Refusal("A hero needs hit points.", Advice.GIVING_HIT_POINTS)
    mana, max_mana = _pool(fields, "mana", full_mana(attributes))
    marked = dict.fromkeys(_spelt_in(skills, it) for it in _items(fields.get("marked")))
    if unknown := [it for it in marked if it not in skills]:
        raise Refusal(f'"{unknown[0]}" is marked, but is not among the skills.')
    ally, dying, dead = (plain(str(fields.get(it))) in ("true", "yes", "1") for it in _FLAGS)
    return Hero(
        hp=hp,
        max_hp=max_hp,
        mana=mana,
        max_mana=max_mana,
        armour=number("Armour", fields.get("armour", 0)),
        damage=read_damage(str(fields["damage"])) if fields.get("damage") else "",
        attributes=attributes,
        skills=skills,
        marked=[*marked],
        copper=Copper(
            sum(coin_in(it, str(fields[it])) for it in ("gp", "sp", "cp") if it in fields)
        ),
        gear=_items(fields.get("gear")),
        injuries=_items(fields.get("injuries")),
        ally=ally,
        dying=dying and hp <= 0,
        dead=dead,
    )


def _pool(fields: Mapping[str, Value], pool: str, by_rule: int | None) -> tuple[int, int]:
    """Now and at most, from `20`, `20/24`, a stated maximum or the attributes."""
    written, _, of = str(fields.get(pool, "")).replace(", ", "/").partition("/")
    now = number(pool, written, LOWEST.get(pool, 0)) if written else None
    if stated := str(fields.get(f"max_{pool}", of)):
        most = number(f"max {pool}", stated, max(now or 0, 0))
    else:
        most = max(by_rule or 0, now or 0)
    return most if now is None else now, most


def _items(value: Value) -> list[str]:
    parts = value if isinstance(value, list) else re.split(r"[,;](?![^()]*\))", str(value or ""))
    if any(isinstance(it, list | dict) for it in parts):
        raise Refusal('Gear, marks and injuries are lists of names, like ["Rope", "Lantern"].')
    return [tidy_name(str(it)) for it in parts if it is not None and str(it).strip()]
