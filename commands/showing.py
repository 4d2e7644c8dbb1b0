"""Where things stand: the status, sheets and the log."""

from collections import deque
from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup, terminal
from rollbook.commands.declare import READING, For, command
from rollbook.commands.desk import Desk
from rollbook.commands.games import RULES, VIEWS
from rollbook.commands.table_top import pending_json
from rollbook.domain.events import tag_of
from rollbook.domain.names import find
from rollbook.domain.refusal import Refusal
from rollbook.journal.notes import Note, story
from rollbook.journal.records import Entry
from rollbook.projections.overview import overview_json, whereabouts

FIRST_STEPS = """Nobody is here yet. Start with one of:
  rollbook knight add NAME       Pendragon
  rollbook hero add NAME         Road West
  rollbook warband new WIZARD    Frostgrave
  rollbook character add NAME    any other game"""


@command(READING, "status")
def status(desk: Desk) -> None:
    """Say where things stand, and what is waiting."""
    try:
        desk.path  # noqa: B018
    except lookup.NoCampaign as none:
        if desk.options.json:
            raise
        desk.say(f"{none} For every command: rollbook --help")
        return
    _say_status(desk)
    pending = desk.branch.pending if desk.options.at is None else ()
    desk.say_waiting(pending)
    if pending:
        desk.say("Go on with: rollbook resume")
    desk.give(
        lambda: {
            "year": desk.state.year,
            "branch": desk.branch.name,
            "entry": desk.head,
            "pending": pending_json(pending, desk.state),
        }
    )


def _say_status(desk: Desk) -> None:
    desk.say(whereabouts(desk.state, desk.branch.name), bold=True)
    lines = [line for view in VIEWS for line in view.status(desk.state)]
    for line in lines or FIRST_STEPS.splitlines():
        desk.say(line)


@command(READING, "show Rodric --at 512")
def show(desk: Desk, name: Annotated[list[str] | None, Argument(metavar="[NAME]")] = None) -> None:
    """Show a character's sheet, or the whole campaign."""
    state = desk.state
    if not name:
        if not desk.options.json:
            _say_status(desk)
        desk.give(lambda: overview_json(state, VIEWS))
        return
    who = desk.find(" ".join(name))
    desk.say_sheet(who)
    desk.give(lambda: VIEWS[state.cast[who].game].sheet_json(state, who))


@command(READING, "log --year 512 --for Rodric")
def log(
    desk: Desk,
    year: Annotated[int | None, Option(metavar="Y", help="Only this year.")] = None,
    name: For = None,
    kinds: Annotated[
        list[str] | None, Option("--type", metavar="TYPE", help="Only this type, as in --json.")
    ] = None,
    last: Annotated[
        int | None,
        Option("--last", "-n", metavar="N", min=1, max=10**9, help="Only the last N entries."),
    ] = None,
    secrets: Annotated[bool, Option("--secrets", help="Show secret notes too.")] = False,
    undone: Annotated[bool, Option("--undone", help="Show what was undone instead.")] = False,
    graph: Annotated[bool, Option("--graph", help="Draw the branches instead.")] = False,
) -> None:
    """Read the history, oldest first."""
    from rollbook.projections import branching
    from rollbook.projections.log import Filter, log_json, log_lines

    campaign, refs = desk.campaign, desk.campaign.refs
    if graph:
        desk.say_lines(branching.graph_lines(campaign, desk.branch))
        desk.give(lambda: branching.branches_json(campaign))
        return
    line = desk.line
    if year is not None:
        end = campaign.point(str(year), desk.head)
        # From the entry that turned the year, since the year's first notes hang on it.
        line = refs.line_to(end).after(campaign.end_of_year(year - 1, line) - 1)
    if last and not (name or kinds or undone) and last < len(line):
        line = line.after(line[len(line) - last - 1])
    items: Iterable[Entry | Note] = (
        branching.undone_entries(campaign, desk.branch)
        if undone
        else story(campaign, desk.branch, line)
    )
    who = desk.find(name) if name else None
    items = Filter(year, who, _event_types(kinds or ()), secrets).applied(items)
    if last:
        items = deque(items, maxlen=last)
    if desk.options.json:
        for row in log_json(items, desk.state.name_of):
            terminal.say_json(row, compact=True)
    else:
        tags = {entry: name for name, entry in refs.tags.items()}
        desk.say_lines(log_lines(items, desk.teller, tags))


def _event_types(typed: Iterable[str]) -> frozenset[str]:
    """`StatChecked` means that event in every game that has it."""
    tags = [*map(tag_of, RULES.event_types), tag_of(Note)]
    bare = {tag.rpartition(".")[2] for tag in tags}
    found: set[str] = set()
    for kind in typed:
        try:
            name = find(kind, tags if "." in kind else bare, "type of event")
        except Refusal as refusal:
            raise Refusal(f"{refusal} `rollbook log --json` shows each event's type.") from None
        found.update(tag for tag in tags if name in (tag, tag.rpartition(".")[2]))
    return frozenset(found)
