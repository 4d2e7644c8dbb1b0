"""Buying, selling, earning and paying."""

from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.events import goods
from rollbook.domain.pendragon.events.household import DependantLeft
from rollbook.domain.pendragon.money import Pence
from rollbook.domain.pendragon.state import Animal, Knight, Pendragon
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId


def able_to_pay(play: Play, who: SubjectId, price: int) -> Knight:
    knight = living_knight(play.state, who)
    if price > knight.pence:
        raise Refusal(
            f"{play.state.name_of(who)} has {Pence(knight.pence)}, which is "
            f"{Pence(price - knight.pence)} short of {Pence(price)}. "
            "Sell something, or record money with: rollbook earn"
        )
    return knight


def _holding(play: Play, who: SubjectId, item: str) -> None:
    if item not in living_knight(play.state, who).gear:
        raise Refusal(f"{play.state.name_of(who)} has no {item}.")


class Buy(Request, frozen=True, tag="pendragon.buy"):
    item: str
    price: int
    why: str = ""
    clothing: bool = False

    def perform(self, play: Play) -> None:
        who = able_to_pay(play, self.subject, self.price).id
        play.record(goods.GoodsPurchased(who, -self.price, self.item, self.why, self.clothing))


class Sell(Request, frozen=True, tag="pendragon.sell"):
    item: str
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        _holding(play, self.subject, self.item)
        play.record(goods.GoodsSold(self.subject, self.price, self.item, self.why))


class SellAnimal(Request, frozen=True, tag="pendragon.sell-animal"):
    animal: SubjectId
    price: int
    why: str = ""

    def perform(self, play: Play) -> None:
        knight, name = living_knight(play.state, self.subject), play.state.name_of(self.animal)
        if self.animal not in play.state.of(Pendragon).household(knight.id, Animal):
            raise Refusal(f"{name} is not in {play.state.name_of(knight.id)}'s stable.")
        play.record(DependantLeft(self.animal, self.why or "sold"))
        play.record(goods.MoneyEarned(knight.id, self.price, f"selling {name}"))


class Earn(Request, frozen=True, tag="pendragon.earn"):
    amount: int
    why: str = ""

    def perform(self, play: Play) -> None:
        who = living_knight(play.state, self.subject).id
        play.record(goods.MoneyEarned(who, self.amount, self.why))


class Pay(Request, frozen=True, tag="pendragon.pay"):
    amount: int
    why: str = ""

    def perform(self, play: Play) -> None:
        who = able_to_pay(play, self.subject, self.amount).id
        play.record(goods.MoneyPaid(who, -self.amount, self.why))


class GainGear(Request, frozen=True, tag="pendragon.gain-gear"):
    item: str
    why: str = ""

    def perform(self, play: Play) -> None:
        who = living_knight(play.state, self.subject).id
        play.record(goods.GearGained(who, (self.item,), self.why))


class LoseGear(Request, frozen=True, tag="pendragon.lose-gear"):
    item: str
    why: str = ""

    def perform(self, play: Play) -> None:
        _holding(play, self.subject, self.item)
        play.record(goods.GearLost(self.subject, (self.item,), self.why))
