"""Proof that the history is what it says."""

from typing import Annotated

import typer
from msgspec.structs import asdict
from typer import Argument

from rollbook.api.games import RULES, VIEWS
from rollbook.commands.desk import Desk
from rollbook.commands.framework import terminal
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import MOVING, READING
from rollbook.domain.events import DiceRolled, Event, tag_of
from rollbook.domain.names import counted, listed
from rollbook.journal import replay as replaying
from rollbook.journal import verify as verifying
from rollbook.journal.replay import Difference
from rollbook.projections.log import event_json
from rollbook.projections.telling import die_words
from rollbook.projections.view import Names

MOST_DIFFERENCES_SHOWN = 5


@command(READING, "replay 512")
def replay(desk: Desk, year: Annotated[int | None, Argument(metavar="[YEAR]")] = None) -> None:
    """Play the history again from its seed, and compare.

    With no year, replays the whole branch.
    """
    desk.forgiving = True
    campaign, head, after = desk.campaign, desk.head, 0
    if year is not None:
        head, after = campaign.point(str(year), head), campaign.end_of_year(year - 1, desk.line)
    result = replaying.replay(campaign, head, after)
    names = result.state.name_of
    scope = f"the year {year}" if year else f"branch {desk.branch.name}"
    size = f"{counted(result.events, 'event')} in {counted(result.entries, 'entry', 'entries')}"
    if result.identical:
        desk.say(f"Replayed {scope} from its seed: {size}, all identical.")
    elif result.differing:
        differing = counted(result.differing, "entry differs", "entries differ")
        desk.say(f"Replayed {scope}: {size}. {differing}.")
    for difference in result.differences[:MOST_DIFFERENCES_SHOWN]:
        _say_difference(desk, difference, names)
    if result.changed_rules:
        desk.say(
            f"The rules have changed since this was played: {listed(sorted(result.changed_rules))}."
        )
        if not result.faulty:
            desk.say("What was recorded stands: it rebuilds, and its dice and hashes are sound.")
    if result.damage:
        terminal.warn(result.damage)

    def as_json(event: Event | None, difference: Difference) -> object:
        return event and event_json(event, difference.entry, names)

    desk.give(
        lambda: {
            "identical": result.identical,
            "events": result.events,
            "differences": [
                {
                    "entry": it.entry.number,
                    "year": it.entry.year,
                    "event": it.index + 1,
                    "recorded": as_json(it.recorded, it),
                    "replayed": as_json(it.replayed, it),
                    "refusal": it.refusal or None,
                    "rules_changed": it.todays_version is not None,
                }
                for it in result.differences
            ],
            "changed_rules": sorted(result.changed_rules),
            "damage": result.damage or None,
        }
    )
    if result.faulty:
        raise typer.Exit(1)


def _say_difference(desk: Desk, difference: Difference, names: Names) -> None:
    def words(event: Event | None) -> str:
        if event is None:
            return "nothing"
        if isinstance(event, DiceRolled):
            return (
                f"{tag_of(event)}, {event.purpose}, {die_words(event)}, faces {list(event.faces)}"
            )
        return f"{tag_of(event)}, {VIEWS.of_event(event).phrase(event, names) or 'no more to say'}"

    entry = difference.entry
    whose = f", {names(entry.subject)}" if entry.subject else ""
    desk.say(
        f"e{entry.number} ({entry.year}{whose}) first differs at its event {difference.index + 1}:"
    )
    desk.say(f"  recorded  {words(difference.recorded)}")
    desk.say(f"  today     {difference.refusal or words(difference.replayed)}")


@command(MOVING, "verify")
def verify(desk: Desk) -> None:
    """Check every hash and every seeded die, on all branches."""
    verdict = verifying.verify(desk.path, RULES, terminal.PROGRESS)
    first_bad = verdict.entries + 1 if verdict.damage else None
    desk.give(
        lambda: {
            **asdict(verdict),
            "ok": not verdict.damage,
            "damage": verdict.damage or None,
            "first_bad_entry": first_bad,
        }
    )
    sound = counted(verdict.entries, "entry", "entries")
    if verdict.damage:
        terminal.warn(
            f"Damaged at entry e{first_bad}: {verdict.damage}. Before that, {sound} checked out. "
            "Save all that can be read with: rollbook salvage NEW-FILE"
        )
        raise typer.Exit(1)
    desk.say(
        f"All sound: {sound}, {counted(verdict.events, 'event')}, "
        f"{counted(verdict.dice, 'seeded die', 'seeded dice')}, and one unbroken chain."
    )
