"""The checks that imported tables must pass together, before any is kept."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import asdict, fields

from rollbook.commands import games
from rollbook.domain.dice.notation import parse
from rollbook.domain.events import tag_of
from rollbook.domain.names import find, listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.draft import check_coverage, naming, totals_of
from rollbook.domain.tables.odds import odds
from rollbook.domain.tables.table import Effect, RollDice, RollOn, Table

MOST_TIMES = 100


def vet(tables: Sequence[Table], names: Collection[str], named: Callable[[str], Table]) -> None:
    for table in tables:
        check_coverage(table)
        for row in table.rows:
            try:
                for effect in row.effects:
                    _vet_effect(effect, names)
            except Refusal as refusal:
                raise Refusal(f'In "{table.name}", {naming(row)} will not do. {refusal}') from None
        if table.name in games.built_in_tables():
            _vet_replacement(table, games.built_in_table(table.name))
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
    """Every game's effects call their dice `dice`, and a table that they lead to `table`."""
    values = asdict(effect)
    if isinstance(dice := values.get("dice"), str) and (dice or isinstance(effect, RollDice)):
        parse(dice)
    table = values.get("table")
    if isinstance(table, str) and table not in names and (table or isinstance(effect, RollOn)):
        raise Refusal(f'Write the table\'s whole name, "{find(table, names, "table")}".')
    if isinstance(effect, RollOn) and not 1 <= effect.times <= MOST_TIMES:
        raise Refusal(f"A row can roll on a table from 1 to {MOST_TIMES} times.")


def _vet_replacement(table: Table, built_in: Table) -> None:
    """The rules count on any effect that every built-in row has, and know only their own game's."""
    kinds = [{type(effect) for effect in row.effects} for row in built_in.rows]
    # An effect with no fields is a mark, which a row may well lack.
    needed = [it for it in set.intersection(*kinds) - {RollDice, RollOn} if fields(it)]
    game = next(it for it in games.RULES.games if it.name == games.game_of_table(table.name))
    known = {RollDice, RollOn, *game.effects()}
    advice = f'Start from: rollbook table export "{table.name}"'
    for row in table.rows:
        if lacking := sorted(f'do = "{tag_of(it)}"' for it in needed if not any(row.each(it))):
            raise Refusal(
                f'The rules need each row of "{table.name}" to have an effect with '
                f"{listed(lacking)}, and {naming(row)} has none. {advice}"
            )
        for effect in row.effects:
            if type(effect) not in known:
                raise Refusal(
                    f'In "{table.name}", {naming(row)} has another game\'s effect, '
                    f'"{tag_of(effect)}". {advice}'
                )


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
        if any(row.effects for row in built_in.rows) and not any(it.effects for it in table.rows):
            yield f'No row of "{table.name}" has an effect now, so its results are only words.'
    if beyond:
        more = f" and {len(beyond) - 1} more" if beyond[1:] else ""
        yield f'In "{table.name}", only a modifier takes {table.dice} to {naming(beyond[0])}{more}.'
