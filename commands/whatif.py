"""Another history on the same luck: one thing is changed, and all that followed is played again."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Option

from rollbook.commands import lookup, main
from rollbook.commands.declare import command
from rollbook.commands.desk import Desk, Options
from rollbook.commands.explaining import compare
from rollbook.commands.picking import fits, rerolled, rolls_of, say_lapses
from rollbook.commands.table_top import TableTop
from rollbook.domain.dice.hand import Hand, left_over, read_faces
from rollbook.domain.names import counted
from rollbook.domain.play import Policy
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import AdoptTables, Reseed
from rollbook.domain.script import Throw
from rollbook.domain.state import NOBODY
from rollbook.journal import moves
from rollbook.journal.command import Command
from rollbook.journal.lines import Line
from rollbook.journal.notes import carried_notes, notes_on
from rollbook.journal.records import Entry
from rollbook.journal.refs import is_year_or_entry
from rollbook.journal.retrace import Rewrite, SeenKeys


@command(
    ("file", "branch", "json", "dice", "auto", "choose"),
    "whatif rich --at 512 --choose standard=Rich",
)
def whatif(
    desk: Desk,
    name: Annotated[str, Argument(metavar="NAME", help="For the new branch.")],
    when: Annotated[
        str | None,
        Option("--at", metavar="WHEN", help="From this year or entry on, or after this tag."),
    ] = None,
    roll: Annotated[
        str | None,
        Option(metavar="WORDS", help="The roll that --dice changes. Default: the first."),
    ] = None,
    tables: Annotated[
        list[Path] | None, Option("--table", metavar="FILE", help="Play with this table.")
    ] = None,
    skip: Annotated[list[str] | None, Option(metavar="ENTRY", help="Leave this entry out.")] = None,
    lines: Annotated[
        list[str] | None, Option("--do", metavar="COMMAND", help="Give this command first.")
    ] = None,
    reseed: Annotated[str | None, Option(metavar="TEXT", help="Play it on other luck.")] = None,
) -> None:
    """Change a decision, die or table, and replay what followed.

    The result is a new branch. --choose applies wherever that decision comes up from then on.
    """
    campaign, source = desk.campaign, desk.branch
    skipped = {_entry_named(desk, typed) for typed in skip or ()}
    if when is None and not skipped:
        raise Refusal("Say where the change begins with --at, or what to leave out with --skip.")
    fork = _fork(desk, f"e{min(skipped)}" if when is None else when)
    later = desk.line.after(fork)
    if outside := [it for it in skipped if it not in later]:
        raise Refusal(f"e{outside[0]} is not among the entries that this what-if plays again.")
    given = lookup.given_answers(desk.state, desk.options.choose or ())
    created = moves.new_branch(campaign.refs, name, source, fork)
    seen = SeenKeys(it for it in campaign.entries(later) if it.number not in skipped)
    with TemporaryFile() as overflow:
        rewrite = Rewrite(campaign, created.branch, fork, seen, overflow)
        if reseed is not None:
            rewrite.do(Reseed(NOBODY, reseed))
        for path in tables or ():
            _adopt(desk, rewrite, path)
        for line in lines or ():
            _rehearse(desk, rewrite, line)
        rewrite.hand, rewrite.policy = Hand(), Policy(given, auto=True, lenient=True)
        changed = {throw.key: throw for throw in _changed_dice(desk, later, roll, skipped)}
        notes = notes_on(campaign, source)
        anchors = {it.anchor for it in notes}
        heads = rewrite.retrace(campaign.entries(later), changed, skipped, anchors)
        rewrite.commit([created], carried_notes(notes, created.branch, heads))
    desk.say(f"Played {counted(len(later), 'entry', 'entries')} again, as branch {created.name}.")
    for key in dict.fromkeys(key for _, key in given if key not in rewrite.asked):
        desk.say(f'The decision "{key}" never came up, so choosing it changed nothing.')
    lapses = say_lapses(desk, rewrite.lapses)
    for step in source.pending:
        desk.say(f"Still waiting on {source.name}, and not carried over: {step.question}")
    quoted = shlex.quote(created.name)
    desk.say(f"To play on: rollbook switch {quoted}. To make it main: rollbook promote {quoted}")
    comparison = compare(desk, (desk.head, rewrite.head), (source.name, created.name))
    desk.give(lambda: {"branch": created.name, "lapsed": lapses, **comparison})


def _fork(desk: Desk, when: str) -> int:
    """The last entry that is kept as it was. The campaign's first always is."""
    campaign, when = desk.campaign, when.strip()
    point = campaign.point(when, desk.head)
    if point not in desk.line:
        raise Refusal(f"{when} is not on branch {desk.branch.name}. Name its own with --branch.")
    if when.lstrip("-").isdecimal():
        return campaign.end_of_year(int(when) - 1, desk.line) or 1
    return (campaign.entry(point).parent or 1) if is_year_or_entry(when) else point


def _entry_named(desk: Desk, typed: str) -> int:
    return desk.campaign.point(f"e{typed.strip().lstrip('eE')}", desk.head)


def _changed_dice(desk: Desk, later: Line, words: str | None, skipped: set[int]) -> Iterator[Throw]:
    """Typed faces go to the roll named, and then to those after it in the same entry."""
    hand = Hand(read_faces(desk.options.dice or ""))
    if not hand.loose and words is None:
        return
    chosen: Entry | None = None
    for entry, roll in rolls_of(
        it for it in desk.campaign.entries(later) if it.number not in skipped
    ):
        if chosen and not (entry is chosen and hand.loose):
            break
        if chosen or words is None or fits(desk, entry, roll, words):
            chosen = entry
            yield rerolled(roll, "what if", hand)
    if chosen is None:
        raise Refusal("No roll from that point on fits. `rollbook log` shows the rolls.")
    if hand.loose:
        raise left_over(hand.loose)


def _adopt(desk: Desk, rewrite: Command, path: Path) -> None:
    from rollbook.commands.importing.tables import read_tables
    from rollbook.commands.tables import Shelf

    tables = read_tables(path, Shelf(desk))
    desk.campaign.new_tables |= {table.digest(): table for table in tables}
    rewrite.do(AdoptTables(NOBODY, {table.name: table.digest() for table in tables}))


class _Rehearsal(TableTop):
    """Plays a command into the what-if, which commits everything together or nothing."""

    def __init__(self, options: Options, desk: Desk, rewrite: Command) -> None:
        super().__init__(replace(options, auto=True, json=desk.options.json))
        self.path, self.campaign, self.branch = desk.path, desk.campaign, desk.branch
        self.command = self.equipped(rewrite)
        self._earlier = len(rewrite.uncommitted)
        rewrite.next_command()

    def save(self) -> list[Entry]:
        return self.command.uncommitted[self._earlier + len(self.committed) :]

    def kept(self) -> str:
        return ""

    def give(self, as_json: object) -> None:
        """The what-if gives its own."""

    def close(self) -> None:
        """The campaign is the what-if's to close."""


def _rehearse(desk: Desk, rewrite: Command, line: str) -> None:
    def rehearsal(kind: type[Desk], options: Options) -> Desk:
        if kind is not TableTop:
            raise Refusal(f'--do takes a command that plays, such as set or buy, not "{line}".')
        if options.file or options.branch:
            raise Refusal("--do plays on the what-if itself, so leave out -f and --branch.")
        return _Rehearsal(options, desk, rewrite)

    try:
        words = shlex.split(line)
    except ValueError as error:
        raise Refusal(f'--do cannot read "{line}": {error}.') from None
    before = rewrite.head
    status = main.run(words[1:] if words[:1] == ["rollbook"] else words, rehearsal)
    if status or rewrite.head == before:
        raise Refusal(f'"{line}" recorded nothing, so no what-if was made.')
