"""The Wanderers' story."""

from collections.abc import Iterable, Iterator

from rollbook.domain.events import Event
from rollbook.domain.roadwest.hero_events import HeroDied
from rollbook.domain.roadwest.state import RoadWest
from rollbook.domain.roadwest.trail_events import ExpeditionStarted
from rollbook.domain.state import State, SubjectId
from rollbook.projections.roadwest.lore import canon, fights, heroes, trail
from rollbook.projections.story.facts import Fact, Person
from rollbook.projections.story.lore import Lore, Step, Tally


class RoadWestLore(Lore):
    def facts(self, event: Event, step: Step) -> Iterator[Fact]:
        for part in (trail, fights, heroes, canon):
            yield from part.facts(event, step)

    def when(self, state: State) -> str:
        expedition = state.of(RoadWest).expedition
        return f"on day {expedition.day}" if expedition else ""

    def tally(self, event: Event, step: Step, tally: Tally) -> None:
        if isinstance(event, HeroDied):
            tally.fate = "dead"
        super().tally(event, step, tally)

    def person(self, state: State, who: SubjectId, name: str) -> Person:
        return Person(who, name, state.of(RoadWest).genders.get(who, ""))

    def party(self, event: Event) -> Iterable[SubjectId]:
        return event.party if isinstance(event, ExpeditionStarted) else ()
