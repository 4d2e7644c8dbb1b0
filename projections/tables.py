"""Tables, and their odds, to be read."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from rollbook.domain.tables.odds import RowOdds
from rollbook.domain.tables.ranges import write_range
from rollbook.domain.tables.table import RollDice, RollOn, Row, Table
from rollbook.projections.layout import Title, columns, paragraph


class TableList(Struct, frozen=True):
    tables: Sequence[Table]

    def lines(self, width: int) -> Iterator[str]:
        rows = [
            (it.name, it.dice, it.origin, "" if it.title == it.name else it.title)
            for it in self.tables
        ]
        yield from columns(rows, width)

    def as_json(self) -> object:
        return [*map(_about, self.tables)]


class TableRows(Struct, frozen=True):
    table: Table

    def lines(self, width: int) -> Iterator[str]:
        yield from _heading(self.table, width)
        rows = [(write_range(row.low, row.high), row_words(row)) for row in self.table.rows]
        yield from columns(rows, width, "  ")
        if self.table.note:
            yield from paragraph(self.table.note, width)

    def as_json(self) -> object:
        return {**_about(self.table), "note": self.table.note, "rows": self.table.rows}


class TableOdds(Struct, frozen=True):
    table: Table
    rows: Sequence[RowOdds]
    """Its own, and those of every table that it leads to."""

    def lines(self, width: int) -> Iterator[str]:
        chained = any(it.mean != it.chance for it in self.rows)
        header = ("roll", "chance", "", *(("overall", "") if chained else ()), "")
        for table, of_table in groupby(self.rows, key=lambda it: it.table):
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
            yield from _heading(table, width)
            yield from columns([header, *rows], width, "  ")
        if chained:
            meaning = '"Overall" is how often the row comes up, on average, for one roll of'
            yield from paragraph(f"{meaning} {self.table.name}.", width)

    def as_json(self) -> object:
        rows = [
            {
                "table": it.table.name,
                "roll": write_range(it.row.low, it.row.high),
                "text": it.row.text,
                "chance": str(it.chance),
                "mean": str(it.mean),
            }
            for it in self.rows
        ]
        return {**_about(self.table), "rows": rows}


def row_words(row: Row) -> str:
    numbers = (f" ({it.dice})" for it in row.each(RollDice) if it.dice not in row.text)
    onward = (f" -> {it.table}{f' ×{it.times}' * (it.times > 1)}" for it in row.each(RollOn))
    does = (f" [{it}]" for it in row.shared())
    return "".join((row.text, *does, *numbers, *onward))


def _about(table: Table) -> dict[str, object]:
    return {"name": table.name, "title": table.title, "dice": table.dice, "origin": table.origin}


def _heading(table: Table, width: int) -> Iterator[str]:
    title = "" if table.title == table.name else f": {table.title}"
    return map(Title, paragraph(f"{table.name}{title} ({table.dice}, {table.origin})", width))


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.2%}" if 0 < chance < Fraction(1, 100) else f"{float(chance):.1%}"
