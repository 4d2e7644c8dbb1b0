"""Inheritance. All of it is house rules."""

from msgspec.structs import replace

from rollbook.domain.pendragon.changes import any_knight
from rollbook.domain.pendragon.dependants import catch_up
from rollbook.domain.pendragon.events.goods import MoneyEarned, MoneyPaid
from rollbook.domain.pendragon.events.household import HeirSucceeded, SuccessionDeferred
from rollbook.domain.pendragon.events.sheet import KnightAdded
from rollbook.domain.pendragon.hints import Perhaps
from rollbook.domain.pendragon.knighting import KNIGHTED_AT, house_sheet
from rollbook.domain.pendragon.namesakes import birth_year, same_dependant
from rollbook.domain.pendragon.state import Kin, Knight, Pendragon
from rollbook.domain.pendragon.statistics import CONCERN
from rollbook.domain.play import Play
from rollbook.domain.questions import OneOf, YesNo
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import NOBODY, State, SubjectId

_NEAREST_FIRST = {"child": 0, "sibling": 1}
_AS_THE_HEIR_SEES_THEM = {
    "child": {"spouse": "parent", "child": "sibling", "parent": "grandparent"},
    "sibling": {"sibling": "sibling", "parent": "parent", "spouse": "in-law"},
}
_CANNOT_INHERIT = ("spouse", "parent", "grandparent", "in-law")


def heirs_of(state: State, knight: Knight) -> dict[SubjectId, Kin]:
    """Children, then siblings, then other kin; the eldest first, whatever their gender."""
    heirs = [
        (_NEAREST_FIRST.get(relation, 2), who, kin)
        for who, kin in state.of(Pendragon).dependants.items()
        if isinstance(kin, Kin) and knight.id in (kin.owner, kin.other_parent)
        if (relation := _relation_to(knight, kin)) not in _CANNOT_INHERIT
    ]
    return {who: kin for _, who, kin in sorted(heirs, key=lambda it: (it[0], -it[2].age))}


def _relation_to(knight: Knight, kin: Kin) -> str:
    return "child" if kin.other_parent == knight.id else kin.relation


def awaits_succession(knight: Knight) -> bool:
    return not (knight.alive or knight.heir or knight.succession_offered)


def _predecessor(state: State, who: SubjectId) -> Knight:
    knight = any_knight(state, who)
    if knight.heir:
        raise Refusal(f"{state.name_of(knight.heir)} has already succeeded {state.name_of(who)}.")
    return knight


class OfferSuccession(Request, frozen=True, tag="pendragon.offer-succession"):
    """Comes once, in the winter of a knight's death."""

    version = 2

    def perform(self, play: Play) -> None:
        knight, name = _predecessor(play.state, self.subject), play.state.name_of(self.subject)
        if not awaits_succession(knight):
            raise Refusal(f"{name} {'is alive' if knight.alive else 'died earlier'}.")
        has_heir = bool(heirs_of(play.state, knight))
        prompt = f"{name} is dead. Does an heir succeed now?"
        if has_heir and play.choose(YesNo(knight.id, "succeed", prompt, default=False)):
            _succeed(play, knight, _choose_heir(play, knight))
        else:
            play.record(SuccessionDeferred(knight.id, has_heir))


class Succeed(Request, frozen=True, tag="pendragon.succeed"):
    version = 2

    heir: SubjectId = NOBODY
    retiring: bool = False
    """Without this the knight must be dead, so that a what-if never retires a survivor."""
    born: int | None = None
    """Tells the heir from a namesake who has the same id in a what-if."""

    def pinned(self, state: State) -> "Succeed":
        retiring = any_knight(state, self.subject).alive
        return replace(self, retiring=retiring, born=birth_year(state, self.heir))

    def perform(self, play: Play) -> None:
        knight, name = _predecessor(play.state, self.subject), play.state.name_of(self.subject)
        if knight.alive and not self.retiring:
            raise Refusal(f"{name} is alive.")
        heirs = heirs_of(play.state, knight)
        if self.heir and self.heir not in heirs:
            raise Refusal(f"{play.state.name_of(self.heir)} is not one of {name}'s living heirs.")
        if self.heir:
            same_dependant(play.state, self.heir, self.born)
        if not heirs:
            raise Refusal(f"{name} has no living heir.", Perhaps.ADDING_AN_HEIR)
        _succeed(play, knight, self.heir or next(iter(heirs)))


def _choose_heir(play: Play, knight: Knight) -> SubjectId:
    by_name: dict[str, SubjectId] = {}
    for who in heirs_of(play.state, knight):
        by_name.setdefault(play.state.name_of(who), who)
    names = list(by_name)
    return by_name[play.choose(OneOf(knight.id, "heir", "Who inherits?", names, names[0]))]


def _succeed(play: Play, knight: Knight, chosen: SubjectId) -> None:
    game = play.state.of(Pendragon)
    kin, name = heirs_of(play.state, knight)[chosen], play.state.name_of(chosen)
    for who, dependant in game.dependants.items():
        if dependant.owner == knight.id or who == chosen:
            catch_up(play, who, dependant)
    family = {who: it for who, it in game.household(knight.id, Kin).items() if who != chosen}
    # Kin age in the family step and knights in the aging step; the heir ages once a winter.
    has_aged = kin.aged_in == play.state.year or "family" in game.knights[kin.owner].year.steps
    age = max(0, kin.age + ("aging" in knight.year.steps) - has_aged)
    ward = age < KNIGHTED_AT
    sheet = house_sheet(play)
    if CONCERN in knight.passions:
        sheet.statistics.setdefault("passions", {})[CONCERN] = knight.passions[CONCERN]
    heir = play.state.new_id("knight", name, knight.line)
    play.record(
        KnightAdded(
            heir,
            name,
            age,
            sheet.statistics,
            kin.gender,
            knight.religion,
            glory=(knight.glory + knight.earned_glory) // 10 + (0 if ward else sheet.glory),
            clothing=sheet.clothing,
            house_values=True,
            line=knight.line,
        )
    )
    renamed = _AS_THE_HEIR_SEES_THEM.get(_relation_to(knight, kin), {})
    relations = {
        who: renamed.get(it.relation, "in-law" if it.relation in _CANNOT_INHERIT else "kin")
        for who, it in family.items()
    }
    play.record(HeirSucceeded(heir, knight.id, chosen, relations, ward))
    if purse := knight.pence:
        play.record(MoneyPaid(knight.id, -purse, f"left to {name}"))
        play.record(MoneyEarned(heir, purse, "an inheritance"))
