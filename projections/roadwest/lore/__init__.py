"""The Wanderers' story."""

from collections.abc import Iterable, Iterator

from rollbook.domain.events import Event
from rollbook.domain.roadwest.trail_events import ExpeditionStarted
from rollbook.domain.state import SubjectId
from rollbook.projections.roadwest.lore import canon, fights, heroes, trail
from rollbook.projections.story.facts import Fact
from rollbook.projections.story.lore import Lore, Step


class RoadWestLore(Lore):
    def facts(self, event: Event, step: Step) -> Iterator[Fact]:
        for part in (trail, fights, heroes, canon):
            yield from part.facts(event, step)

    def party(self, event: Event) -> Iterable[SubjectId]:
        return event.party if isinstance(event, ExpeditionStarted) else ()
