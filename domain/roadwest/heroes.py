"""Making heroes, correcting their sheets and rolling their skills."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rollbook.domain.names import find
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, must_be_new
from rollbook.domain.roadwest import hero_events as events
from rollbook.domain.roadwest import skills
from rollbook.domain.roadwest.bestiary import HIGHEST, read_damage
from rollbook.domain.roadwest.coin import COIN
from rollbook.domain.roadwest.party import is_at_home, living_hero
from rollbook.domain.roadwest.state import Difficulty, Gauge, Hero
from rollbook.domain.roadwest.statistics import LOWEST, MOST_FATIGUE
from rollbook.domain.roadwest.wounds import DEAD_AT, face_death

ATTRIBUTES = ("STR", "CON", "SIZ", "INT", "ACU", "DEX", "SOC")
ATTRIBUTE_ROLL = 5
"""House rule: an attribute is tested at five times its value."""

Score = Annotated[int, Meta(ge=0, le=HIGHEST)]
Signed = Annotated[int, Meta(ge=-HIGHEST, le=HIGHEST)]
Levels = Annotated[int, Meta(ge=0, le=MOST_FATIGUE)]


def full_hp(attributes: dict[str, int]) -> int | None:
    return attributes["CON"] + attributes["SIZ"] if {"CON", "SIZ"} <= set(attributes) else None


def full_mana(attributes: dict[str, int]) -> int | None:
    return attributes["ACU"] // 2 if "ACU" in attributes else None


class AddHero(Request, frozen=True, tag="roadwest.add-hero"):
    name: str
    sheet: Hero
    fatigue: Levels = 0
    """Levels whose dice the sheet does not give."""

    def perform(self, play: Play) -> None:
        must_be_new(play.state, self.name)
        who = play.state.new_id("hero", self.name)
        play.record(events.HeroAdded(who, self.name, replace(self.sheet, copper=0, dead=False)))
        if self.sheet.copper < 0:
            raise Refusal(f"A purse cannot hold {COIN.write(self.sheet.copper)}.")
        if self.sheet.copper:
            play.record(events.PurseOpened(who, self.sheet.copper))
        for _ in range(self.fatigue):
            skills.tire(play, who)
        if self.sheet.dead:
            play.record(events.HeroDied(who))


class SetAttribute(Request, frozen=True, tag="roadwest.set-attribute"):
    attribute: str
    value: Score
    why: str = ""

    def perform(self, play: Play) -> None:
        """The maximum that an attribute gives moves with it."""
        hero = living_hero(play, self.subject)
        if self.attribute not in ATTRIBUTES:
            raise Refusal(f"{self.attribute} is not an attribute.")
        hp, mana = full_hp(hero.attributes), full_mana(hero.attributes)
        play.record(events.AttributeSet(self.subject, self.attribute, self.value, self.why))
        new_hp, new_mana = full_hp(hero.attributes), full_mana(hero.attributes)
        if hp is not None and new_hp is not None and new_hp != hp:
            SetGauge(self.subject, "max_hp", max(1, hero.max_hp + new_hp - hp)).perform(play)
        if new_mana is not None and new_mana != mana:
            most = max(0, hero.max_mana + new_mana - (hero.max_mana if mana is None else mana))
            SetGauge(self.subject, "max_mana", most).perform(play)


class SetGauge(Request, frozen=True, tag="roadwest.set-gauge"):
    gauge: Gauge
    value: Signed
    why: str = ""

    def perform(self, play: Play) -> None:
        who, hero = self.subject, living_hero(play, self.subject)
        if self.value < LOWEST.get(self.gauge, 0):
            raise Refusal(f"{self.gauge.replace('_', ' ').capitalize()} cannot be {self.value}.")
        pools: tuple[tuple[Gauge, int, Gauge, int], ...] = (
            ("hp", hero.hp, "max_hp", hero.max_hp),
            ("mana", hero.mana, "max_mana", hero.max_mana),
        )
        play.record(events.GaugeSet(who, self.gauge, self.value, self.why))
        for pool, now, limit, most in pools:
            if self.gauge == pool and self.value > most:
                raise Refusal(
                    f"{play.state.name_of(who)}'s maximum is {most}. "
                    f'Raise it first: rollbook set NAME "max {pool}" {self.value}'
                )
            if self.gauge == limit and now != self.value and (now == most or now > self.value):
                play.record(events.GaugeSet(who, pool, self.value))
        if hero.hp <= DEAD_AT:
            face_death(play, who)


class SetSkill(Request, frozen=True, tag="roadwest.set-skill"):
    skill: str
    value: Score
    why: str = ""

    def perform(self, play: Play) -> None:
        living_hero(play, self.subject)
        play.record(events.SkillSet(self.subject, self.skill, self.value, self.why))


class SetDamage(Request, frozen=True, tag="roadwest.set-damage"):
    dice: str
    why: str = ""

    def perform(self, play: Play) -> None:
        living_hero(play, self.subject)
        play.record(events.DamageSet(self.subject, read_damage(self.dice), self.why))


class SetFatigue(Request, frozen=True, tag="roadwest.set-fatigue"):
    levels: Levels
    why: str = ""

    def perform(self, play: Play) -> None:
        hero = living_hero(play, self.subject)
        if len(hero.fatigue) == self.levels:
            raise Refusal(f"{play.state.name_of(self.subject)}'s fatigue is already {self.levels}.")
        while len(hero.fatigue) > self.levels:
            play.record(events.FatigueShed(self.subject, self.why))
        while len(hero.fatigue) < self.levels:
            skills.tire(play, self.subject, self.why)


class RollSkill(Request, frozen=True, tag="roadwest.test"):
    stat: str
    difficulty: Difficulty = "normal"
    modifier: Signed = 0

    def perform(self, play: Play) -> None:
        who, hero = self.subject, living_hero(play, self.subject)
        stat = find(self.stat, [*hero.skills, *hero.attributes], "skill")
        if stat in hero.skills:
            skills.use_skill(play, who, "test", stat, self.difficulty, self.modifier)
        else:
            value = hero.attributes[stat] * ATTRIBUTE_ROLL
            skills.roll_under(play, who, "attribute", stat, value, self.difficulty, self.modifier)


class MarkSkills(Request, frozen=True, tag="roadwest.mark-skills"):
    skills: tuple[str, ...]

    def perform(self, play: Play) -> None:
        hero = living_hero(play, self.subject)
        named = dict.fromkeys(find(it, hero.skills, "skill") for it in self.skills)
        if not (unmarked := [skill for skill in named if skill not in hero.marked]):
            raise Refusal("That is marked already, and one mark is all that a skill can have.")
        for skill in unmarked:
            play.record(events.SkillMarked(self.subject, skill))


class CraftInDowntime(Request, frozen=True, tag="roadwest.craft-in-downtime"):
    item: str = ""
    skill: str = skills.CRAFT

    def perform(self, play: Play) -> None:
        living_hero(play, self.subject)
        if not is_at_home(play.state, self.subject):
            raise Refusal(
                "Downtime is spent in Elmhearth. On the trail, crafting takes a watch: "
                "rollbook expedition craft"
            )
        tested = skills.use_skill(play, self.subject, "craft", self.skill)
        if tested.succeeded:
            skills.make_item(play, self.subject, self.item, tested.cause)
