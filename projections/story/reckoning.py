"""What a session did to each main character, in a line."""

from collections.abc import Callable, Iterator

from rollbook.domain.state import State, SubjectId
from rollbook.projections.story.english import short_name
from rollbook.projections.story.lore import Lore, Step, Tally
from rollbook.projections.view import Views


class Reckoning:
    def __init__(self, views: Views, lore: Callable[[str], Lore]) -> None:
        self._views = views
        self._lore = lore
        self._tallies: dict[SubjectId, Tally] = {}

    def count(self, step: Step) -> None:
        """What a newcomer brings along is no gain."""
        for event in step.entry.events:
            if (member := step.state.cast.get(event.subject)) and not member.minor:
                tally = self._tallies.get(event.subject) or Tally()
                self._tallies[event.subject] = tally
                self._lore(member.game).tally(event, step, tally)

    def close(self, state: State) -> Iterator[tuple[SubjectId, str]]:
        tallies, self._tallies = self._tallies, {}
        for who in sorted(tallies, key=lambda it: short_name(state.name_of(it))):
            game, tally = state.cast[who].game, tallies[who]
            gain, written = tally.money, self._views[game].money_of(state, who)
            money = f"{written(abs(gain))} {'richer' if gain > 0 else 'poorer'}"
            parts = self._lore(game).reckoning(state, who, tally, money if gain else "")
            if line := "; ".join(filter(None, (*parts, *_changes(tally), tally.fate))):
                yield who, f"{line}."


def _changes(tally: Tally) -> list[str]:
    moved = (it for it in tally.changes.items() if it[1])
    return [f"{name} {'up' if by > 0 else 'down'} {abs(by):,}" for name, by in moved]
