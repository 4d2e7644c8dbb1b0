"""Founding a warband, and who joins or leaves it between games."""

from itertools import count
from typing import ClassVar

from rollbook.domain.events import Cause
from rollbook.domain.frostgrave import warband_events as events
from rollbook.domain.frostgrave.bounds import StartingGold
from rollbook.domain.frostgrave.effects import School, Soldier
from rollbook.domain.frostgrave.hints import Remedy
from rollbook.domain.frostgrave.magic import CastingNumber
from rollbook.domain.frostgrave.premises import AtAnyTime, Step
from rollbook.domain.frostgrave.profiles import HOUND, SOLDIER_TYPES, WIZARD_STATS
from rollbook.domain.frostgrave.roster import (
    as_wizard,
    between_games,
    depart,
    keep_time,
    member,
)
from rollbook.domain.frostgrave.state import Frostgrave
from rollbook.domain.frostgrave.vault import PURSE
from rollbook.domain.names import find, listed, plain, tidy_name
from rollbook.domain.play import Play
from rollbook.domain.questions import Name, OneOf
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, must_be_new
from rollbook.domain.state import NOBODY, SubjectId

FEES = (5, 15, 45)
MOST_SOLDIERS = 8


class FoundWarband(Request, frozen=True, tag="frostgrave.found-warband"):
    name: str
    school: str = ""
    gold: StartingGold | None = None
    spells: dict[str, CastingNumber | None] = {}

    def perform(self, play: Play) -> None:
        """The school, then the gold: each is rolled unless it was chosen."""
        game = play.state.of(Frostgrave)
        if game.leader in game.figures:
            raise Refusal(
                f"{play.state.name_of(game.leader)} already leads this campaign's warband.",
                Remedy.ANOTHER_CAMPAIGN,
            )
        must_be_new(play.state, name := tidy_name(self.name))
        wizard = play.new_id("figure", name)
        school, cause = self._school(play)
        play.record(events.WarbandFounded(wizard, name, school, WIZARD_STATS, cause=cause))
        if self.gold is None:
            roll = play.roll("2d20*10", NOBODY, "gold")
            play.record(events.PurseOpened(wizard, roll.total, cause=roll.key))
        else:
            play.record(events.PurseOpened(wizard, self.gold))
        for spell, number in self.spells.items():
            play.record(events.SpellNoted(wizard, tidy_name(spell), number))

    def _school(self, play: Play) -> tuple[str, Cause]:
        if self.school:
            return tidy_name(self.school), None
        row, roll = play.consult("frostgrave-school", NOBODY, "school")
        return row.the(School).name, roll.key


class Recruit(Step, frozen=True, tag="frostgrave.recruit"):
    fee: int
    name: str = ""
    brings_arrivals: ClassVar[bool] = True

    def unnamed(self, arrivals: tuple[SubjectId, ...]) -> tuple[SubjectId, ...]:
        return () if self.name else arrivals

    def take(self, play: Play) -> None:
        """The fee is spent on each roll, whether or not the soldier is taken."""
        if self.fee not in FEES:
            raise Refusal(f"The crier takes {listed(map(str, FEES), 'or')} gc, not {self.fee}.")
        game = as_wizard(play.state, self.subject)
        between_games(game, "go to the crier")
        _must_have_room(play, self.name)
        for attempt in count(1):
            PURSE.must_afford(play.state, self.subject, self.fee)
            play.record(events.CrierPaid(self.subject, -self.fee))
            row, roll = play.consult(f"frostgrave-crier-{self.fee}", self.subject, "crier")
            soldier_type = find(row.the(Soldier).type, SOLDIER_TYPES, "type of soldier")
            answer = play.choose(self._offer(game, soldier_type, attempt))
            if answer == "take":
                _enlist(play, soldier_type, self.name, roll.key)
                return
            play.record(
                events.SoldierTurnedAway(self.subject, soldier_type, cause=play.last_choice)
            )
            if answer == "leave":
                return

    def _offer(self, game: Frostgrave, soldier_type: str, attempt: int) -> OneOf:
        # Each roll has a key of its own, or one "again" given in advance would empty the purse.
        key = "recruit" if attempt == 1 else f"recruit:{attempt}"
        gold, upkeep = game.warband.gold, SOLDIER_TYPES[soldier_type].upkeep
        barred = {} if gold >= self.fee else {"again": f"{gold} gc will not pay the crier again."}
        options = [it for it in ("take", "again", "leave") if it not in barred]
        prompt = f"Take the {soldier_type}, at {upkeep} gc a game? You have {gold:,} gc."
        return OneOf(self.subject, key, prompt, options, "take", barred)


class Hire(AtAnyTime, frozen=True, tag="frostgrave.hire"):
    soldier_type: str = ""
    name: str = ""
    why: str = ""
    brings_arrivals: ClassVar[bool] = True

    def unnamed(self, arrivals: tuple[SubjectId, ...]) -> tuple[SubjectId, ...]:
        return () if self.name else arrivals

    def take(self, play: Play) -> None:
        """Any soldier can be hired outright, for nothing but a reason."""
        as_wizard(play.state, self.subject)
        keep_time(play)
        _must_have_room(play, self.name)
        soldier_type = self.soldier_type or play.choose(
            OneOf(self.subject, "hire", "Who joins?", [*SOLDIER_TYPES], HOUND)
        )
        why = self.why or play.choose(
            Name(self.subject, "hire-reason", "How do they come to join?", "hired outright")
        )
        _enlist(play, find(soldier_type, SOLDIER_TYPES, "type of soldier"), self.name, None, why)


class Dismiss(Step, frozen=True, tag="frostgrave.dismiss"):
    why: str = ""

    def take(self, play: Play) -> None:
        if not member(play.state, self.subject).is_soldier:
            raise Refusal("The wizard leads the warband, and cannot be dismissed from it.")
        between_games(play.state.of(Frostgrave), "dismiss anyone")
        depart(play, events.FigureDeparted(self.subject, "dismissed", why=self.why))


def _must_have_room(play: Play, name: str) -> None:
    if len(play.state.of(Frostgrave).soldiers) >= MOST_SOLDIERS:
        raise Refusal(f"A warband holds {MOST_SOLDIERS} soldiers.", Remedy.DISMISSING)
    if name:
        must_be_new(play.state, name)


def _enlist(play: Play, soldier_type: str, name: str, cause: Cause, why: str = "") -> None:
    """Loyalty starts at Will."""
    name = tidy_name(name) if name else _unused_name(play)
    who, it = play.new_id("figure", name), SOLDIER_TYPES[soldier_type]
    play.record(
        events.SoldierJoined(
            who, name, soldier_type, it.stats, it.upkeep, it.stats["Will"], why, cause=cause
        )
    )


def _unused_name(play: Play) -> str:
    """The name rolled or, if anyone has borne it, the next one that is free."""
    table = play.table("frostgrave-names")
    roll = play.roll(table.dice, play.state.of(Frostgrave).leader, "name")
    start = table.rows.index(table.row_for(roll.total))
    names = [tidy_name(row.text) for row in (*table.rows[start:], *table.rows[:start])]
    taken = {plain(it.name) for it in play.state.cast.values()}
    numbered = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in names)
    return next(name for name in numbered if plain(name) not in taken)
