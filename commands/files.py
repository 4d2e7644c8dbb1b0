"""Making, copying and rescuing campaign files."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup, terminal
from rollbook.commands.declare import command
from rollbook.commands.desk import Desk
from rollbook.commands.games import RULES
from rollbook.commands.showing import FIRST_STEPS
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.journal.command import begin_campaign
from rollbook.journal.salvage import salvage_into

NewFile = Annotated[Path, Argument(metavar="FILE", help="A file that does not exist yet.")]


@command(("json",), "init salisbury.rollbook --year 485")
def init(
    desk: Desk,
    file: NewFile,
    seed: Annotated[
        str | None, Option(metavar="TEXT", help="Fix the dice. The default is 128 random bits.")
    ] = None,
    year: Annotated[int, Option(min=1, max=99_999, metavar="Y", help="The first year.")] = 508,
) -> None:
    """Start a campaign in a new file."""
    if seed is not None and not seed.strip():
        raise Refusal("The seed is empty. Give some text, or leave --seed out for a random one.")
    path = lookup.new_campaign_path(file)
    begin_campaign(path, RULES, seed, year)
    desk.say(f"Started {path} in the year {year}.")
    if [it.resolve() for it in Path().glob("*.rollbook")] != [path.resolve()]:
        desk.say(f"Name it in each command with -f {shlex.quote(str(path))}, or set ROLLBOOK_FILE.")
    desk.say_lines(FIRST_STEPS.splitlines())
    desk.give(lambda: {"file": str(path), "year": year})


@command(("file", "json"), "backup ../salisbury-512.rollbook")
def backup(desk: Desk, copy: NewFile) -> None:
    """Copy the campaign safely, even while others play."""
    desk.campaign.store.back_up(copy)
    desk.say(f"Backed up to {copy}.")
    if copy.suffix == ".rollbook" and copy.resolve().parent == Path.cwd():
        desk.say("Move it to another folder, or commands here will need -f to tell the two apart.")
    desk.give(lambda: {"file": str(copy)})


@command(("file", "json"), "salvage rescued.rollbook")
def salvage(desk: Desk, copy: NewFile) -> None:
    """Save everything before any damage to a new file."""
    verdict = salvage_into(desk.path, copy, RULES, terminal.PROGRESS)
    saved = counted(verdict.entries, "entry", "entries")
    desk.say(f"Saved {saved} to {copy}. {desk.path} is as it was.")
    desk.say(f"It stops where {verdict.damage}." if verdict.damage else "That is all it holds.")
    desk.give(
        lambda: {"file": str(copy), "entries": verdict.entries, "damage": verdict.damage or None}
    )
