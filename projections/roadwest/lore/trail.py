"""What the party finds and meets."""

from collections.abc import Iterator

from rollbook.domain.events import Event
from rollbook.domain.roadwest import trail_events as trail
from rollbook.domain.roadwest.state import Encounter, Find, RoadWest
from rollbook.domain.state import NOBODY
from rollbook.projections.roadwest import nouns
from rollbook.projections.story.facts import Fact, Kind, Noun, Person
from rollbook.projections.story.lore import Step

HOUSE_NUMBER = "the number of goblins"

LOST_THE_WAY = Kind("{who} got lost")
FOUND_THE_WAY = Kind("{who} found the way again")
FOUND = Kind(
    "[on day {amount}, ]{who} found {what} in {where}[, home to {using}]", gathers=("what",)
)
MET = {
    "avoid": Kind(
        "[{where}, ]{who} kept clear of {what}",
        "[{where}, ]{who} gave a wide berth to {what}",
        "[{where}, ]{who} avoided {what}",
    ),
    "talk": Kind("[{where}, ]{who} talked with {what}", "[{where}, ]{who} parleyed with {what}"),
    "flee": Kind("[{where}, ]{who} fled from {what}", "[{where}, ]{who} ran from {what}"),
    "fight": Kind("[{where}, ]{who} took on {what}", "[{where}, ]{who} chose to fight {what}"),
}
SURPRISED = Kind("[{where}, ]{who} {who:was|were} surprised by {what}, and {using}")
_ANSWERS = {"avoid": "got clear", "talk": "parleyed", "flee": "ran", "fight": "fought back"}
STOLE_A_MARCH = Kind("{who} spotted {what} in time to strike first")
CARRIED_OFF = Kind("{who} woke a hex away, in {where}")
ENDED = Kind("the expedition ended in {where}[, on day {amount}]")


def party(step: Step) -> Person:
    """Whoever is alone goes by name."""
    game = step.state.of(RoadWest)
    members = game.expedition.party if game.expedition else ()
    living = [who for who in members if not game.heroes[who].dead]
    return step.person(living[0]) if len(living) == 1 else Person(NOBODY, "the party")


def facts(event: Event, step: Step) -> Iterator[Fact]:
    match event:
        case trail.PartyLost():
            yield LOST_THE_WAY(party(step))
        case trail.BearingsFound():
            yield FOUND_THE_WAY(party(step))
        case trail.PartyCarriedOff(to=to):
            yield CARRIED_OFF(party(step), where=to, house="where a beaten party wakes")
        case trail.FindMade():
            yield _found(event, step)
        case trail.CreaturesMet():
            yield _met(event, step)
        case trail.ExpeditionEnded(_, _, hex, days):
            yield ENDED(where=hex, amount=days)


def _found(event: trail.FindMade, step: Step) -> Fact:
    """The day is told with its first find."""
    it, earlier = event.find, step.state.of(RoadWest).under_way.finds
    is_first = step.first(trail.FindMade) is event and not (earlier and earlier[-1].day == it.day)
    return FOUND(
        step.person(event.subject),
        what=nouns.discovery(it.text),
        where=it.hex,
        amount=it.day if is_first else None,
        using=_inhabitants(it, step),
    )


def _inhabitants(find: Find, step: Step) -> Noun | str:
    if met := _met_at(find, step):
        return nouns.band(met)
    return find.inhabitants and nouns.dwellers(find.inhabitants)


def _met_at(find: Find, step: Step) -> Encounter | None:
    """A watch meets its sites' inhabitants in the order of its finds, ahead of anything else."""
    sites = (it.find for it in step.each(trail.FindMade) if it.find.inhabitants)
    pairs = zip(sites, (it.encounter for it in step.each(trail.CreaturesMet)), strict=False)
    return next((it for site, it in pairs if site is find and it.title == find.inhabitants), None)


def _met(event: trail.CreaturesMet, step: Step) -> Fact:
    it, watch = event.encounter, step.first(trail.WatchBegun)
    finds = (made.find for made in step.each(trail.FindMade))
    are_told = [find.inhabitants for find in finds if _met_at(find, step) is it]
    foes = nouns.the_creatures(it.creature, it.number) if are_told else nouns.band(it)
    kind, answer = MET[it.response], ""
    if it.surprised == "party":
        kind, answer = SURPRISED, _ANSWERS[it.response]
    elif it.surprised and it.response == "fight":
        kind = STOLE_A_MARCH
    is_first = event is step.first(trail.CreaturesMet)
    where = "in camp" if is_first and watch and watch.activity == "rest" else ""
    house = HOUSE_NUMBER * event.house_number
    return kind(party(step), what=foes, using=answer, where=where, house=house)
