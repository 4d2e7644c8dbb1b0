import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollbook import api
from rollbook.api.pastes import PASTE
from rollbook.api.tables import TableViews
from rollbook.commands.framework.campaign_file import NoCampaign
from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.hints import remarked
from rollbook.commands.framework.options import PLAYING, READING, joined
from rollbook.commands.framework.output import Force, Output, write_export
from rollbook.commands.framework.parameters import (
    Completes,
    For,
    Modifier,
    Secret,
    Why,
)
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import Table
from rollbook.projections.layout import columns
from rollbook.projections.tables import row_words

MOST_ROWS_SHOWN = 20


def _tables(console: Console) -> TableViews:
    try:
        return console.campaign.tables
    except NoCampaign:
        return api.built_in_tables()


TABLE = Completes(lambda it: _tables(it.console).names())
TableName = Annotated[
    list[str], Argument(metavar="TABLE", help="Any unambiguous part of it."), TABLE
]


@command(READING, "table list")
def list_(console: Console) -> None:
    """List every table, with its dice and origin."""
    console.show(_tables(console).list(at=console.at))


@command(READING, "table show HE01")
def show(console: Console, name: TableName) -> None:
    """Show a table's rows."""
    console.show(_tables(console).show(joined(name), at=console.at))


@command(PLAYING, "table roll HE01")
def roll(
    console: Console,
    name: TableName,
    whose: For = None,
    modifier: Modifier = 0,
    why: Why = "",
    secret: Secret = False,
) -> None:
    """Roll on a table and any that it leads to.

    With --for, what a row does to money, gear and statistics is done to that character.
    """
    rolled = console.play(
        console.campaign.tables.roll,
        joined(name),
        name=whose,
        modifier=modifier,
        why=why,
        secret=secret,
    )
    console.keys["results"] = rolled.results


@command(READING, "table odds HE01")
def odds(console: Console, name: TableName) -> None:
    """Give exact odds, through chained tables and repeat rolls."""
    console.show(_tables(console).odds(joined(name), at=console.at))


@command(PLAYING, "table import encounters.md")
def import_(
    console: Console,
    source: Annotated[
        Path,
        Argument(metavar="[FILE]", help="Leave it out, or give -, to paste.", show_default=False),
    ] = PASTE,
    name: Annotated[
        str,
        Option(
            "--name", metavar="NAME", help="Name it, or replace that table. For several, a prefix."
        ),
        TABLE,
    ] = "",
    roll: Annotated[str, Option("--roll", metavar="2d6", help="The dice to roll on it.")] = "",
) -> None:
    """Bring in your own tables, from a file or a paste.

    Reads Rollbook's TOML, Markdown, CSV, a plain list, Datasworn and Foundry RollTable.
    """
    if console.options.dice:
        raise Refusal("An import rolls no dice. To give a table its dice: --roll 2d6")
    read = console.play_quietly(console.campaign.tables.import_file, source, name=name, roll=roll)
    _tell(console, read.tables, read.replaced)
    console.keys["tables"] = [
        {
            "name": it.name,
            "dice": it.dice,
            "rows": len(it.rows),
            "replaces": it.name in read.replaced,
        }
        for it in read.tables
    ]
    console.keys["remarks"] = remarks = [*map(remarked, read.remarks)]
    for remark in remarks:
        console.say(remark)


def _tell(console: Console, tables: Sequence[Table], replaced: Collection[str]) -> None:
    first = tables[0]
    if tables[1:]:
        console.say(f"Imported {counted(len(tables), 'table')}", bold=True)
        lines = [
            (it.name, it.dice, counted(len(it.rows), "row") + ", replaced" * (it.name in replaced))
            for it in tables
        ]
    else:
        verb = "Replaced" if first.name in replaced else "Imported"
        console.say(
            f"{verb} {first.name}: {first.dice}, {counted(len(first.rows), 'row')}", bold=True
        )
        lines = [(write_range(it.low, it.high), "", row_words(it)) for it in first.rows]
        if len(lines) > MOST_ROWS_SHOWN:
            lines[MOST_ROWS_SHOWN // 2 : -2] = [("...", "", "")]
    console.say_lines(columns(lines, console.width, "  "))
    if replaced:
        console.say("Earlier rolls stand. To take this back: rollbook undo")
    else:
        console.say(f"Try: rollbook table roll {shlex.quote(first.name)}")


@command(READING, "table export HE01 -o HE01.toml")
def export(console: Console, name: TableName, output: Output = None, force: Force = False) -> None:
    """Write a table as TOML, to edit and import again."""
    advice = "Edit this, then bring it back with: rollbook table import FILE"
    toml = _tables(console).export(joined(name), comment=advice, at=console.at)
    write_export(console, toml, output, force)
