"""A whole campaign as JSON Lines, and back."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from io import TextIOWrapper
from pathlib import Path
from stat import S_ISREG
from typing import Annotated

from typer import Argument

from rollbook.api.games import RULES
from rollbook.api.readers.documents import STANDARD_INPUT, called
from rollbook.api.saving import as_private_as
from rollbook.commands import lookup
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.output import Force, Output, write_chunks
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.journal.archive import archive_lines, restore_archive
from rollbook.journal.database import is_campaign

LONGEST_LINE = 50_000_000


@command(("file", "json"), "export events -o salisbury.jsonl")
def export_events(desk: Desk, output: Output = None, force: Force = False) -> None:
    """Write a whole copy of the campaign as JSON Lines.

    It holds every branch, the seed and secret notes, so give it only to those who may see them.
    `rollbook import` restores it.
    """
    write_chunks(desk, archive_lines(desk.campaign), output, force)
    if output:
        desk.say("It is a whole copy, with the seed and any secret notes.")


@command(("json",), "import salisbury.jsonl restored.rollbook")
def import_events(
    desk: Desk,
    source: Annotated[Path, Argument(metavar="FILE", help="From `export events`; - for a pipe.")],
    file: Annotated[Path, Argument(metavar="NEW-CAMPAIGN", help="It must not exist yet.")],
) -> None:
    """Restore a campaign from an export of its events."""
    if source != STANDARD_INPUT and (not source.exists() or source.is_dir()):
        raise Refusal(f"There is no file {source}.")
    if is_campaign(source):
        raise Refusal(f"{source} is a campaign already. Copy it with: rollbook backup FILE")
    path = lookup.new_campaign_path(file)
    with as_private_as(_status(source), path.parent):
        verdict = restore_archive(path, RULES, _lines(source), called(source))
    entries = counted(verdict.entries, "entry", "entries")
    desk.say(f"Restored {entries} to {path}. Every hash and seeded die checks out.")
    desk.give(lambda: {"file": str(path), "entries": verdict.entries, "events": verdict.events})


def _status(source: Path) -> os.stat_result | None:
    """A pipe does not say who may read what comes through it."""
    if source != STANDARD_INPUT:
        return source.stat()
    with suppress(OSError):
        if S_ISREG((found := os.fstat(sys.stdin.fileno())).st_mode):
            return found
    return None


def _lines(source: Path) -> Iterator[str]:
    piped = source == STANDARD_INPUT
    if piped and isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)
    try:
        with nullcontext(sys.stdin) if piped else source.open(encoding="utf-8-sig") as file:
            while line := file.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    raise Refusal(f"{called(source)} has a line over {LONGEST_LINE:,} characters.")
                yield line
    except UnicodeDecodeError:
        raise Refusal(
            f"{called(source)} is not UTF-8 text. Export it again with -o, which writes UTF-8."
        ) from None
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {error.strerror}.") from None
