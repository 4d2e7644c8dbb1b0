"""Bringing tables in, and writing one out to edit."""

import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollbook.api.readers.documents import STANDARD_INPUT
from rollbook.api.readers.native import as_toml
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.output import Force, Output, write_chunks
from rollbook.commands.table_top import TableTop
from rollbook.commands.tables import Shelf, TableName, row_words
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import AdoptTables
from rollbook.domain.state import NOBODY
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import Table
from rollbook.projections.layout import columns

MOST_ROWS_SHOWN = 20


@command(PLAYING, "table import encounters.md")
def import_tables(
    top: TableTop,
    source: Annotated[
        Path,
        Argument(metavar="[FILE]", help="Leave it out, or give -, to paste.", show_default=False),
    ] = STANDARD_INPUT,
    name: Annotated[
        str,
        Option(
            "--name", metavar="NAME", help="Name it, or replace that table. For several, a prefix."
        ),
    ] = "",
    roll: Annotated[str, Option("--roll", metavar="2d6", help="The dice to roll on it.")] = "",
) -> None:
    """Bring in your own tables, from a file or a paste.

    Reads Rollbook's TOML, Markdown, CSV, a plain list, Datasworn and Foundry RollTable.
    """
    from rollbook.api.readers.tables import read_with_remarks

    if top.options.dice:
        raise Refusal("An import rolls no dice. To give a table its dice: --roll 2d6")
    # Opened first, so that nobody pastes a page and then hears that there is no campaign.
    campaign = top.campaign
    shelf = Shelf(top)
    reading = read_with_remarks(source, shelf, name.strip(), roll)
    digests = {table.name: table.digest() for table in reading.tables}
    campaign.new_tables |= dict(zip(digests.values(), reading.tables, strict=True))
    top.command.do(AdoptTables(NOBODY, digests))
    top.committed += top.command.commit()
    _tell(top, reading.tables, shelf.names)
    for remark in reading.remarks:
        top.say(remark)
    top.result["tables"] = [
        {"name": it.name, "dice": it.dice, "rows": len(it.rows), "replaces": it.name in shelf.names}
        for it in reading.tables
    ]
    top.result["remarks"] = reading.remarks


def _tell(desk: Desk, tables: Sequence[Table], before: Collection[str]) -> None:
    first = tables[0]
    if tables[1:]:
        desk.say(f"Imported {counted(len(tables), 'table')}", bold=True)
        lines = [
            (it.name, it.dice, counted(len(it.rows), "row") + ", replaced" * (it.name in before))
            for it in tables
        ]
    else:
        verb = "Replaced" if first.name in before else "Imported"
        desk.say(f"{verb} {first.name}: {first.dice}, {counted(len(first.rows), 'row')}", bold=True)
        lines = [(write_range(it.low, it.high), "", row_words(it)) for it in first.rows]
        if len(lines) > MOST_ROWS_SHOWN:
            lines[MOST_ROWS_SHOWN // 2 : -2] = [("...", "", "")]
    desk.say_lines(columns(lines, desk.width, "  "))
    if any(table.name in before for table in tables):
        desk.say("Earlier rolls stand. To take this back: rollbook undo")
    else:
        desk.say(f"Try: rollbook table roll {shlex.quote(first.name)}")


@command(READING, "table export HE01 -o HE01.toml")
def export_table(desk: Desk, name: TableName, output: Output = None, force: Force = False) -> None:
    """Write a table as TOML, to edit and import again."""
    write_chunks(desk, [as_toml(Shelf(desk).find(" ".join(name)))], output, force)
