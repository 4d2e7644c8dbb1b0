"""The warband's gold and goods."""

from collections.abc import Sequence

from rollbook.domain.events import Event
from rollbook.domain.frostgrave import warband_events as events
from rollbook.domain.frostgrave.gold import CROWNS, MOST_GOLD
from rollbook.domain.frostgrave.roster import led_by
from rollbook.domain.frostgrave.state import Frostgrave, Item, ItemKind
from rollbook.domain.kit import trade
from rollbook.domain.kit.purse import Purse
from rollbook.domain.names import find, plain
from rollbook.domain.play import Play
from rollbook.domain.questions import NumberOrSkip
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import State, SubjectId

PRICES: dict[ItemKind, int] = {"scroll": 100, "grimoire": 250}


def item_called(kind: ItemKind, name: str) -> Item:
    """`Fog` and `Scroll of Fog` name the same scroll."""
    lead = f"{kind} of "
    return Item(kind, name[len(lead) :] if name.lower().startswith(lead) else name)


def item_among(typed: str, held: Sequence[Item]) -> Item:
    """`grimoire` means a grimoire, and not the Scroll of Create Grimoire."""
    if not held:
        raise Refusal(f'The warband has no items left, so no "{typed}".')
    of_kind = [it for it in held if plain(it.kind) == plain(typed)]
    items = {str(it): it for it in of_kind or held}
    return of_kind[0] if of_kind and len(items) == 1 else items[find(typed, items, "item")]


class WarbandsPurse(Purse[Item]):
    """Whoever is named, there is one purse, and the wizard holds it."""

    currency = CROWNS

    def holder(self, state: State, who: SubjectId) -> SubjectId:
        return led_by(state, who).leader

    def is_held_by(self, state: State, who: SubjectId) -> bool:
        return who in state.of(Frostgrave).warbands

    def balance(self, state: State, holder: SubjectId) -> int:
        return state.of(Frostgrave).warbands[holder].gold

    def gear(self, state: State, holder: SubjectId) -> list[Item]:
        return state.of(Frostgrave).warbands[holder].vault

    def gained(self, holder: SubjectId, amount: int, why: str) -> Event:
        return events.GoldChangedHands(holder, amount, why)

    def bought(self, holder: SubjectId, item: Item, price: int, why: str) -> Event:
        return events.GoodsPurchased(holder, -price, item, why)

    def sold(self, holder: SubjectId, item: Item, price: int, why: str) -> Event:
        return events.GoodsSold(holder, price, item, why)

    def owner(self, state: State, holder: SubjectId) -> str:
        return "The warband"


PURSE = WarbandsPurse()


class Buy(trade.Buy[Item], frozen=True, tag="frostgrave.buy"):
    purse = PURSE


class MoveGold(trade.EarnOrPay, frozen=True, tag="frostgrave.move-gold"):
    purse = PURSE


class Sell(Request, frozen=True, tag="frostgrave.sell"):
    item: Item
    price: trade.Amount | None = None
    why: str = ""

    def perform(self, play: Play) -> None:
        wizard = PURSE.must_hold(play.state, self.subject, self.item)
        price = PRICES.get(self.item.kind) if self.price is None else self.price
        if price is None:
            prompt = f"{self.item} has no listed price. What does it fetch, in gc?"
            price = play.choose(NumberOrSkip(wizard, "loot-price", prompt, 0, MOST_GOLD))
        if price is None:
            raise Refusal(f"{self.item} has no listed price. Give one with --price.")
        trade.sell(play, PURSE, wizard, self.item, price, self.why)


class NameItem(Request, frozen=True, tag="frostgrave.name-item"):
    item: Item
    name: str

    def perform(self, play: Play) -> None:
        wizard = PURSE.must_hold(play.state, self.subject, self.item)
        play.record(events.ItemNamed(wizard, self.item, item_called(self.item.kind, self.name)))


class UseItem(Request, frozen=True, tag="frostgrave.use-item"):
    item: Item

    def perform(self, play: Play) -> None:
        wizard = PURSE.must_hold(play.state, self.subject, self.item)
        play.record(events.ItemUsed(wizard, self.item))
