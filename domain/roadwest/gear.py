"""What a hero carries: using it, giving it away, and leaving it to a friend."""

from typing import Annotated

from msgspec import Meta

from rollbook.domain.kit import trade
from rollbook.domain.names import plain
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest import hero_events as events
from rollbook.domain.roadwest.bestiary import HIGHEST, damage_dice
from rollbook.domain.roadwest.hints import Advice
from rollbook.domain.roadwest.party import hero_of, living_hero
from rollbook.domain.roadwest.purse import PURSE
from rollbook.domain.roadwest.state import Equipment, Hero, Slot
from rollbook.domain.state import SubjectId

HOUSE_GEAR = (
    *(Equipment(it, "melee", "1d4") for it in ("dagger", "knife")),
    *(Equipment(it, "melee", "1d6") for it in ("club", "staff", "hatchet", "shortsword")),
    *(Equipment(it, "melee", "1d8") for it in ("sword", "longsword", "axe", "mace", "spear")),
    *(Equipment(it, "melee", "2d6") for it in ("greatsword", "greataxe")),
    Equipment("sling", "ranged", "1d4"),
    *(Equipment(it, "ranged", "1d8") for it in ("bow", "shortbow", "longbow")),
    Equipment("crossbow", "ranged", "1d10"),
    *(Equipment(it, "shield", armour=1) for it in ("shield", "buckler")),
    Equipment("leather armour", "armour", armour=1),
    Equipment("leather armor", "armour", armour=1),
    *(Equipment(it, "armour", armour=3) for it in ("mail", "chainmail", "chain shirt")),
    *(Equipment(it, "armour", armour=5) for it in ("plate armour", "plate armor", "plate")),
)
"""House values, by how an item's name ends."""


def _house_values(item: str) -> Equipment | None:
    name = f" {plain(item).partition(' of ')[0]}"
    return next((it for it in HOUSE_GEAR if name.endswith(f" {it.item}")), None)


def weapon_of(hero: Hero, slot: Slot) -> str:
    """The one that is equipped, else the first that is carried. Empty if there is none."""
    if slot in hero.equipped:
        return hero.equipped[slot].item
    return next((it for it in hero.gear if (like := _house_values(it)) and like.slot == slot), "")


class Equip(Request, frozen=True, tag="roadwest.equip"):
    item: str
    damage: str = ""
    armour: Annotated[int, Meta(ge=0, le=HIGHEST)] | None = None
    ranged: bool = False

    def perform(self, play: Play) -> None:
        PURSE.must_hold(play.state, self.subject, self.item)
        is_house = not self.damage and self.armour is None
        play.record(events.GearEquipped(self.subject, self._equipment(), is_house))

    def _equipment(self) -> Equipment:
        like = _house_values(self.item)
        usual = like.slot if like else None
        if self.armour is not None:
            if self.damage or self.ranged:
                raise Refusal(f"{self.item} is a weapon or it is armour, and cannot be both.")
            return Equipment(
                self.item, "shield" if usual == "shield" else "armour", "", self.armour
            )
        if damage := damage_dice(self.damage) if self.damage else like and like.damage:
            is_ranged = self.ranged or usual == "ranged"
            return Equipment(self.item, "ranged" if is_ranged else "melee", damage)
        if like is None or self.ranged:
            raise Refusal(f"{self.item} has no house value.", Advice.SAYING_WHAT_GEAR_DOES)
        return Equipment(self.item, like.slot, "", like.armour)


class PutAway(Request, frozen=True, tag="roadwest.put-away"):
    item: str

    def perform(self, play: Play) -> None:
        if all(it.item != self.item for it in living_hero(play, self.subject).equipped.values()):
            raise Refusal(f"{play.state.name_of(self.subject)} has not equipped {self.item}.")
        play.record(events.GearPutAway(self.subject, self.item))


class Give(trade.Give, frozen=True, tag="roadwest.give"):
    purse = PURSE

    def hand_over(self, play: Play, giver: SubjectId, taker: SubjectId) -> None:
        play.record(events.GearGiven(giver, taker, self.item, self.why))


class Inherit(Request, frozen=True, tag="roadwest.inherit"):
    friend: SubjectId
    items: tuple[str, ...] = ()
    """With none named: all the gear, and the purse."""

    def perform(self, play: Play) -> None:
        living_hero(play, heir := self.subject)
        dead, name = hero_of(play.state, self.friend), play.state.name_of(self.friend)
        if not dead.dead:
            raise Refusal(f"{name} is alive.", Advice.GIVING_GEAR)
        for item in self.items:
            if dead.gear.count(item) < self.items.count(item):
                raise Refusal(f"{name} left no {'other ' * (item in dead.gear)}{item}.")
        items, copper = self.items or tuple(dead.gear), 0 if self.items else dead.copper
        if not (items or copper):
            raise Refusal(f"{name} has nothing more to leave.")
        if items:
            play.record(events.GearInherited(heir, self.friend, items))
        if copper:
            play.record(
                events.CoinMoved(self.friend, -copper, f"left to {play.state.name_of(heir)}")
            )
            play.record(events.CoinMoved(heir, copper, f"inherited from {name}"))
