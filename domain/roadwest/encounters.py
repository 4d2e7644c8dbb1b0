"""From a chain of chart rolls to the creatures met, and what the party does about them."""

from collections.abc import Iterator
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.play import Play
from rollbook.domain.questions import Number, OneOf
from rollbook.domain.roadwest.effects import IsCreature, IsDire, IsGoblinBand
from rollbook.domain.roadwest.party import leader
from rollbook.domain.roadwest.state import Encounter, Response, Side, with_number
from rollbook.domain.roadwest.trail_events import CreaturesMet
from rollbook.domain.state import NOBODY
from rollbook.domain.tables.chain import Visit

MOST_CREATURES = 50
UBER_CHART = "EC07"


class Sighting(Struct, frozen=True):
    title: str
    creature: str
    number: int
    uber: bool = False
    counted: bool = True
    """False for goblins, whose number is only the usual one."""


def sightings(visit: Visit) -> Iterator[Sighting]:
    row = visit.row
    if band := next(row.each(IsGoblinBand), None):
        clans = "".join(f" ({clan.row.text})" for clan in visit.onward)
        yield Sighting(row.text + clans, "Goblin", band.usual, counted=False)
    elif any(row.each(IsCreature)):
        number = visit.numbers[0].total if visit.numbers else 1
        yield Sighting(row.text, row.text, number, uber=visit.table == UBER_CHART)
    else:
        dire = "Dire " if any(row.each(IsDire)) else ""
        for seen in (it for onward in visit.onward for it in sightings(onward)):
            yield replace(seen, title=dire + seen.title, creature=dire + seen.creature)


def meet(play: Play, seen: Sighting, surprised: Side | None) -> None:
    who, number = leader(play.state), min(max(seen.number, 1), MOST_CREATURES)
    house_number = False
    if not seen.counted:
        prompt = f"{seen.title}: how many? The source does not say, so the default is a house one."
        number = play.choose(Number(who, "goblins", prompt, 1, MOST_CREATURES, number))
        house_number = play.decisions[-1].by == "default"
    surprise = ", and the party is surprised" if surprised == "party" else ""
    prompt = f"{with_number(seen.title, number)}{surprise}. What does the party do?"
    # House rule: a surprised party cannot avoid the creatures, and by default flees.
    barred = {"avoid": "A surprised party cannot avoid them (house)."} if surprise else {}
    options = [it for it in get_args(Response) if it not in barred]
    default = "flee" if surprise else "avoid"
    response = play.choose(OneOf(who, "encounter", prompt, options, default, barred))
    encounter = Encounter(seen.title, seen.creature, number, cast(Response, response), surprised)
    play.record(CreaturesMet(NOBODY, encounter, seen.uber, house_number, cause=play.last_choice))
