"""What the charts' creatures and finds, and a sheet's gear, are called in a sentence."""

import re

from rollbook.domain.roadwest.stand_ins import BUILDS
from rollbook.domain.roadwest.state import Encounter
from rollbook.projections.story import english
from rollbook.projections.story.facts import Noun

_GOBLINS = re.compile(
    r"Goblin (Outcast|Scout|Gatherer|Warband|Merchant)(?:s| Party)?(?: \((.+)\))?"
)
_PLACES = {
    *english.words("cliff river chasm creek path marker road graveyard statue dungeon"),
    *(f"ruined {it}" for it in ("tower", "building", "fortress")),
}
_STUFF = {
    **{it: it for it in english.words("wood coal iron tritium amarnium gold")},
    **{it: it for it in ("alchemical herbs", "difficult terrain")},
    "hunting": "good hunting",
    "standard terrain": "ordinary country",
}


def species(creature: str) -> str:
    """`giant rattlesnake` for `Rattlesnake, Giant`. A player's own keeps its capitals."""
    plain = creature.removeprefix("Dire ")
    if plain not in BUILDS:
        return creature
    return " ".join((*["dire"] * (plain != creature), *reversed(plain.lower().split(", "))))


def creatures(creature: str, number: int = 1) -> Noun:
    return Noun(english.with_article(species(creature)), number)


def the_creatures(creature: str, number: int) -> str:
    return f"the {species(creature) if number == 1 else english.plural(species(creature))}"


def band(it: Encounter) -> Noun | str:
    """As they are first seen: `four goblin gatherers of the Tinyfoot clan`."""
    if not (goblins := _GOBLINS.fullmatch(it.title)):
        return creatures(it.title, it.number)
    if goblins[1] == "Warband":
        strength = english.quantity(Noun("goblin", it.number))
        return f"a warband of {strength}{_clan(goblins, 'from')}"
    return Noun(f"goblin {goblins[1].lower()}{_clan(goblins)}", it.number)


def dwellers(title: str) -> str:
    """With no number, which the canon does not keep."""
    if not (goblins := _GOBLINS.fullmatch(title)):
        return english.plural(species(title))
    noun = f"goblin {goblins[1].lower()}{_clan(goblins)}"
    return f"a {noun}" if goblins[1] in ("Warband", "Merchant") else english.plural(noun)


def _clan(goblins: re.Match[str], link: str = "of") -> str:
    return f" {link} the {goblins[2].removesuffix(' Clan')} clan" if goblins[2] else ""


def discovery(text: str) -> Noun | str:
    """A row of the player's own chart stays as it was written."""
    return Noun(text.lower()) if text.lower() in _PLACES else _STUFF.get(text.lower(), text)


def the_discovery(text: str) -> str:
    it = discovery(text)
    return english.definite(it.word if isinstance(it, Noun) else it)


def gear(item: str, *, common: bool = False) -> Noun:
    """A sheet's capital goes, unless the thing may have a name of its own."""
    is_described = " " in item and item == item.capitalize()
    is_common = common or is_described or english.indefinite(item) != item
    return Noun(item.lower() if is_common and item.replace(" ", "").isalpha() else item)


def worded(term: Noun | str) -> str:
    return english.quantity(term) if isinstance(term, Noun) else term
