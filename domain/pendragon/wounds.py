"""Wounds, healing and death."""

from msgspec.structs import replace

from rollbook.domain.events import Cause
from rollbook.domain.names import counted
from rollbook.domain.pendragon import bounds, changes
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.derived import derived, is_dying
from rollbook.domain.pendragon.events.sheet import Healed, PulledThrough, Wounded
from rollbook.domain.pendragon.hints import Perhaps
from rollbook.domain.pendragon.state import Knight, Pendragon
from rollbook.domain.play import Play
from rollbook.domain.questions import OneOf
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, Text
from rollbook.domain.state import State


def _vitals(play: Play, knight: Knight) -> dict[str, int]:
    if "hit_points" not in (found := derived(knight)):
        raise Refusal(
            f"{play.state.name_of(knight.id)} needs SIZ and CON to have hit points.",
            Perhaps.GIVING_ATTRIBUTES,
        )
    return found


def _points(play: Play, knight: Knight, amount: int | str, purpose: str) -> tuple[int, Cause]:
    if isinstance(amount, int):
        return amount, None
    roll = play.roll(amount, knight.id, purpose)
    return max(0, roll.total), roll.key


class Wound(Request, frozen=True, tag="pendragon.wound"):
    blow: bounds.Points | bounds.Dice
    """A number, or dice."""
    armour: bounds.Points = 0
    why: Text = ""

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        vitals = _vitals(play, knight)
        blow, cause = _points(play, knight, self.blow, "damage")
        damage = max(0, blow - self.armour)
        left = vitals["hit_points"] - knight.damage - damage
        play.record(
            Wounded(
                knight.id,
                damage,
                left,
                major=damage >= vitals["major_wound"],
                knockdown=blow >= vitals["knockdown"],
                unconscious=left < vitals["unconscious"],
                why=self.why,
                cause=cause,
            )
        )


class Heal(Request, frozen=True, tag="pendragon.heal"):
    points: bounds.Points | bounds.Dice = 0
    weeks: bounds.Points = 0
    why: Text = ""

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        if not knight.damage:
            raise Refusal(f"{play.state.name_of(knight.id)} is not wounded.")
        points, cause = _points(play, knight, self.points, "healing")
        points += self.weeks * _vitals(play, knight)["healing"]
        play.record(Healed(knight.id, min(points, knight.damage), self.why, cause=cause))


class Slay(Request, frozen=True, tag="pendragon.slay"):
    why: Text = ""
    dying: bool = False
    """The knight was dying, so a what-if that spares the wound spares the knight."""

    def pinned(self, state: State) -> "Slay":
        return replace(self, dying=is_dying(changes.any_knight(state, self.subject)))

    def perform(self, play: Play) -> None:
        knight = play.state.of(Pendragon).knights.get(self.subject)
        if not (knight and knight.alive):  # one who has retired can still die
            knight = living_knight(play.state, self.subject)
        if self.dying:
            _must_be_dying(play, knight)
        changes.die(play, knight, self.why)


class TendTheDying(Request, frozen=True, tag="pendragon.tend-the-dying"):
    """House: a knight who is dying when winter comes lives, unless the table says otherwise."""

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        _must_be_dying(play, knight)
        left = counted(_vitals(play, knight)["hit_points"] - knight.damage, "hit point")
        prompt = f"{play.state.name_of(knight.id)} is dying, with {left}. What does winter bring?"
        if play.choose(OneOf(knight.id, "dying", prompt, ("lives", "dies"), "lives")) == "lives":
            play.record(PulledThrough(knight.id, knight.damage, cause=play.last_choice))
        else:
            changes.die(play, knight, "of wounds", play.last_choice)


def _must_be_dying(play: Play, knight: Knight) -> None:
    if not is_dying(knight):
        raise Refusal(f"{play.state.name_of(knight.id)} is not dying.")
