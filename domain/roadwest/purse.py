"""A hero's coin and gear, and the Storehouse."""

from rollbook.domain.names import find
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest import hero_events as events
from rollbook.domain.roadwest.coin import GP, write_coin
from rollbook.domain.roadwest.party import hero_of, is_at_home, living_hero
from rollbook.domain.state import State, SubjectId

STOREHOUSE_LIMIT = 75 * GP


def _must_afford(state: State, who: SubjectId, cost: int) -> None:
    if cost > (copper := hero_of(state, who).copper):
        raise Refusal(
            f"{state.name_of(who)} has {write_coin(copper)}, and that takes {write_coin(cost)}. "
            "Nobody spends coin that they lack."
        )


class Buy(Request, frozen=True, tag="roadwest.buy"):
    item: str
    price: int
    why: str = ""
    allow: bool = False

    def perform(self, play: Play) -> None:
        living_hero(play, self.subject)
        bar = ""
        if self.price >= STOREHOUSE_LIMIT:
            bar = f"The Storehouse only sells what costs under {write_coin(STOREHOUSE_LIMIT)}."
        elif not is_at_home(play.state, self.subject):
            bar = "The Storehouse is in Elmhearth, and the party is not."
        if bar and not (self.allow and self.why.strip()):
            raise Refusal(f"{bar} To buy it elsewhere, add --allow --why TEXT.")
        _must_afford(play.state, self.subject, self.price)
        play.record(
            events.GoodsPurchased(self.subject, -self.price, self.item, self.why, bool(bar))
        )


class Sell(Request, frozen=True, tag="roadwest.sell"):
    item: str
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        gear = dict.fromkeys(hero_of(play.state, self.subject).gear)
        item = find(self.item, gear, "piece of gear")
        play.record(events.GoodsSold(self.subject, self.price, item, self.why))


class MoveCoin(Request, frozen=True, tag="roadwest.move-coin"):
    amount: int
    why: str = ""

    def perform(self, play: Play) -> None:
        _must_afford(play.state, self.subject, -self.amount)
        play.record(events.CoinMoved(self.subject, self.amount, self.why))


class SetCoin(Request, frozen=True, tag="roadwest.set-coin"):
    copper: int
    why: str = ""

    def perform(self, play: Play) -> None:
        change = self.copper - hero_of(play.state, self.subject).copper
        play.record(events.PurseCorrected(self.subject, change, self.copper, self.why))
