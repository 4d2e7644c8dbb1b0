"""The exact odds of a table, through the tables that it leads to."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from rollbook.domain.dice.odds import chances
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import RollOn, Row, Table

MOST_LINKED_TABLES = 200
_Stop = tuple[str, int | None]
"""A table, and the total from which it is rolled again."""


class RowOdds(Struct, frozen=True):
    table: Table
    row: Row
    chance: Fraction
    """On one plain roll of the row's own table."""
    mean: Fraction
    """How often the row comes up for each roll of the first table."""


def odds(name: str, table_named: Callable[[str], Table]) -> list[RowOdds]:
    """Refuses a chain that would not end, naming a row of the loop."""
    stops: list[_Stop] = [(name, None)]
    rows: dict[_Stop, dict[Row, Fraction]] = {}
    for stop in stops:
        if len(stops) > MOST_LINKED_TABLES:
            raise Refusal(f'"{name}" leads to more than {MOST_LINKED_TABLES} tables.')
        rows[stop] = _row_chances(table_named(stop[0]), stop[1])
        links = ((it.table, it.again_from) for row in rows[stop] for it in row.each(RollOn))
        stops.extend(link for link in dict.fromkeys(links) if link not in stops)

    means: dict[tuple[str, Row], Fraction] = defaultdict(Fraction)
    for stop, visits in _mean_visits(rows).items():
        for row, chance in rows[stop].items():
            means[stop[0], row] += visits * chance
    found = []
    for table in map(table_named, dict.fromkeys(stop[0] for stop in stops)):
        own = _row_chances(table, None)
        found += [
            RowOdds(table, row, own.get(row, Fraction(0)), means[table.name, row])
            for row in table.rows
        ]
    return found


def _row_chances(table: Table, again_from: int | None) -> dict[Row, Fraction]:
    standing = {
        total: chance
        for total, chance in chances(table.dice).items()
        if again_from is None or total < again_from
    }
    if not standing:
        raise Refusal(f'Every total of "{table.name}" is rolled again, in a loop without end.')
    whole = sum(standing.values())
    by_row: dict[Row, Fraction] = defaultdict(Fraction)
    for total, chance in standing.items():
        by_row[table.row_for(total)] += chance / whole
    return by_row


def _mean_visits(rows: dict[_Stop, dict[Row, Fraction]]) -> dict[_Stop, Fraction]:
    """Solve `visits = first + visits × leads-to` by Gauss-Jordan elimination."""
    place = {stop: index for index, stop in enumerate(rows)}
    size = len(place)
    matrix = [[Fraction(i == j) for j in range(size)] + [Fraction(i == 0)] for i in range(size)]
    for stop, chances_here in rows.items():
        for row, chance in chances_here.items():
            for link in row.each(RollOn):
                matrix[place[link.table, link.again_from]][place[stop]] -= chance * link.times
    for stop, pivot in place.items():
        # Every pivot is positive exactly when the mean number of rolls is finite.
        if (scale := matrix[pivot][pivot]) <= 0:
            onward = [row for row in rows[stop] if any(row.each(RollOn))]
            looping = max(onward, key=rows[stop].__getitem__)
            raise Refusal(
                f'In "{stop[0]}", row {write_range(looping.low, looping.high)} '
                f'("{looping.text}") leads round in a loop without end.',
                name=stop[0],
            )
        matrix[pivot] = [value / scale for value in matrix[pivot]]
        for index, line in enumerate(matrix):
            if index != pivot and (factor := line[pivot]):
                matrix[index] = [a - factor * b for a, b in zip(line, matrix[pivot], strict=True)]
    return {stop: matrix[index][-1] for stop, index in place.items()}
