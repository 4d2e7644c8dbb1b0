"""The exact odds of a table, through the tables that it leads to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct

from rollbook.domain.dice.odds import chances
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import RollOn, Row, Table

MOST_LINKED_TABLES = 200
MOST_WAYS = 20_000


class _Stop(Struct, frozen=True):
    """A table, as one link rolls on it."""

    table: str
    again_from: int | None = None
    different: int = 1
    """How many of its rolls must differ from each other."""
    barred: Row | None = None


class RowOdds(Struct, frozen=True):
    table: Table
    row: Row
    chance: Fraction
    """On one plain roll of the row's own table."""
    mean: Fraction
    """How often the row comes up for each roll of the first table."""


def odds(name: str, table_named: Callable[[str], Table]) -> list[RowOdds]:
    """Refuses a chain that would not end, naming a row of the loop."""
    stops = [_Stop(name)]
    rows: dict[_Stop, dict[Row, Fraction]] = {}
    for stop in stops:
        if len(stops) > MOST_LINKED_TABLES:
            raise Refusal(f'"{name}" leads to more than {MOST_LINKED_TABLES} tables.')
        rows[stop] = _row_chances(table_named(stop.table), stop)
        links = (it for row in rows[stop] for it, _ in _onward(stop, row))
        stops[:] = dict.fromkeys((*stops, *links))

    means: dict[tuple[str, Row], Fraction] = defaultdict(Fraction)
    for stop, visits in _mean_visits(rows).items():
        for row, chance in rows[stop].items():
            means[stop.table, row] += visits * chance
    found = []
    for table in map(table_named, dict.fromkeys(stop.table for stop in stops)):
        own = _row_chances(table, _Stop(table.name))
        found += [
            RowOdds(table, row, own.get(row, Fraction(0)), means[table.name, row])
            for row in table.rows
        ]
    return found


def _onward(stop: _Stop, row: Row) -> Iterator[tuple[_Stop, int]]:
    """Where a row leads, and how many times."""
    for it in row.each(RollOn):
        barred = row if row.distinct and it.table == stop.table else None
        yield _Stop(it.table, it.again_from, it.times if row.distinct else 1, barred), it.times


def _row_chances(table: Table, stop: _Stop) -> dict[Row, Fraction]:
    """On average over the stop's rolls."""
    by_row: dict[Row, Fraction] = defaultdict(Fraction)
    for total, chance in chances(table.dice).items():
        if stop.again_from is None or total < stop.again_from:
            by_row[table.row_for(total)] += chance
    by_row = {row: it for row, it in by_row.items() if row != stop.barred}
    if not by_row:
        raise Refusal(f'Every total of "{table.name}" is rolled again, in a loop without end.')
    if len(by_row) < stop.different:
        raise Refusal(f'"{table.name}" has too few rows to give {stop.different} different ones.')
    alike = Counter(by_row.values())
    drawn = _mean_drawn(alike, stop)
    return {row: drawn[it] / alike[it] / stop.different for row, it in by_row.items()}


def _mean_drawn(alike: Counter[Fraction], stop: _Stop) -> dict[Fraction, Fraction]:
    """Of the rows that have each chance, how many come up if none can come up twice."""
    drawn: dict[Fraction, Fraction] = defaultdict(Fraction)
    whole = sum(chance * rows for chance, rows in alike.items())
    hands: dict[tuple[Fraction, ...], Fraction] = {(): Fraction(1)}
    ways = 0
    for _ in range(stop.different):
        if (ways := ways + len(hands) * len(alike)) > MOST_WAYS:
            raise Refusal(f'"{stop.table}" can give different rows in too many ways to count.')
        before, hands = hands, defaultdict(Fraction)
        for hand, likelihood in before.items():
            scale = likelihood / (whole - sum(hand))
            for chance, rows in alike.items():
                if share := scale * chance * (rows - hand.count(chance)):
                    hands[tuple(sorted((*hand, chance)))] += share
                    drawn[chance] += share
    return drawn


def _mean_visits(rows: dict[_Stop, dict[Row, Fraction]]) -> dict[_Stop, Fraction]:
    """Solve `visits = first + visits × leads-to` by Gauss-Jordan elimination."""
    place = {stop: index for index, stop in enumerate(rows)}
    size = len(place)
    matrix = [[Fraction(i == j) for j in range(size)] + [Fraction(i == 0)] for i in range(size)]
    for stop, chances_here in rows.items():
        for row, chance in chances_here.items():
            for link, times in _onward(stop, row):
                matrix[place[link]][place[stop]] -= chance * times
    for stop, pivot in place.items():
        # Every pivot is positive exactly when the mean number of rolls is finite.
        if (scale := matrix[pivot][pivot]) <= 0:
            onward = [row for row in rows[stop] if any(row.each(RollOn))]
            looping = max(onward, key=rows[stop].__getitem__)
            raise Refusal(
                f'In "{stop.table}", row {write_range(looping.low, looping.high)} '
                f'("{looping.text}") leads round in a loop without end.',
                name=stop.table,
            )
        matrix[pivot] = [value / scale for value in matrix[pivot]]
        for index, line in enumerate(matrix):
            if index != pivot and (factor := line[pivot]):
                matrix[index] = [a - factor * b for a, b in zip(line, matrix[pivot], strict=True)]
    return {stop: matrix[index][-1] for stop, index in place.items()}
