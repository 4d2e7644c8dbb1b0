"""Reading and rolling on tables."""

from fractions import Fraction
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from rollbook.api.catalogue import Catalogue
from rollbook.api.moment import Moment
from rollbook.commands import lookup
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.parameters import For
from rollbook.commands.table_top import TableTop
from rollbook.domain.events import DiceRolled, RowFound
from rollbook.domain.requests import RollTable
from rollbook.domain.state import NOBODY
from rollbook.domain.tables.odds import odds
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import RollDice, RollOn, Row, Table
from rollbook.projections.layout import columns

TableName = Annotated[list[str], Argument(metavar="TABLE", help="Any unambiguous part of it.")]


def Shelf(desk: Desk) -> Catalogue:  # noqa: N802
    try:
        return Catalogue(Moment(desk.campaign, desk.branch, desk.head, desk.state))
    except lookup.NoCampaign:
        return Catalogue()


def _about(table: Table) -> dict[str, object]:
    return {"name": table.name, "title": table.title, "dice": table.dice, "origin": table.origin}


def _heading(table: Table) -> str:
    title = "" if table.title == table.name else f": {table.title}"
    return f"{table.name}{title} ({table.dice}, {table.origin})"


def row_words(row: Row) -> str:
    numbers = (f" ({it.dice})" for it in row.each(RollDice) if it.dice not in row.text)
    onward = (f" -> {it.table}{f' ×{it.times}' * (it.times > 1)}" for it in row.each(RollOn))
    does = (f" [{it}]" for it in row.shared())
    return "".join((row.text, *does, *numbers, *onward))


@command(READING, "table list")
def list_tables(desk: Desk) -> None:
    """List every table, with its dice and origin."""
    shelf = Shelf(desk)
    tables = [shelf.get(name) for name in shelf.names]
    rows = [(it.name, it.dice, it.origin, "" if it.title == it.name else it.title) for it in tables]
    desk.say_lines(columns(rows, desk.width))
    desk.give(lambda: [_about(table) for table in tables])


@command(READING, "table show HE01")
def show(desk: Desk, name: TableName) -> None:
    """Show a table's rows."""
    table = Shelf(desk).find(" ".join(name))
    desk.say(_heading(table), bold=True)
    rows = [(write_range(row.low, row.high), row_words(row)) for row in table.rows]
    desk.say_lines(columns(rows, desk.width, "  "))
    if table.note:
        desk.say(table.note)
    desk.give(lambda: {**_about(table), "note": table.note, "rows": table.rows})


@command(PLAYING, "table roll HE01")
def roll(
    top: TableTop,
    name: TableName,
    whose: For = None,
    modifier: Annotated[int, Option("--modifier", "-m", min=-999, max=999, help="Add to it.")] = 0,
) -> None:
    """Roll on a table and any that it leads to.

    With --for, what a row does to money, gear and statistics is done to that character.
    """
    who = top.find(whose) if whose else NOBODY
    entry = top.play(
        RollTable(who, Shelf(top).find(" ".join(name)).name, modifier).pinned(top.state)
    )
    results: list[dict[str, object]] = []
    numbers: list[int] = []
    for event in entry.events:
        if isinstance(event, RowFound):
            numbers = []
            found = {"table": event.table, "total": event.total, "text": event.text}
            results.append({**found, "origin": event.origin, "numbers": numbers})
        elif isinstance(event, DiceRolled) and event.purpose.endswith(": number"):
            numbers.append(event.total)
    top.result["results"] = results


@command(READING, "table odds HE01")
def show_odds(desk: Desk, name: TableName) -> None:
    """Give exact odds, through chained tables and repeat rolls."""
    shelf = Shelf(desk)
    first = shelf.find(" ".join(name))
    found = odds(first.name, shelf.get)
    chained = any(it.mean != it.chance for it in found)
    for table, of_table in groupby(found, key=lambda it: it.table):
        rows = [
            (
                write_range(it.row.low, it.row.high),
                str(it.chance),
                _percent(it.chance),
                *((str(it.mean), _percent(it.mean)) if chained else ()),
                row_words(it.row),
            )
            for it in of_table
        ]
        header = ("roll", "chance", "", *(("overall", "") if chained else ()), "")
        desk.say(_heading(table), bold=True)
        desk.say_lines(columns([header, *rows], desk.width, "  "))
    if chained:
        desk.say(
            f'"Overall" is how often the row comes up, on average, for one roll of {first.name}.'
        )
    desk.give(
        lambda: {
            **_about(first),
            "rows": [
                {
                    "table": it.table.name,
                    "roll": write_range(it.row.low, it.row.high),
                    "text": it.row.text,
                    "chance": str(it.chance),
                    "mean": str(it.mean),
                }
                for it in found
            ],
        }
    )


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.2%}" if 0 < chance < Fraction(1, 100) else f"{float(chance):.1%}"
