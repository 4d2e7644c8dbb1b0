"""A table as it is written down, and the checks that make it fit to roll on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Generic

from msgspec import Struct

from rollbook.domain.events import Origin
from rollbook.domain.names import tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import read_range, write_range
from rollbook.domain.tables.table import AnyEffect, Row, Table

MOST_ROWS = 10_000


class DraftRow(Struct, Generic[AnyEffect], omit_defaults=True, forbid_unknown_fields=True):
    text: str
    roll: str | int | None = None
    effects: tuple[AnyEffect, ...] = ()


class Draft(Struct, Generic[AnyEffect], omit_defaults=True, forbid_unknown_fields=True):
    """The shape of our TOML. A list, whose rows have no ranges, gets a die with a face a row."""

    rows: Sequence[DraftRow[AnyEffect]]
    name: str = ""
    title: str = ""
    dice: str = ""
    origin: Origin = "user"
    note: str = ""

    def table(self) -> Table:
        name = tidy_name(self.name)
        if not 1 <= len(self.rows) <= MOST_ROWS:
            raise Refusal(f'The table "{name}" needs from 1 to {MOST_ROWS:,} rows.')
        rows = sorted(self._ranged_rows(), key=_lowest_first)
        dice = self.dice or f"1d{rows[-1].high or rows[-1].low}"
        return Table(name, self.title or name, dice, self.origin, tuple(rows), self.note)

    def _ranged_rows(self) -> list[Row]:
        rows: list[Row] = []
        for place, row in enumerate(self.rows, start=1):
            span = (place, place) if row.roll is None else read_range(str(row.roll))
            if span is None or (span[0] is not None and span[1] is not None and span[0] > span[1]):
                raise Refusal(
                    f'In "{self.name}", row {place} ("{row.text}") has the range "{row.roll}". '
                    "Ranges look like 7, 1-49, 20+ or 3 or less."
                )
            rows.append(Row(*span, row.text, row.effects))
        return rows


def _lowest_first(row: Row) -> tuple[bool, int]:
    return row.low is not None, row.low or 0


def check_coverage(table: Table) -> None:
    """Refuse an overlap, or a total of the table's dice that no row holds."""
    from rollbook.domain.dice.odds import chances

    for lower, upper in pairwise(table.rows):
        if lower.high is None or upper.low is None or upper.low <= lower.high:
            raise Refusal(f'In "{table.name}", {_naming(lower)} overlaps {_naming(upper)}.')
    for total in chances(table.dice):
        if not (nearest := table.row_for(total)).holds(total):
            side = "before" if nearest.low is not None and total < nearest.low else "after"
            raise Refusal(
                f'In "{table.name}", {table.dice} can roll {total} but no row has it: '
                f"there is a gap {side} {_naming(nearest)}."
            )


def _naming(row: Row) -> str:
    return f'row {write_range(row.low, row.high)} ("{row.text}")'
