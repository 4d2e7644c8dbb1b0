"""Wounds, healing and death."""

from rollbook.domain.events import Cause
from rollbook.domain.pendragon import changes
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.derived import derived
from rollbook.domain.pendragon.events.sheet import Healed, Wounded
from rollbook.domain.pendragon.state import Knight
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request


def _vitals(play: Play, knight: Knight) -> dict[str, int]:
    if "hit_points" not in (found := derived(knight)):
        raise Refusal(
            f"{play.state.name_of(knight.id)} needs SIZ and CON to have hit points. "
            "Give them with: rollbook set"
        )
    return found


def _points(play: Play, knight: Knight, amount: int | str, purpose: str) -> tuple[int, Cause]:
    if isinstance(amount, int):
        return amount, None
    roll = play.roll(amount, knight.id, purpose)
    return max(0, roll.total), roll.key


class Wound(Request, frozen=True, tag="pendragon.wound"):
    blow: int | str
    """A number, or dice."""
    armour: int = 0
    why: str = ""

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
    points: int | str = 0
    weeks: int = 0
    why: str = ""

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        if not knight.damage:
            raise Refusal(f"{play.state.name_of(knight.id)} is not wounded.")
        points, cause = _points(play, knight, self.points, "healing")
        points += self.weeks * _vitals(play, knight)["healing"]
        play.record(Healed(knight.id, min(points, knight.damage), self.why, cause=cause))


class Slay(Request, frozen=True, tag="pendragon.slay"):
    why: str = ""

    def perform(self, play: Play) -> None:
        changes.die(play, living_knight(play.state, self.subject), self.why)
