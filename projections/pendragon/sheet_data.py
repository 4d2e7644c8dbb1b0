"""Sheets for scripts. Attributes are the keys in JSON, and nothing mutable is the state's."""

from copy import copy
from typing import TypeVar

from msgspec import Struct

from rollbook.domain.pendragon.derived import derived
from rollbook.domain.pendragon.state import (
    Animal,
    Gender,
    Investment,
    Kin,
    Knight,
    Manor,
    Pence,
    Pendragon,
    Project,
    Retainer,
    Troubles,
)
from rollbook.domain.state import State, SubjectId
from rollbook.projections.pendragon.fight_sheets import ArmsSheet, arms_data
from rollbook.projections.pendragon.sheets import condition, standing, stewardship


class DependantSheet(Struct, frozen=True):
    """All that is known of one who has died or left."""

    name: str
    in_household: bool


class KinSheet(DependantSheet, frozen=True):
    owner: str
    age: int
    relation: str
    gender: Gender
    married: bool
    widowed: bool
    distant: bool
    attributes: dict[str, int]
    skills: dict[str, int]
    traits: dict[str, int]
    passions: dict[str, int]
    checks: list[str]


class AnimalSheet(DependantSheet, frozen=True):
    owner: str
    age: int
    kind: str
    horse: bool


class RetainerSheet(DependantSheet, frozen=True):
    age: int
    attributes: dict[str, int]
    skills: dict[str, int]
    traits: dict[str, int]
    passions: dict[str, int]
    checks: list[str]
    owner: str
    role: str


class ManorSheet(Struct, frozen=True):
    name: str
    harvest: Pence
    stewardship: int | None
    hate: int
    tribute: Pence
    investments: dict[str, Investment]
    projects: dict[str, Project]
    troubles: Troubles
    steward: str | None
    """One of the household, whose Stewardship it is."""


class KnightSheet(Struct, frozen=True):
    name: str
    age: int
    alive: bool
    attributes: dict[str, int]
    skills: dict[str, int]
    traits: dict[str, int]
    passions: dict[str, int]
    checks: list[str]
    glory: int
    earned_glory: int
    standing: int
    pence: Pence
    income: Pence
    clothing: Pence
    standard: str
    gear: list[str]
    derived: dict[str, int]
    arms: ArmsSheet
    damage: int
    condition: list[str]
    gender: Gender | None
    religion: str | None
    spouse: str | None
    manor: ManorSheet | None
    family: list[KinSheet]
    stable: list[AnimalSheet]
    entourage: list[RetainerSheet]
    details: dict[str, str]
    winter_steps: list[str]


_SHEET_FOR: dict[type, type[DependantSheet]] = {
    Kin: KinSheet,
    Animal: AnimalSheet,
    Retainer: RetainerSheet,
}
AnySheet = TypeVar("AnySheet", bound=Struct)


def _copied(
    kind: type[AnySheet], source: Kin | Animal | Retainer | Knight | Manor, **given: object
) -> AnySheet:
    """Whatever is not given is the source's field of that name, which holds nothing nested."""
    rest = {it: copy(getattr(source, it)) for it in kind.__struct_fields__ if it not in given}
    return kind(**given, **rest)


def dependant_data(state: State, who: SubjectId) -> DependantSheet:
    name, it = state.name_of(who), state.of(Pendragon).dependants.get(who)
    if it is None:
        return DependantSheet(name, in_household=False)
    kind = _SHEET_FOR[type(it)]
    return _copied(kind, it, name=name, in_household=True, owner=state.name_of(it.owner))


def _manor_data(state: State, knight: Knight, manor: Manor) -> ManorSheet:
    steward, skill = stewardship(state, knight, manor)
    return _copied(ManorSheet, manor, steward=steward or None, stewardship=skill)


def knight_data(state: State, knight: Knight) -> KnightSheet:
    game = state.of(Pendragon)
    spouse = game.spouse_of(knight.id)
    return _copied(
        KnightSheet,
        knight,
        name=state.name_of(knight.id),
        standing=standing(knight),
        standard=knight.living.standard,
        derived=derived(knight),
        arms=arms_data(state, knight),
        condition=condition(state, knight),
        gender=knight.gender or None,
        religion=knight.religion or None,
        spouse=state.name_of(spouse) if spouse else None,
        manor=knight.manor and _manor_data(state, knight, knight.manor),
        family=[dependant_data(state, who) for who in game.household(knight.id, Kin)],
        stable=[dependant_data(state, who) for who in game.household(knight.id, Animal)],
        entourage=[dependant_data(state, who) for who in game.household(knight.id, Retainer)],
        winter_steps=list(knight.year.steps),
    )
