"""Finding the roll that a player means, and saying what a rewritten history left behind."""

from collections.abc import Iterable, Iterator, Sequence

from rollbook.commands.desk import Desk
from rollbook.domain.dice.hand import Hand
from rollbook.domain.events import Amendment, DiceRolled, ReasonGiven
from rollbook.domain.names import best_matches, counted
from rollbook.domain.script import Throw
from rollbook.journal.records import Entry
from rollbook.journal.retrace import Lapse
from rollbook.projections.layout import hanging


def rolls_of(entries: Iterable[Entry]) -> Iterator[tuple[Entry, DiceRolled]]:
    return ((entry, it) for entry in entries for it in entry.events if isinstance(it, DiceRolled))


def roll_words(desk: Desk, entry: Entry, roll: DiceRolled) -> str:
    """The roll as it was told."""
    row = next(row for row in desk.teller.rows(entry) if row.roll is roll)
    return f"{desk.teller.names(entry.subject)} {row}".strip()


def fits(desk: Desk, entry: Entry, roll: DiceRolled, typed: str) -> bool:
    """By whose it was, what it was for, or the reason that the player gave."""
    label = desk.teller.views.of_entry(entry).roll_label(roll, desk.teller.names)
    reasons = (it.why for it in entry.events if isinstance(it, ReasonGiven))
    words = (*map(desk.teller.names, (entry.subject, roll.subject)), roll.purpose, label, *reasons)
    return bool(best_matches(typed, [" ".join(words)]))


def rerolled(roll: DiceRolled, reason: str, hand: Hand) -> Throw:
    """With as many of the hand's typed faces as it takes."""
    faces, _, typed = hand.throw(roll.dice, roll.key, b"")
    amendments = (*roll.amendments, Amendment(reason, roll.total))
    return Throw(roll.key, roll.dice, faces[:typed], amendments)


def say_lapses(desk: Desk, lapses: Sequence[Lapse]) -> list[dict[str, object]]:
    """Those with one reason are told together. Gives each one for scripts."""
    by_reason: dict[tuple[bool, str], list[Lapse]] = {}
    for lapse in lapses:
        by_reason.setdefault((lapse.skipped, lapse.reason), []).append(lapse)
    if lapses:
        desk.say("No longer applies:", bold=True)
    for (skipped, reason), entries in by_reason.items():
        first, last = entries[0], entries[-1]
        span = f"e{first.entry} ({first.year})"
        if len(entries) > 1:
            many = counted(len(entries), "entry", "entries")
            span = f"{many}, {span} to e{last.entry} ({last.year})"
        kinds = ", ".join(dict.fromkeys(it.procedure.rpartition(".")[2] for it in entries))
        outcome = "left out" if skipped else "played without it"
        desk.say_lines(hanging("  ", f"{span}, {kinds}, {outcome}: {reason}", desk.width, 2))
    return [
        {
            "entry": it.entry,
            "year": it.year,
            "reason": it.reason,
            "skipped": it.skipped,
        }
        for it in lapses
    ]
