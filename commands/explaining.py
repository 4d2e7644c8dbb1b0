"""Why a value is what it is, and how two histories differ."""

from typing import Annotated

from typer import Argument

from rollbook.commands import lookup
from rollbook.commands.declare import MOVING, READING, Who, command
from rollbook.commands.desk import Desk
from rollbook.commands.games import VIEWS
from rollbook.domain.names import best_matches, find, plain
from rollbook.domain.state import State
from rollbook.journal.refs import is_year_or_entry
from rollbook.projections import why as tracing
from rollbook.projections.diff import change_lines, change_words, changes, parting, shown
from rollbook.projections.layout import columns
from rollbook.projections.log import event_json
from rollbook.projections.view import bare

WORDS_FOR_THE_PURSE = ("money", "pence", "gold", "copper", "coin", "coins", "treasury")


@command(READING, "why Rodric Sword")
def why(
    desk: Desk,
    name: Who,
    stat: Annotated[
        list[str] | None, Argument(metavar="[STAT]", help="Also purse or loyalty. Default: all.")
    ] = None,
) -> None:
    """Trace a value to every roll and decision behind it.

    NAME can be a hex too.
    """
    state = desk.state
    places = {
        who: (it, game) for game in VIEWS.games for who, it in VIEWS[game].places(state).items()
    }
    who = lookup.subject(state, name, places={who: it for who, (it, _) in places.items()})
    called, game = places.get(who) or (state.name_of(who), state.cast[who].game)
    steps = list(tracing.steps(desk.history(), VIEWS[game], game, who))
    now = VIEWS[game].facts(state, who)
    fact = _fact_meant(" ".join(stat), [*now, *(it.fact for it in steps)]) if stat else None
    if fact:
        # "Earned glory" is part of why Glory is what it is.
        steps = [it for it in steps if it.fact == fact or it.fact.endswith(f" {fact.lower()}")]
    desk.say(f"{called}: {fact} is {shown(now.get(fact))}" if fact else called, bold=True)
    rows = []
    for step in steps:
        label = "" if step.fact == fact else step.fact
        if step.before is None:
            change = f"{label} {shown(step.after)}"
        else:
            change = change_words(label, step.before, step.after)
        reasons = "; ".join(tracing.reasons(step, desk.teller))
        rows.append((str(step.entry.year), f"e{step.entry.number}", f"{change.strip()}  {reasons}"))
    desk.say_lines(columns(rows, desk.width, "  "))
    desk.give(
        lambda: {
            "name": called,
            "stat": fact,
            "value": bare(now.get(fact or "")),
            "changes": [_step_json(desk, step) for step in steps],
        }
    )


def _fact_meant(typed: str, facts: list[str]) -> str:
    known = dict.fromkeys(facts)
    exact = [it for it in best_matches(typed, known) if plain(it) == plain(typed)]
    if not exact and plain(typed) in WORDS_FOR_THE_PURSE and "Purse" in known:
        return "Purse"
    return find(typed, known, "value on that sheet")


def _step_json(desk: Desk, step: tracing.Step) -> dict[str, object]:
    names = desk.state.name_of
    return {
        "entry": step.entry.number,
        "year": step.entry.year,
        "stat": step.fact,
        "before": bare(step.before),
        "after": bare(step.after),
        "event": event_json(step.event, step.entry, names),
        "rolls": [event_json(roll, step.entry, names) for roll in step.rolls],
        "rows": [event_json(row, step.entry, names) for row in step.rows],
        "decision": step.decision and {"key": step.decision.key, "answer": step.decision.answer},
    }


@command(MOVING, "diff main rich@520")
def diff(
    desk: Desk,
    one: Annotated[str, Argument(metavar="A", help="A branch, year, entry, tag or BRANCH@WHEN.")],
    other: Annotated[str | None, Argument(metavar="[B]", help="Default: here and now.")] = None,
) -> None:
    """Compare two branches or times."""
    heads = _point(desk, one), _point(desk, other) if other else desk.head
    comparison = compare(desk, heads, (one, other or desk.branch.name))
    desk.give(lambda: comparison)


def _point(desk: Desk, typed: str) -> int:
    campaign, refs = desk.campaign, desk.campaign.refs
    name, at, when = typed.partition("@")
    if at:
        return campaign.point(when, (refs.branch_named(name) if name else desk.branch).head)
    if is_year_or_entry(typed):
        return campaign.point(typed, desk.branch.head)
    named = {**refs.tags, **{branch.name: branch.head for branch in refs.branches.values()}}
    return named[find(typed, named, "branch or tag")]


def compare(desk: Desk, heads: tuple[int, int], labels: tuple[str, str]) -> dict[str, object]:
    """Say how two points differ and where they parted, and give the same for scripts."""
    before, after = map(desk.campaign.state_at, heads)
    found = changes(before, after, VIEWS)
    shared, first = parting(desk.campaign, *heads)
    desk.say("{} -> {}".format(*labels), bold=True)
    if shared.number in heads:
        desk.say(f"They share everything up to e{shared.number} ({shared.year}).")
    else:
        desk.say(f"They part after e{shared.number} ({shared.year}).")
        if first:
            names = State(cast=before.cast | after.cast).name_of
            what = str(VIEWS.of_entry(first).heading(first, names)) or first.procedure
            desk.say(f"Play first differs at e{first.number}: {what}.")
    if before.seed != after.seed:
        desk.say("Their dice have different seeds.")
    same = "No differences" + " in how things stand" * bool(first) + "."
    sides = (f"Only in {labels[0]}", f"Only in {labels[1]}")
    desk.say_lines(change_lines(found, sides, desk.width) if found else [same])
    return {
        "identical": not found,
        "parted": {"entry": shared.number, "year": shared.year},
        "first_difference": first and {"entry": first.number, "year": first.year},
        "differences": [change.as_json() for change in found],
    }
