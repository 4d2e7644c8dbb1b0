"""The checks that imported tables must pass together, before any is kept."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import asdict

from rollbook.api import games
from rollbook.domain.dice.notation import parse
from rollbook.domain.names import find
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.draft import check_coverage, naming, totals_of
from rollbook.domain.tables.odds import odds
from rollbook.domain.tables.table import Effect, RollDice, RollOn, Table

MOST_TIMES = 100
DICE_FIELDS = ("dice", "dowry", "distance", "amount", "count")


def vet(tables: Sequence[Table], names: Collection[str], named: Callable[[str], Table]) -> None:
    for table in tables:
        check_coverage(table)
        for row in table.rows:
            try:
                for effect in row.effects:
                    _vet_effect(effect, names)
            except Refusal as refusal:
                raise Refusal(f'In "{table.name}", {naming(row)} will not do. {refusal}') from None
    _vet_loops(tables, named)


def _vet_loops(tables: Sequence[Table], named: Callable[[str], Table]) -> None:
    """`odds` refuses a chain without end. One call covers every table that it reaches."""
    links = {it.name: {on.table for row in it.rows for on in row.each(RollOn)} for it in tables}
    led_to = set().union(*links.values())
    sound: set[str] = set()
    for name in sorted(links, key=led_to.__contains__):
        if links[name] and name not in sound:
            rows = (found.row for found in odds(name, named) if found.mean)
            sound.update(
                it.table for row in rows for it in row.each(RollOn) if it.again_from is None
            )


def _vet_effect(effect: Effect, names: Collection[str]) -> None:
    """Every game's effects call a table that they lead to `table`."""
    values = asdict(effect)
    for dice in map(values.get, DICE_FIELDS):
        if isinstance(dice, str) and (dice or isinstance(effect, RollDice)):
            parse(dice)
    table = values.get("table")
    if isinstance(table, str) and table not in names and (table or isinstance(effect, RollOn)):
        raise Refusal(f'Write the table\'s whole name, "{find(table, names, "table")}".')
    if isinstance(effect, RollOn) and not 1 <= effect.times <= MOST_TIMES:
        raise Refusal(f"A row can roll on a table from 1 to {MOST_TIMES} times.")


def doubts(table: Table) -> Iterator[str]:
    """What is allowed, but may not be meant."""
    totals = totals_of(table.name, table.dice)
    beyond = [
        row
        for row in table.rows
        if (row.low is not None and row.low > totals[-1])
        or (row.high is not None and row.high < totals[0])
    ]
    if table.name in games.built_in_tables():
        built_in = games.built_in_table(table.name)
        beyond = [] if table.dice == built_in.dice else beyond
    if beyond:
        more = f" and {len(beyond) - 1} more" if beyond[1:] else ""
        yield f'In "{table.name}", only a modifier takes {table.dice} to {naming(beyond[0])}{more}.'
