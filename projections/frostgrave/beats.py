"""The battle report: a chapter a game, told in whole sentences."""

from rollbook.domain.events import Event
from rollbook.domain.frostgrave import battle_events as battle
from rollbook.domain.frostgrave import fight_events as fight
from rollbook.domain.frostgrave import warband_events as band
from rollbook.domain.frostgrave.state import Condition, Loot
from rollbook.domain.names import counted
from rollbook.projections.frostgrave.words import (
    FATES,
    Gold,
    a,
    creatures_words,
    item_words,
    loot_words,
)
from rollbook.projections.view import Beat, Names, Weight

GREAT_FIND = 100
"""Gold from which a treasure turns the story. So does any grimoire."""

_AFFLICTIONS: dict[Condition, str] = {
    "monster bait": "was cursed to draw every monster",
    "possessed": "was possessed, and turned on the warband",
    "arms swapped": "came away with left and right arms swapped",
    "unnerved": "heard voices, and was unnerved",
    "hallucinating": "began to see things",
}


def beat(event: Event, names: Names) -> Beat | None:
    if isinstance(event, battle.GameStarted):
        title = f": {event.title}" if event.title else ""
        return Beat(f"Game {event.number}{title}", Weight.CHAPTER)
    if told := _turning_point(event, names):
        return Beat(told, Weight.TURNING_POINT)
    told = _on_the_table(event, names) or _in_town(event, names)
    return Beat(told) if told else None


def _the(piece: str) -> str:
    """`the well`, but `Landmark`, `tower 2` and `the old mill` as they are."""
    words = piece.split()
    is_bare = piece.islower() and words[0] not in ("the", "a", "an") and words[-1].isalpha()
    return f"the {piece}" if is_bare and len(words[-1]) > 1 else piece


def _find(found: battle.TreasureFound, names: Names) -> str:
    where = f" searched {_the(found.piece)} and" if found.piece else ""
    return f"{names(found.subject)}{where} found {loot_words(found.loot)}."


def _is_great(loot: Loot) -> bool:
    return loot.gold >= GREAT_FIND or any(item.kind == "grimoire" for item in loot.items)


def _turning_point(event: Event, names: Names) -> str | None:
    name = names(event.subject)
    match event:
        case band.FigureDeparted(fate="deserted", loot=Loot() as loot):
            return f"{name} deserted with {loot_words(loot)}."
        case band.FigureDeparted(fate="died"):
            return f"{name} never got up again."
        case band.FigureDeparted(fate="slain"):
            return f"{name} was cut down by the wizard while running away."
        case battle.TreasureFound(loot=loot) if _is_great(loot):
            return _find(event, names)
    return None


def _on_the_table(event: Event, names: Names) -> str | None:
    name = names(event.subject)
    match event:
        case battle.TreasureFound():
            return _find(event, names)
        case battle.TreasureSecured(finder=finder, recovered=True):
            return f"The warband took its treasure back from {names(finder)}."
        case battle.TrapSprung(piece=piece):
            return f"{name} searched {_the(piece)} and sprang a trap."
        case battle.TrapOverridden(why=why):
            return f"The trap was overridden: {why}"
        case battle.ClueFound(piece=piece):
            return f"{name} found a clue that pointed to {_the(piece)}."
        case battle.PieceBarred(piece=piece):
            return f"After a premonition, no soldier would go near {_the(piece)}."
        case battle.CreaturesPlaced(friendly=True):
            return f"{name} met a friendly stray."
        case battle.CreaturesPlaced(kind=kind, creatures=creatures):
            return f"{creatures_words(kind, len(creatures)).capitalize()} appeared."
        case fight.CreatureKilled(kind=kind, by=by):
            return f"{names(by) if by else 'The warband'} killed {creatures_words(kind, 1)}."
        case fight.FigureFell(by=by):
            return f"{name} was struck down{f' by {names(by)}' if by else ''}."
        case battle.SoldierRan(deserting=deserting):
            return f"{name} {'ran off with it' if deserting else 'took fright and ran'}."
        case battle.RunawayAttacked(runaway=runaway):
            return f"{name} turned on {names(runaway)}, and the soldiers saw it."
        case fight.ConditionGained(ailment=ailment):
            return f"{name} {_AFFLICTIONS[ailment.condition]}."
        case fight.FogRose():
            return f"Fog closed around {name}."
        case band.LoyaltyChanged(reason="trap"):
            return f"A ghost gave {name} ideas about wages."
        case band.SpellCast(spell=spell, worked=True):
            return f"{name} cast {spell}."
        case battle.GameEnded(turns=turns, gold=gold):
            return f"The game lasted {counted(turns, 'turn')}, and left {Gold(gold)} in the chest."
    return None


def _in_town(event: Event, names: Names) -> str | None:
    name = names(event.subject)
    match event:
        case band.WarbandFounded(school=school):
            return f"{name}, {a(school)}, came to the frozen city."
        case band.SoldierJoined(soldier_type=kind):
            return f"{name}, {a(kind.lower())}, joined the warband."
        case band.FigureDeparted(fate=fate):
            return f"{name} {FATES[fate]}."
        case band.FigureLaidUp():
            return f"{name} was too badly hurt for the next game."
        case band.InjurySuffered():
            return f"{name} lived, but was maimed for life."
        case band.GoodsPurchased(amount=0, item=item) if event.cause is not None:
            return f"{name} gained {item_words(item)}."
        case band.GoodsSold(amount=0, item=item) if event.cause is not None:
            return f"{name} lost {item_words(item)}."
        case band.GoodsSold(item=item, amount=amount):
            return f"{name} sold {item_words(item)} for {Gold(amount)}."
        case band.GoodsPurchased(item=item):
            return f"{name} bought {item_words(item)}."
        case band.ItemLost(item=item):
            return f"{name} lost {item_words(item)}."
        case band.ExperienceGained(gained=gained) if gained:
            return f"{name} earned {gained:,} XP."
        case band.StatRaised(stat=stat, value=value):
            return f"{name}'s {stat} rose to {value}."
        case band.SpellEased(spell=spell):
            return f"{name} grew surer of {spell}."
        case band.SpellLearned(spell=spell):
            return f"{name} learned {spell}."
    return None
