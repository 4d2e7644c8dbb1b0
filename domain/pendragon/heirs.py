"""Who may inherit, and the sheet that an heir starts with. All of it is house rules."""

from msgspec.structs import replace

from rollbook.domain.names import tidy_name
from rollbook.domain.pendragon.events.goods import PurseCorrected
from rollbook.domain.pendragon.events.household import TookAfter
from rollbook.domain.pendragon.events.sheet import KnightAdded
from rollbook.domain.pendragon.knighting import (
    KNIGHTED_AT,
    StartingSheet,
    arm,
    house_sheet,
    take_up_arms,
)
from rollbook.domain.pendragon.state import GROUPS, Group, Kin, Knight, Pendragon
from rollbook.domain.pendragon.statistics import CONCERN, OPPOSITE, family_of
from rollbook.domain.play import Play
from rollbook.domain.state import State, SubjectId

CANNOT_INHERIT = ("spouse", "parent", "grandparent", "in-law")
_NEAREST_FIRST = {"child": 0, "sibling": 1}
NOTABLE_FROM = 16
FAINTER_BY = 3
STRONGEST_INHERITED = 16
_PERSONAL = ("Adoration", "Amor", "Jealousy", "Love")
_SHARED_LOVES = ("Love (Family)", "Love (God)")


def family_of_knight(state: State, knight: Knight) -> dict[SubjectId, Kin | Knight]:
    """Kin, and those who have been knighted out of the household."""
    game = state.of(Pendragon)
    kin = {
        who: it
        for who, it in game.dependants.items()
        if isinstance(it, Kin) and knight.id in (it.owner, it.other_parent)
    }
    return kin | {
        who: it for who, it in game.knights.items() if it.kin_of == knight.id and it.in_play
    }


def relation_to(knight: Knight, relative: Kin | Knight) -> str:
    is_shared = isinstance(relative, Kin) and relative.other_parent == knight.id
    return "child" if is_shared else relative.relation


def heirs_of(state: State, knight: Knight) -> dict[SubjectId, Kin | Knight]:
    """Children, then siblings, then other kin; the eldest first, whatever their gender."""
    heirs = [
        (_NEAREST_FIRST.get(relation, 2), who, it)
        for who, it in family_of_knight(state, knight).items()
        if (relation := relation_to(knight, it)) not in CANNOT_INHERIT
    ]
    return {who: it for _, who, it in sorted(heirs, key=lambda it: (it[0], -it[2].age))}


def age_as_a_knight(state: State, knight: Knight, kin: Kin) -> int:
    """Kin age in the family step and knights in the aging step; an heir ages once a winter."""
    owner = state.of(Pendragon).knights[kin.owner]
    has_aged = kin.aged_in == state.year or "family" in owner.year.steps
    return max(0, kin.age + ("aging" in knight.year.steps) - has_aged)


def give_a_sheet(
    play: Play,
    knight: Knight,
    who: SubjectId,
    kin: Kin,
    own: StartingSheet | None,
    *,
    inherits: bool,
) -> SubjectId:
    """Make a knight of a relative. One who `inherits` gets the predecessor's arms, not new ones."""
    name, age = play.state.name_of(who), age_as_a_knight(play.state, knight, kin)
    house = house_sheet(play)
    taken = {} if own or relation_to(knight, kin) != "child" else _likeness(knight, kin, house)
    sheet = own or replace(house, religion="", glory=0, gear=() if inherits else house.gear)
    statistics = {group: dict(sheet.statistics.get(group, {})) for group in GROUPS}
    if inherits and CONCERN in knight.passions:
        statistics["passions"].setdefault(CONCERN, knight.passions[CONCERN])
    for stat, value in taken.items():
        _put(statistics, "traits" if stat in knight.traits else "passions", stat, value)
    for group in GROUPS:
        for stat, value in kin.group(group).items():
            if not (own and stat in statistics[group]):
                _put(statistics, group, stat, value)
    glory = inherited_glory(knight) * inherits + house.glory * (age >= KNIGHTED_AT or not inherits)
    heir = play.new_id("knight", name, knight.line)
    play.record(
        KnightAdded(
            heir,
            name,
            age,
            {group: values for group, values in statistics.items() if values},
            kin.gender,
            tidy_name(sheet.religion) if sheet.religion else knight.religion,
            sheet.glory or glory,
            sheet.earned_glory,
            sheet.clothing,
            sheet.income,
            tuple(dict.fromkeys((*sheet.checks, *kin.checks))),
            tuple(map(tidy_name, sheet.gear)),
            sheet.details,
            house_values=own is None,
            line=knight.line,
        )
    )
    if inherits and not own:
        take_up_arms(play, heir, knight.arms)
    else:
        arm(play, heir)
    if taken:
        play.record(TookAfter(heir, knight.id, taken))
    if sheet.pence:
        play.record(PurseCorrected(heir, sheet.pence, "from the sheet"))
    return heir


def inherited_glory(knight: Knight) -> int:
    return (knight.glory + knight.earned_glory) // 10


def _likeness(parent: Knight, child: Kin, house: StartingSheet) -> dict[str, int]:
    """Each notable trait and passion, fainter, where the child would otherwise have less."""
    usual = house.statistics.get("traits", {}) | house.statistics.get("passions", {})
    return {
        stat: fainter
        for stat, value in (parent.traits | parent.passions).items()
        if value >= NOTABLE_FROM and stat != CONCERN and not child.group_of(stat)
        if family_of(stat) not in _PERSONAL or stat in _SHARED_LOVES
        if (fainter := min(value - FAINTER_BY, STRONGEST_INHERITED)) > usual.get(stat, 0)
    }


def _put(statistics: dict[Group, dict[str, int]], group: Group, stat: str, value: int) -> None:
    statistics[group][stat] = value
    if group == "traits" and stat in OPPOSITE:
        statistics[group][OPPOSITE[stat]] = max(0, 20 - value)
