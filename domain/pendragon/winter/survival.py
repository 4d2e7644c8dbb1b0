"""Who lives through the year, and who is born."""

from msgspec import Struct

from rollbook.domain.events import Cause
from rollbook.domain.pendragon.dependants import new_dependant, roll_a_name
from rollbook.domain.pendragon.effects import Dies, FurtherRoll, GivesBirth
from rollbook.domain.pendragon.events.household import ChildBorn, DependantDied
from rollbook.domain.pendragon.events.sheet import Aged
from rollbook.domain.pendragon.state import Gender, Kin, Knight, Pendragon
from rollbook.domain.pendragon.winter.living import lived_this_year
from rollbook.domain.play import Play
from rollbook.domain.questions import Name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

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
    family = game.household(knight.id, Kin)
    if not family:
        return
    lived = lived_this_year(play, knight)
    years = knight.living.years if lived.cumulative else 1
    at_home = Modifiers(lived.survival * years, lived.second_survival, lived.childbirth)
    spouse = game.spouse_of(knight.id)
    for who, kin in family.items():
        _roll_for(play, knight, who, kin, Modifiers() if kin.distant else at_home)
    # House: a married woman knight uses the same column, for births only.
    age_during_the_year = knight.age - ("aging" in knight.year.steps)
    may_bear = knight.gender == "female" and age_during_the_year <= CHILDBEARING_UNTIL
    if may_bear and spouse and family[spouse].gender != "female":
        _, birth, cause = _fortune(play, knight.id, MARRIED_WOMAN, at_home, mortal=False)
        if birth:
            _bear_a_child(play, knight, knight.id, "child", cause)


def _roll_for(play: Play, knight: Knight, who: SubjectId, kin: Kin, modifiers: Modifiers) -> None:
    if kin.married and kin.gender == "female" and kin.age <= CHILDBEARING_UNTIL:
        table = MARRIED_WOMAN
    else:
        table = next(table for age, table in TABLE_FROM_AGE.items() if kin.age >= age)
    death, birth, cause = _fortune(play, who, table, modifiers, mortal=True)
    if death:
        why = "in childbirth" if death.in_childbirth else ""
        play.record(DependantDied(who, kin.age, why, cause=cause))
        return
    play.record(Aged(who, kin.age + 1, cause=cause))
    if birth:
        relation = _RELATION_BY_MOTHER.get(kin.relation, "kin")
        _bear_a_child(play, knight, who, relation, cause, kin.distant)


def _fortune(
    play: Play, who: SubjectId, name: str, modifiers: Modifiers, *, mortal: bool
) -> tuple[Dies | None, bool, Cause]:
    """Death and further rolls are read with the survival modifier; a birth, with its own alone."""
    bonus = 0
    for _ in range(MOST_FURTHER_ROLLS):
        table = play.table(name)
        purpose = "survival" if mortal else "childbirth"
        roll = play.roll(table.dice, who, purpose, modifier=modifiers.survival + bonus)
        row = table.row_for(roll.modified)
        death, further = next(row.each(Dies), None), next(row.each(FurtherRoll), None)
        if not mortal and (death or (further and further.second)):
            return None, False, roll.key
        if death or further:
            play.look_up(name, roll)
        if not further:
            birth = any(table.row_for(roll.total + modifiers.childbirth).each(GivesBirth))
            return death, birth and not death, roll.key
        name, bonus = further.table, modifiers.second_survival if further.second else 0
    raise Refusal(f'The further rolls of "{name}" go round in a loop.')


def _bear_a_child(
    play: Play,
    knight: Knight,
    mother: SubjectId,
    relation: str,
    cause: Cause,
    distant: bool = False,
) -> None:
    gender: Gender = "female" if play.roll("1d6", mother, "girl or boy").total <= 3 else "male"
    prompt = (
        f"{play.state.name_of(mother)} has a {'girl' if gender == 'female' else 'boy'}. What name?"
    )
    name = play.choose(Name(knight.id, "child-name", prompt, roll_a_name(play, knight, gender)))
    who = new_dependant(play, knight, "kin", name)
    play.record(
        ChildBorn(
            who, knight.id, name, relation, 0, gender, distant=distant, mother=mother, cause=cause
        )
    )
