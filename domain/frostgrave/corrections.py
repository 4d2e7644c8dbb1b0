"""What the player sets right by hand."""

from rollbook.domain.frostgrave import warband_events as events
from rollbook.domain.frostgrave.battle_events import TrapNumberCorrected
from rollbook.domain.frostgrave.fight_events import ConditionEnded
from rollbook.domain.frostgrave.loyalty import soldier
from rollbook.domain.frostgrave.roster import in_game, led_by, member
from rollbook.domain.frostgrave.state import Condition
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request


class _Correction(Request, frozen=True):
    value: int
    why: str


class SetStat(_Correction, frozen=True, tag="frostgrave.set-stat"):
    stat: str

    def perform(self, play: Play) -> None:
        figure = member(play.state, self.subject)
        if self.stat == "Health" and figure.is_on_table and self.value <= figure.wounds:
            raise Refusal(
                f"That is the full Health, and must be over {figure.wounds}. "
                "For damage taken: rollbook game wound FIGURE DAMAGE"
            )
        play.record(events.StatCorrected(self.subject, self.stat, self.value, self.why))


class SetLoyalty(_Correction, frozen=True, tag="frostgrave.set-loyalty"):
    def perform(self, play: Play) -> None:
        by = self.value - soldier(play.state, self.subject).loyalty
        play.record(events.LoyaltyChanged(self.subject, by, self.value, "correction", self.why))


class SetGold(_Correction, frozen=True, tag="frostgrave.set-gold"):
    def perform(self, play: Play) -> None:
        change = self.value - led_by(play.state, self.subject).warband.gold
        play.record(events.PurseCorrected(self.subject, change, self.value, self.why))


class SetExperience(_Correction, frozen=True, tag="frostgrave.set-xp"):
    def perform(self, play: Play) -> None:
        led_by(play.state, self.subject)
        play.record(events.ExperienceCorrected(self.subject, self.value, self.why))


class SetTrapNumber(_Correction, frozen=True, tag="frostgrave.set-trap-number"):
    def perform(self, play: Play) -> None:
        in_game(play)
        play.record(TrapNumberCorrected(self.subject, self.value, self.why))


class Cure(Request, frozen=True, tag="frostgrave.cure"):
    condition: Condition
    why: str = ""

    def perform(self, play: Play) -> None:
        if not member(play.state, self.subject).has(self.condition):
            raise Refusal(f'{play.state.name_of(self.subject)} has no "{self.condition}" to cure.')
        play.record(ConditionEnded(self.subject, self.condition, self.why))
