"""CSV in which users' text cannot become a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

Cell = str | int | float | None

# Where commas mark decimals, a spreadsheet starts a new cell at a semicolon, quoted or not.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "]*[-+=@\uff0b\uff0d\uff1d\uff20])|^(?=\s)""")


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    for row in rows:
        line = StringIO()
        csv.writer(line).writerow(
            _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row
        )
        yield line.getvalue()
