"""The warband's gold and goods."""

from rollbook.domain.frostgrave import warband_events as events
from rollbook.domain.frostgrave.roster import led_by, must_afford
from rollbook.domain.frostgrave.state import Item, ItemKind
from rollbook.domain.play import Play
from rollbook.domain.questions import NumberOrSkip
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request

PRICES: dict[ItemKind, int] = {"scroll": 100, "grimoire": 250}
MOST_GOLD = 10**9


def item_called(kind: ItemKind, name: str) -> Item:
    """`Fog` and `Scroll of Fog` name the same scroll."""
    lead = f"{kind} of "
    return Item(kind, name[len(lead) :] if name.lower().startswith(lead) else name)


class _ItemRequest(Request, frozen=True):
    item: Item

    def must_hold(self, play: Play) -> None:
        if self.item not in led_by(play.state, self.subject).warband.vault:
            raise Refusal(f"The warband has no {self.item}.")


class Sell(_ItemRequest, frozen=True, tag="frostgrave.sell"):
    price: int | None = None
    why: str = ""

    def perform(self, play: Play) -> None:
        self.must_hold(play)
        price = PRICES.get(self.item.kind) if self.price is None else self.price
        if price is None:
            prompt = f"{self.item} has no listed price. What does it fetch, in gc?"
            price = play.choose(NumberOrSkip(self.subject, "loot-price", prompt, 0, MOST_GOLD))
        if price is None:
            raise Refusal(f"{self.item} has no listed price. Give one with --price.")
        play.record(events.GoodsSold(self.subject, price, self.item, self.why))


class Buy(_ItemRequest, frozen=True, tag="frostgrave.buy"):
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        must_afford(led_by(play.state, self.subject), self.price)
        play.record(events.GoodsPurchased(self.subject, -self.price, self.item, self.why))


class NameItem(_ItemRequest, frozen=True, tag="frostgrave.name-item"):
    name: str

    def perform(self, play: Play) -> None:
        self.must_hold(play)
        play.record(
            events.ItemNamed(self.subject, self.item, item_called(self.item.kind, self.name))
        )


class UseItem(_ItemRequest, frozen=True, tag="frostgrave.use-item"):
    def perform(self, play: Play) -> None:
        self.must_hold(play)
        play.record(events.ItemUsed(self.subject, self.item))


class MoveGold(Request, frozen=True, tag="frostgrave.move-gold"):
    amount: int
    why: str = ""

    def perform(self, play: Play) -> None:
        must_afford(led_by(play.state, self.subject), -self.amount)
        play.record(events.GoldChangedHands(self.subject, self.amount, self.why))
