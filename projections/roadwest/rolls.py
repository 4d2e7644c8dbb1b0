"""When each roll of an expedition fell, and which were rerolled or overridden."""

from collections.abc import Iterable, Iterator

from rollbook.domain.events import DiceRolled, Event
from rollbook.domain.roadwest.trail_events import ExpeditionEnded, WatchBegun
from rollbook.journal.records import Entry
from rollbook.projections.telling import amendment_words
from rollbook.projections.view import Names


def timed(entries: Iterable[Entry]) -> Iterator[tuple[str, Entry, Event]]:
    """Each event, with when it happened."""
    when = "before the first watch"
    for entry in entries:
        if any(isinstance(event, ExpeditionEnded) for event in entry.events):
            when = "at the end"
        for event in entry.events:
            if isinstance(event, WatchBegun):
                when = f"day {event.day}, watch {event.watch}"
            yield when, entry, event


def roll_words(roll: DiceRolled) -> str:
    return f"{roll.purpose.rpartition(': ')[2]} {roll.total}"


def amendments(entries: Iterable[Entry], names: Names) -> Iterator[str]:
    for when, _, event in timed(entries):
        if isinstance(event, DiceRolled):
            whose = f"{names(event.subject)}'s " if event.subject else ""
            for it in event.amendments:
                yield f"{whose}{roll_words(event)} ({when}) was {amendment_words(it)}"
