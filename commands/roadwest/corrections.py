"""From `set NAME STAT VALUE` to the request that it means."""

from typing import cast, get_args

from rollbook.commands.roadwest.sheets import coin_in, skill_meant
from rollbook.commands.roadwest.stats import FIELDS, LOWEST, MOST_FATIGUE, number
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest import heroes
from rollbook.domain.roadwest.bestiary import read_damage
from rollbook.domain.roadwest.purse import SetCoin
from rollbook.domain.roadwest.state import Gauge, Hero
from rollbook.domain.state import SubjectId


def correction(hero: Hero, who: SubjectId, stat: str, value: str, why: str) -> Request:
    """A name that is neither a field nor on the sheet adds a skill."""
    field = FIELDS.get(plain(stat))
    if field is None:
        skill = skill_meant(hero.skills, stat)
        return heroes.SetSkill(who, skill, number(skill, value), why)
    if field in heroes.ATTRIBUTES:
        return heroes.SetAttribute(who, field, number(field, value), why)
    if field in get_args(Gauge):
        return heroes.SetGauge(
            who, cast(Gauge, field), number(stat, value, LOWEST.get(field, 0)), why
        )
    if field in ("gp", "sp", "cp"):
        return SetCoin(who, coin_in(field, value), why)
    if field == "damage":
        return heroes.SetDamage(who, read_damage(value), why)
    if field == "fatigue":
        return heroes.SetFatigue(who, number(stat, value, high=MOST_FATIGUE), why)
    raise Refusal(
        f"{stat} is a list, not a value. Gear moves with `buy` and `sell`, marks come with "
        "`check`, and a mistake goes with `undo`."
    )
