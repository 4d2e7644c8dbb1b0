"""Bookkeeping for a plain character."""

from rollbook.domain.cast import Unsuited
from rollbook.domain.events import Event
from rollbook.domain.freeform import events
from rollbook.domain.freeform.coin import COIN
from rollbook.domain.freeform.state import Character, Freeform
from rollbook.domain.hints import Try
from rollbook.domain.kit import trade
from rollbook.domain.kit.fields import Change, is_number
from rollbook.domain.kit.purse import Purse
from rollbook.domain.names import plain
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, must_be_new, must_exist
from rollbook.domain.state import State, SubjectId

CORRECTION = "a correction"


def character_in(state: State, who: SubjectId) -> Character:
    must_exist(state, who)
    if (character := state.of(Freeform).characters.get(who)) is None:
        cause = f"{state.name_of(who)} is not a plain character."
        raise Unsuited(cause, state.cast[who].game) if who else Refusal(cause)
    return character


def as_on_sheet(character: Character, stat: str) -> str:
    return next((known for known in character.stats if plain(known) == plain(stat)), stat)


def stat_value(typed: str) -> int | str:
    return int(typed) if is_number(typed) else " ".join(typed.split())


class PlainPurse(Purse[str]):
    currency = COIN

    def holder(self, state: State, who: SubjectId) -> SubjectId:
        character_in(state, who)
        return who

    def balance(self, state: State, holder: SubjectId) -> int:
        return character_in(state, holder).coin

    def gear(self, state: State, holder: SubjectId) -> list[str]:
        return character_in(state, holder).gear

    def gained(self, holder: SubjectId, amount: int, why: str) -> Event:
        return events.CoinMoved(holder, amount, why)

    def bought(self, holder: SubjectId, item: str, price: int, why: str) -> Event:
        return events.GoodsPurchased(holder, -price, item, why)

    def sold(self, holder: SubjectId, item: str, price: int, why: str) -> Event:
        return events.GoodsSold(holder, price, item, why)

    def shortfall(self, owner: str, balance: int, cost: int) -> str:
        return f"{owner} has {COIN.write(balance)}, and that takes {cost:,}."


PURSE = PlainPurse()


class AddCharacter(Request, frozen=True, tag="freeform.add"):
    name: str
    stats: dict[str, int | str]
    gear: tuple[str, ...] = ()
    coin: trade.Amount = 0

    def perform(self, play: Play) -> None:
        must_be_new(play.state, self.name)
        who = play.state.new_id("character", self.name)
        play.record(events.CharacterAdded(who, self.name, self.stats, self.gear))
        if self.coin:
            trade.earn(play, PURSE, who, self.coin, "to start with")


class SetStat(Request, frozen=True, tag="freeform.set"):
    stat: str
    value: Change | str
    why: str = ""

    def perform(self, play: Play) -> None:
        stat = as_on_sheet(character_in(play.state, self.subject), self.stat)
        play.record(events.StatSet(self.subject, stat, self.value, self.why))


class SetCoin(Request, frozen=True, tag="freeform.set-coin"):
    coin: trade.Amount
    why: str = ""

    def perform(self, play: Play) -> None:
        change = COIN.checked(self.coin) - PURSE.balance(play.state, self.subject)
        play.record(events.CoinMoved(self.subject, change, self.why or CORRECTION))


class Count(Request, frozen=True, tag="freeform.count"):
    counter: str
    by: Change
    why: str = ""

    def perform(self, play: Play) -> None:
        character = character_in(play.state, self.subject)
        counter = as_on_sheet(character, self.counter)
        value = character.stats.get(counter, 0)
        if not isinstance(value, int):
            raise Refusal(f'{counter} is "{value}", not a number.', Try.SETTING)
        play.record(events.CounterMoved(self.subject, counter, self.by, value + self.by, self.why))


class MoveCoin(trade.EarnOrPay, frozen=True, tag="freeform.coin"):
    purse = PURSE


class Transfer(trade.Transfer, frozen=True, tag="freeform.transfer"):
    purse = PURSE


class Buy(trade.Buy[str], frozen=True, tag="freeform.buy"):
    purse = PURSE


class Sell(trade.SellByName, frozen=True, tag="freeform.sell"):
    purse = PURSE
