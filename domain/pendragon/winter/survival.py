"""Who lives through the year, and who is born."""

from msgspec import Struct

from rollbook.domain.events import Cause
from rollbook.domain.pendragon.dependants import new_dependant, suggested_name
from rollbook.domain.pendragon.effects import Dies, FurtherRoll, GivesBirth, Newborn
from rollbook.domain.pendragon.events.household import ChildBorn, ChildlessYear, DependantDied
from rollbook.domain.pendragon.events.sheet import Aged
from rollbook.domain.pendragon.game import SPARE_WIVES
from rollbook.domain.pendragon.solos.wandering import was_astray_all_year
from rollbook.domain.pendragon.state import Kin, Knight, Pendragon
from rollbook.domain.pendragon.winter.living import lived_this_year
from rollbook.domain.play import Play
from rollbook.domain.questions import Name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY, SubjectId

# The source's age bands overlap by a year; these are the rulings'.
TABLE_FROM_AGE = {
    65: "survival-very-old",
    46: "survival-elder",
    21: "survival-adult",
    8: "survival-young",
    1: "survival-child",
    0: "survival-infant",
}
MARRIED_WOMAN = "survival-married-woman"
ADULT = TABLE_FROM_AGE[21]
CHILDBEARING_UNTIL = 40
MOST_FURTHER_ROLLS = 10
_RELATION_BY_MOTHER = {"spouse": "child", "parent": "sibling"}


class Modifiers(Struct, frozen=True):
    survival: int = 0
    second_survival: int = 0
    childbirth: int = 0


def roll_survival_and_births(play: Play, knight: Knight) -> None:
    """Each relative rolls at the age held during the year, and then ages."""
    game = play.state.of(Pendragon)
    year = play.state.year
    family = {who: it for who, it in game.household(knight.id, Kin).items() if it.aged_in != year}
    if not (family or knight.spouse):
        return
    lived = lived_this_year(play, knight)
    years = knight.living.years if lived.cumulative else 1
    at_home = Modifiers(lived.survival * years, lived.second_survival, lived.childbirth)
    mother = _mother_in_the_marriage(game, knight)
    parents = (game.knights[who] for who in (knight.id, knight.spouse) if who)
    away = next((it for it in parents if was_astray_all_year(it, year)), None) if mother else None
    if away:
        play.record(ChildlessYear(away.id))
    births: dict[SubjectId, Cause] = {}
    for who, kin in family.items():
        # With no child to bear, a wife cannot die of bearing one, so she rolls as an adult.
        column = ADULT if away and who == mother else _column_for(kin)
        spared = who == mother and SPARE_WIVES.value_in(play.state) == "yes"
        if spared and away:
            play.record(Aged(who, kin.age + 1))
        else:
            modifiers = Modifiers() if kin.distant else at_home
            births[who] = _live_a_year(play, who, kin, column, modifiers, mortal=not spared)
    # House: a married woman knight uses the same column, for births only.
    if mother == knight.id and not away:
        _, birth, cause = _fortune(play, knight.id, MARRIED_WOMAN, at_home, mortal=False)
        births[knight.id] = cause if birth else None
    for who, cause in births.items():
        if cause:
            _bear_a_child(play, knight, who, family.get(who), cause)


def _mother_in_the_marriage(game: Pendragon, knight: Knight) -> SubjectId | None:
    """Who rolls in this household for the couple's births: the knight's wife, or the knight."""
    spouse = game.spouse_of(knight.id)
    if spouse is None:
        return None
    if isinstance(kin := game.dependants.get(spouse), Kin):
        if kin.gender == "female":
            return spouse if _column_for(kin) == MARRIED_WOMAN else None
        return knight.id if _may_bear(knight) else None
    # Two knights have one set of births. House: of two women, the one who was added first rolls.
    couple = (it for it in game.knights.values() if it.id in (knight.id, spouse))
    return knight.id if next(filter(_may_bear, couple), None) is knight else None


def _may_bear(knight: Knight) -> bool:
    age_during_the_year = knight.age - ("aging" in knight.year.steps)
    young_enough = age_during_the_year <= CHILDBEARING_UNTIL
    return knight.gender == "female" and knight.in_play and young_enough


def _column_for(kin: Kin) -> str:
    if kin.married and kin.gender == "female" and kin.age <= CHILDBEARING_UNTIL:
        return MARRIED_WOMAN
    # A widow rolls as an adult, however young.
    age = max(kin.age, 21) if kin.widowed else kin.age
    return next(table for youngest, table in TABLE_FROM_AGE.items() if age >= youngest)


def _live_a_year(
    play: Play, who: SubjectId, kin: Kin, column: str, modifiers: Modifiers, *, mortal: bool
) -> Cause:
    """Gives the roll that brought a birth, if one did."""
    death, birth, cause = _fortune(play, who, column, modifiers, mortal=mortal)
    if death:
        why = "in childbirth" if death.in_childbirth else ""
        play.record(DependantDied(who, kin.age, why, cause=cause))
    else:
        play.record(Aged(who, kin.age + 1, cause=cause))
    return cause if birth else None


def _fortune(
    play: Play, who: SubjectId, name: str, modifiers: Modifiers, *, mortal: bool
) -> tuple[Dies | None, bool, Cause]:
    """Death and further rolls are read with the survival modifier; a birth, with its own alone."""
    purpose, bonus = "survival" if mortal else "childbirth", 0
    for _ in range(MOST_FURTHER_ROLLS):
        table = play.table(name)
        roll = play.roll(table.dice, who, purpose, modifier=modifiers.survival + bonus)
        row = table.row_for(roll.modified)
        death, further = next(row.each(Dies), None), next(row.each(FurtherRoll), None)
        if not mortal and (death or (further and further.second)):
            return None, False, roll.key
        if death or further:
            play.look_up(name, roll)
        if death:
            return death, False, roll.key
        if not further:
            for_birth = roll.total + modifiers.childbirth
            if birth := any(table.row_for(for_birth).each(GivesBirth)):
                play.look_up(name, roll, for_birth)
            return None, birth, roll.key
        name, bonus = further.table, modifiers.second_survival if further.second else 0
    raise Refusal(f'The further rolls of "{name}" go round in a loop.')


def _bear_a_child(
    play: Play, knight: Knight, mother: SubjectId, kin: Kin | None, cause: Cause
) -> None:
    """The mother is a relative or, with no `kin`, the knight herself."""
    row, _ = play.consult("girl-or-boy", mother)
    gender = row.the(Newborn).gender
    prompt = f"{play.state.name_of(mother)} has {row.text}. What name?"
    suggested, house = suggested_name(play, knight, gender)
    name = play.choose(Name(knight.id, "child-name", prompt, suggested))
    play.record(
        ChildBorn(
            new_dependant(play, knight, "kin", name),
            knight.id,
            name,
            relation=_RELATION_BY_MOTHER.get(kin.relation, "kin") if kin else "child",
            age=0,
            gender=gender,
            distant=bool(kin and kin.distant),
            house_name=house and name == suggested,
            mother=mother,
            other_parent=NOBODY if kin else knight.spouse,
            cause=cause,
        )
    )
