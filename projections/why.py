"""Every change to a subject's facts, traced to its roll, table row and decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from rollbook.domain.events import DiceRolled, Event, RowFound
from rollbook.domain.script import Decision
from rollbook.domain.state import State, SubjectId
from rollbook.journal.records import Entry
from rollbook.projections.telling import Teller, amendment_words, die_words
from rollbook.projections.view import Fact, View

_DECIDED = {"player": "chosen", "preference": "a standing answer", "default": "the default"}


class Step(Struct, frozen=True):
    entry: Entry
    event: Event
    fact: str
    before: Fact | None
    after: Fact | None

    @property
    def decision(self) -> Decision | None:
        cause = self.event.cause
        return self.entry.decisions[cause] if isinstance(cause, int) else None

    @property
    def rolls(self) -> list[DiceRolled]:
        """The roll that caused it or, behind a decision, the rolls that set its terms."""
        rolls = [it for it in self.entry.events if isinstance(it, DiceRolled)]
        if self.decision is None:
            return [roll for roll in rolls if roll.key == self.event.cause]
        earlier = self.entry.events[: self.entry.events.index(self.event)]
        last = next((it for it in reversed(earlier) if it.cause != self.event.cause), None)
        return [last] if isinstance(last, DiceRolled) else []

    @property
    def rows(self) -> list[RowFound]:
        keys = [roll.key for roll in self.rolls]
        return [it for it in self.entry.events if isinstance(it, RowFound) and it.cause in keys]


def steps(history: Iterable[Entry], view: View, game: str, who: SubjectId) -> Iterator[Step]:
    """Watching the facts while folding means that no kind of event can be overlooked."""
    state: State = State()
    known: Mapping[str, Fact] = {}
    for entry in history:
        watched = entry.procedure.startswith(game)
        for event in entry.events:
            event.apply(state)
            if not watched or isinstance(event, DiceRolled | RowFound):
                continue
            if not (known or who in state.cast or who in view.places(state)):
                continue
            if (facts := view.facts(state, who)) != known:
                for fact in {**known, **facts}:
                    if known.get(fact, "") != facts.get(fact, ""):
                        yield Step(entry, event, fact, known.get(fact), facts.get(fact))
                known = facts


def reasons(step: Step, teller: Teller) -> Sequence[str]:
    entry, view = step.entry, teller.views.of_entry(step.entry)
    words = [view.heading(entry, teller.names).margin.lower()]
    for roll in step.rolls:
        words.append(f"{view.roll_label(roll, teller.names)} {die_words(roll)}".strip())
        words += map(amendment_words, roll.amendments)
    words += (f"{row.table}: {teller.phrase(row)}" for row in step.rows)
    if decision := step.decision:
        words.append(f"{decision.key}={decision.answer} ({_DECIDED[decision.by]})")
    if phrase := teller.phrase(step.event):
        others = step.event.subject not in ("", entry.subject) and entry.subject
        words.append(f"{teller.names(step.event.subject)} {phrase}" if others else phrase)
    return [it for it in words if it]
