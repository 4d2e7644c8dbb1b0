"""Bookkeeping for a plain character."""

from rollbook.domain.freeform import events
from rollbook.domain.freeform.state import Character, Freeform
from rollbook.domain.names import find, plain
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, must_be_new, must_exist
from rollbook.domain.state import SubjectId


def _character(play: Play, who: SubjectId) -> Character:
    must_exist(play.state, who)
    return play.state.of(Freeform).characters[who]


def _as_on_sheet(character: Character, stat: str) -> str:
    return next((known for known in character.stats if plain(known) == plain(stat)), stat)


def _must_afford(play: Play, who: SubjectId, cost: int) -> None:
    if cost > (coin := _character(play, who).coin):
        raise Refusal(f"{play.state.name_of(who)} has {coin:,} coin, and that takes {cost:,}.")


class AddCharacter(Request, frozen=True, tag="freeform.add"):
    name: str
    stats: dict[str, int | str]
    gear: tuple[str, ...] = ()
    coin: int = 0

    def perform(self, play: Play) -> None:
        must_be_new(play.state, self.name)
        who = play.state.new_id("character", self.name)
        play.record(events.CharacterAdded(who, self.name, self.stats, self.gear))
        if self.coin:
            play.record(events.CoinMoved(who, self.coin, "to start with"))


class SetStat(Request, frozen=True, tag="freeform.set"):
    stat: str
    value: int | str
    why: str = ""

    def perform(self, play: Play) -> None:
        stat = _as_on_sheet(_character(play, self.subject), self.stat)
        play.record(events.StatSet(self.subject, stat, self.value, self.why))


class SetCoin(Request, frozen=True, tag="freeform.set-coin"):
    coin: int
    why: str = ""

    def perform(self, play: Play) -> None:
        change = self.coin - _character(play, self.subject).coin
        play.record(events.CoinMoved(self.subject, change, self.why or "a correction"))


class Count(Request, frozen=True, tag="freeform.count"):
    counter: str
    by: int
    why: str = ""

    def perform(self, play: Play) -> None:
        character = _character(play, self.subject)
        counter = _as_on_sheet(character, self.counter)
        value = character.stats.get(counter, 0)
        if not isinstance(value, int):
            raise Refusal(f'{counter} is "{value}", not a number. Change it with: rollbook set')
        play.record(events.CounterMoved(self.subject, counter, self.by, value + self.by, self.why))


class MoveCoin(Request, frozen=True, tag="freeform.coin"):
    amount: int
    why: str = ""

    def perform(self, play: Play) -> None:
        _must_afford(play, self.subject, -self.amount)
        play.record(events.CoinMoved(self.subject, self.amount, self.why))


class Buy(Request, frozen=True, tag="freeform.buy"):
    item: str
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        _must_afford(play, self.subject, self.price)
        play.record(events.GoodsPurchased(self.subject, -self.price, self.item, self.why))


class Sell(Request, frozen=True, tag="freeform.sell"):
    item: str
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        gear = dict.fromkeys(_character(play, self.subject).gear)
        item = find(self.item, gear, "piece of gear")
        play.record(events.GoodsSold(self.subject, self.price, item, self.why))
