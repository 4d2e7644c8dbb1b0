"""Where the money went."""

from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.desk import Desk
from rollbook.commands.framework import terminal
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.commands.framework.output import Force, Output, write_chunks
from rollbook.projections.ledger import (
    Posting,
    by_purse,
    ledger_rows,
    postings,
    purse_json,
    purse_lines,
)
from rollbook.projections.spreadsheet import csv_lines

Whose = Annotated[list[str] | None, Argument(metavar="[NAME]", help="Only this purse.")]
Year = Annotated[int | None, Option(metavar="Y", help="Only this year.")]


@command(READING, "ledger Rodric --year 512")
def ledger(desk: Desk, name: Whose = None, year: Year = None) -> None:
    """Account for every coin, year by year."""
    names = desk.state.name_of
    with by_purse(_chosen(desk, name, year)) as purses:
        if desk.options.json:
            terminal.stream_json(
                {"purses": (purse_json(names(it.last.subject), it) for it in purses)}
            )
            return
        for place, purse in enumerate(purses):
            if place:
                desk.say()
            desk.say(names(purse.last.subject), bold=True)
            desk.say_lines(purse_lines(purse, desk.teller))
    if not purses:
        whose = f" for {names(desk.find(' '.join(name)))}" if name else ""
        desk.say(f"No money moved{whose}{f' in {year}' if year else ' so far'}.")


@command(READING, "export ledger -o ledger.csv")
def export_ledger(
    desk: Desk, name: Whose = None, year: Year = None, output: Output = None, force: Force = False
) -> None:
    """Write the ledger as CSV, for a spreadsheet."""
    lines = csv_lines(ledger_rows(_chosen(desk, name, year), desk.teller))
    # Without the mark, Excel shows each £ as two characters.
    write_chunks(desk, chain("\N{BYTE ORDER MARK}" if output else "", lines), output, force)


def _chosen(desk: Desk, name: list[str] | None, year: int | None) -> Iterator[Posting]:
    who = desk.find(" ".join(name)) if name else None
    history = desk.history()
    if year is not None:
        end = desk.campaign.point(str(year), desk.head)
        history = takewhile(lambda entry: entry.number <= end, history)
    posted = postings(history, desk.teller)
    return (it for it in posted if who in (None, it.subject) and year in (None, it.year))
