"""The source gives no monster statistics, so the player does. Nothing here invents one."""

import re

from msgspec.structs import replace

from rollbook.domain.dice.odds import chances
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.play import Play
from rollbook.domain.questions import NumberOrSkip, Question
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest.fight_events import MonsterRecorded
from rollbook.domain.roadwest.state import Action, Monster, RoadWest
from rollbook.domain.state import NOBODY

HIGHEST = 999
MOST_ACTIONS = 20
MOST_USES = 99
SKIP = "skip"
_FRACTIONS = {"⅛": "1/8", "¼": "1/4", "½": "1/2", "0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def read_cv(typed: str) -> str:
    text = "".join(typed.lower().split()).removeprefix("cv").removesuffix(".0")
    text = _FRACTIONS.get(text) or _FRACTIONS.get(f"0{text}") or text
    if not re.fullmatch(r"[0-9]{1,2}|1/[1-9][0-9]?", text):
        raise Refusal(f'"{typed}" is not a CV. They look like 1/4 or 2.')
    return text


def read_damage(typed: str) -> str:
    """Dice that have a maximum, for a critical hit to do."""
    dice = "".join(typed.lower().split())
    chances(dice)
    return dice


class TextOrSkip(Question[str]):
    """Like NumberOrSkip. A skip reads as no text."""

    def write(self, answer: str) -> str:
        return answer or SKIP

    def suggestion(self) -> str:
        return SKIP


class DamageOrSkip(TextOrSkip):
    def read(self, typed: str) -> str:
        return "" if plain(typed) == SKIP else read_damage(typed)

    def guide(self) -> str:
        return "dice such as 1d6+1, or skip"


class CvOrSkip(TextOrSkip):
    def read(self, typed: str) -> str:
        return "" if plain(typed) == SKIP else read_cv(typed)

    def guide(self) -> str:
        return "1/8, 1/4, 1/2, 1, 2, 3 or more, or skip"


class RecordMonsters(Request, frozen=True, tag="roadwest.record-monsters"):
    monsters: tuple[Monster, ...]

    def perform(self, play: Play) -> None:
        for monster in self.monsters:
            _must_be_playable(monster)
            play.record(MonsterRecorded(NOBODY, monster))


def _must_be_playable(it: Monster) -> None:
    def within(what: str, value: int | None, low: int = 0, high: int = HIGHEST) -> None:
        if value is not None and not low <= value <= high:
            raise Refusal(f"{it.name}'s {what} must be from {low} to {high}, not {value}.")

    if tidy_name(it.name) != it.name:
        raise Refusal(f'The name "{tidy_name(it.name)}" has stray spaces or line breaks.')
    within("HP", it.hp, low=1)
    for stat in ("dex", "armour", "dodge", "parry", "save"):
        within(stat, getattr(it, stat))
    if it.cv is not None and read_cv(it.cv) != it.cv:
        raise Refusal(f'Write the CV "{it.cv}" as {read_cv(it.cv)}.')
    if len(it.actions) > MOST_ACTIONS:
        raise Refusal(f"A creature can have {MOST_ACTIONS} attacks and spells at most.")
    for action in it.actions:
        within(f"skill with {tidy_name(action.name)}", action.skill)
        within(f"uses of {action.name}", action.uses, 1, MOST_USES)
        if action.uses != 1 and action.kind != "special":
            raise Refusal(f"Only a Special has a number of uses, and {action.name} is not one.")
        if action.damage:
            chances(action.damage)


def ask_what_a_fight_needs(play: Play, name: str) -> Monster:
    """Once for each kind of creature."""
    known = play.state.of(RoadWest).monster(name)
    # A Special runs out and a ward harms nobody, so neither will do for an attack.
    armed = any(it.kind in ("melee", "ranged", "spell") for it in known.actions)
    if known.asked or (known.hp and known.dex is not None and armed):
        return known

    def number(key: str, what: str, given: int | None, low: int = 0) -> int | None:
        question = NumberOrSkip(NOBODY, f"monster:{key}", f"{name}: {what}?", low, HIGHEST)
        return play.choose(question) if given is None else given

    monster = replace(known, hp=number("hp", "hit points", known.hp, low=1), asked=True)
    monster = replace(monster, dex=number("dex", "DEX", known.dex))
    # A page that has hit points and an attack, but no armour or Dodge, is taken to have none.
    if known.hp is None or not known.actions:
        monster = replace(monster, armour=number("armour", "armour", known.armour))
        monster = replace(monster, dodge=number("dodge", "Dodge", known.dodge))
    if not armed and (skill := number("attack", "melee attack skill", None)) is not None:
        damage = play.choose(DamageOrSkip(NOBODY, "monster:damage", f"{name}: its damage?"))
        monster = replace(
            monster, actions=(*known.actions, Action("melee", "Attack", skill, damage))
        )
    play.record(MonsterRecorded(NOBODY, monster))
    return monster


def ask_cv(play: Play, name: str, given: str) -> str:
    """Empty if the player does not know."""
    known = play.state.of(RoadWest).monster(name)
    prompt = f"{name}: its CV, for the treasure?"
    cv = (
        (given and read_cv(given))
        or known.cv
        or play.choose(CvOrSkip(NOBODY, "monster:cv", prompt))
    )
    if cv and cv != known.cv:
        play.record(MonsterRecorded(NOBODY, replace(known, cv=cv)))
    return cv
