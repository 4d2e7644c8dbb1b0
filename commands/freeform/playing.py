"""Commands for a game whose rules Rollbook does not know."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import For, From, Sets
from rollbook.commands.table_top import TableTop
from rollbook.domain.freeform.characters import AddCharacter, stat_value
from rollbook.domain.freeform.coin import COIN, PURSE_NAMES
from rollbook.domain.freeform.events import OracleAnswered
from rollbook.domain.freeform.oracle import NAMED_ODDS, AskOracle
from rollbook.domain.names import find, listed, plain, tidy_name
from rollbook.domain.questions import whole_number
from rollbook.domain.state import NOBODY


@command(PLAYING, "character add Kira --set Edge=3 --set Momentum=2 --set coin=40")
def add(
    top: TableTop,
    name: Annotated[str, Argument(metavar="NAME")],
    source: From = None,
    sets: Sets = None,
) -> None:
    """Add a character with any statistics, counters and coin."""
    from rollbook.api.readers.documents import read_sheet
    from rollbook.commands.freeform.sheets import interpret

    sheet = interpret(read_sheet(source, name) if source else {})
    for stat, value in (lookup.assignment(it, "--set", "Edge=3") for it in sets or ()):
        if plain(stat) in PURSE_NAMES:
            sheet.coin = COIN.read(value)
        else:
            sheet.give(stat, stat_value(value))
    top.play(AddCharacter(NOBODY, tidy_name(name), sheet.stats, tuple(sheet.gear), sheet.coin))
    top.result["not_understood"] = sheet.not_understood
    if sheet.not_understood:
        top.say(f"Not understood, so left out: {listed(sheet.not_understood)}.")


@command(PLAYING, 'oracle "Is the gate guarded?" --odds likely')
def oracle(
    top: TableTop,
    question: Annotated[list[str] | None, Argument(metavar="[QUESTION]")] = None,
    odds: Annotated[
        str, Option(help=f"The chance of yes: {', '.join(NAMED_ODDS)}, or a percentage.")
    ] = "even",
    name: For = None,
) -> None:
    """Ask a yes-or-no question of the dice (a house rule)."""
    if odds.strip()[:1].isalpha():
        percent = NAMED_ODDS[find(odds, NAMED_ODDS, "chance")]
    else:
        percent = whole_number(odds.removesuffix("%"), 1, 99)
    who = top.find(name) if name else NOBODY
    entry = top.play(AskOracle(who, " ".join(question or ()).strip(), percent))
    answer = next(event for event in entry.events if isinstance(event, OracleAnswered))
    top.result.update(answer="yes" if answer.yes else "no", emphatic=answer.emphatic)
