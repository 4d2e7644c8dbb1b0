"""Making, copying and rescuing campaign files."""

from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument

from rollbook.api.games import RULES, VIEWS
from rollbook.commands.desk import Desk
from rollbook.commands.framework import terminal
from rollbook.commands.framework.declare import command
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.journal.database import new_file
from rollbook.journal.notes import notes_in
from rollbook.journal.salvage import NothingWhole, Salvage, back_up
from rollbook.projections.log import log_lines
from rollbook.projections.telling import Teller

NewFile = Annotated[Path, Argument(metavar="FILE", help="A file that does not exist yet.")]


@command(("file", "json"), "backup ../salisbury-512.rollbook")
def backup(desk: Desk, copy: NewFile) -> None:
    """Copy the campaign safely, even while others play, and check the copy."""
    back_up(desk.path, copy, RULES, terminal.PROGRESS)
    desk.say(f"Backed up to {copy}.")
    if copy.suffix == ".rollbook" and copy.resolve().parent == Path.cwd():
        desk.say("Move it to another folder, or commands here will need -f to tell the two apart.")
    desk.give(lambda: {"file": str(copy)})


@command(("file", "json"), "salvage rescued.rollbook")
def salvage(desk: Desk, copy: NewFile) -> None:
    """Save all that can be read of a damaged campaign.

    The new file has the history up to the damage, and every note. The history after it is written
    out as text, in a file beside that one.
    """
    rescue, rest = Salvage(desk.path, RULES, terminal.PROGRESS), Path(f"{copy}.rest.txt")
    if rest.exists():
        raise Refusal(f"{rest} already exists, and Rollbook never overwrites. Choose another name.")
    try:
        verdict = rescue.sound_part(copy)
    except NothingWhole as refusal:
        if _write_the_rest(rescue, rest, 0, with_notes=True):
            raise Refusal(f"{refusal} What can be read of it is in {rest}.") from None
        raise
    saved = counted(verdict.entries, "entry", "entries")
    desk.say(f"Saved {saved} to {copy}. {desk.path} is as it was.")
    desk.say(f"It stops where {verdict.damage}." if verdict.damage else "That is all it holds.")
    notes = rescue.later_notes(copy, verdict.records) if verdict.damage else 0
    later = _write_the_rest(rescue, rest, verdict.records) if verdict.damage else 0
    if notes:
        desk.say(f"It also has {counted(notes, 'later note')}, at its end.")
    if later:
        desk.say(f"{counted(later, 'later entry', 'later entries')} can be read in {rest}.")
    desk.give(
        lambda: {
            "file": str(copy),
            "entries": verdict.entries,
            "damage": verdict.damage or None,
            "later_notes": notes,
            "later_entries": later,
            "rest": str(rest) if later else None,
        }
    )


def _write_the_rest(rescue: Salvage, path: Path, after: int, *, with_notes: bool = False) -> int:
    """As the log would tell it, every branch in the order played. Gives how many it tells."""
    told = sum(1 for _ in rescue.later_entries(after))
    notes = [it for _, it in notes_in(rescue.links(0))] if with_notes else []
    if told or notes:
        teller = Teller(VIEWS, rescue.cast().name_of)
        lines = log_lines(chain(rescue.later_entries(after), notes), teller, {})
        with new_file(path, rescue.damaged) as scratch, scratch.open("w", encoding="utf-8") as file:
            file.writelines(f"{terminal.printable(line)}\n" for line in lines)
    return told + len(notes)
