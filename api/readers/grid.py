"""Rows of cells, from a spreadsheet or a Markdown table, as a table to roll on."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from rollbook.api.readers.documents import whole
from rollbook.api.readers.found import Found, FoundRow, Link, Wording
from rollbook.api.readers.mentions import DICE
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.draft import MOST_ROWS
from rollbook.domain.tables.ranges import read_range

Cells = list[Wording]
MOST_COLUMNS = 50
MOST_ABOVE = 10
"""Rows of titles and labels before the first result."""

_BLANK = Wording("")
_ROLLS = {"roll", "rolls", "range", "die", "dice", "total", "d"}
_RESULTS = {"result", "results", "text", "entry", "name", "item", "outcome", "event", "encounter"}
_WEIGHTS = {"weight", "weights", "frequency"}
_ENDS = (("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"))
_ONWARD = re.compile(r"(next|then|sub ?table|roll on|go to)( table| chart)?|table|chart")
_NOTHING = {"", "-", "–", "—", "n/a"}
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)[0-9]+[-. ]+{_MONTH}|{_MONTH}[-. ]+[0-9]+|[0-9]+([-/.])[0-9]+\3[0-9]+.*")


def table_in(
    grid: Sequence[Sequence[str]],
    read: Callable[[str], Wording],
    *,
    headed: bool = False,
) -> Found:
    """`headed` says that the first row is known to be a header."""
    width = max(map(len, grid), default=0)
    if len(grid) > MOST_ROWS + MOST_ABOVE or width > MOST_COLUMNS:
        raise Refusal(f"A table can have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most.")
    padded = [[*map(read, row), *[_BLANK] * (width - len(row))] for row in grid]
    used = [column for column in range(width) if any(row[column].text for row in padded)]
    rows = [[row[column] for column in used] for row in padded]
    start = 1 if headed else _first_result(rows)
    above = [[cell.text for cell in row] for row in rows[:start]]
    header = above.pop() if above and (headed or _is_header(above[-1])) else [""] * len(used)
    header, body = _stacked(header, [row for row in rows[start:] if any(it.text for it in row)])
    # A long table repeats its header at each page.
    body = [row for row in body if [cell.text for cell in row] != header]

    rolls, spent = _rolls(header, body)
    results = [column for column in range(len(header)) if column not in spent]
    results.sort(key=lambda column: plain(header[column]) not in _RESULTS)
    found = [
        FoundRow(roll, _joined([(header[column], row[column]) for column in results]))
        for roll, row in zip(rolls, body, strict=True)
    ]
    found = [row for row in found if row.roll or row.wording.text]
    titles = [" ".join(filter(None, row)) for row in above]
    places = (*(header[column] for column in spent or results[:1]), *titles)
    dice = next((it[0] for it in map(DICE.search, places) if it), "")
    column = next((header[it] for it in results[:1] if not _is_label(header[it])), "")
    table = Found("", found, dice, column=column, note=" ".join(filter(None, titles)))
    if found and not start and not any(rolls):
        table.doubt = (
            f'"{found[0].wording.text}" is taken as a result. If it is a header, remove it.'
        )
    return table


def _is_roll_label(label: str) -> bool:
    words = plain(DICE.sub("d", label)).split()
    return bool(words) and (set(words) <= _ROLLS or words[0] in ("roll", "d"))


def _is_label(cell: str) -> bool:
    known = plain(cell) in (
        "description",
        "notes",
        *_ROLLS,
        *_RESULTS,
        *_WEIGHTS,
        *(it for ends in _ENDS for it in ends),
    )
    return known or bool(DICE.fullmatch(re.sub(r"(?i)^(dice|roll)\W*|\)$", "", cell)))


def _is_header(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) > 1 or not row[0] or any(map(_is_label, row))


def _first_result(rows: Sequence[Cells]) -> int:
    """Titles and a header may stand above the results."""
    ranged = [any(read_range(cell.text) for cell in row) for row in rows]
    for place, row in enumerate(rows[:MOST_ABOVE]):
        if ranged[place]:
            break
        if _is_label(row[0].text) or any(_is_label(it.text) and it.text.isalpha() for it in row):
            return place + 1
    return ranged.index(True) if 2 * sum(ranged) >= len(rows) > 0 else 0


def _stacked(header: list[str], body: list[Cells]) -> tuple[list[str], list[Cells]]:
    """Books set a long table side by side: roll, result, roll, result."""
    for width in range(2, len(header) // 2 + 1):
        if header[0] and header == header[:width] * (len(header) // width):
            parts = (row[at : at + width] for at in range(0, len(header), width) for row in body)
            return header[:width], [part for part in parts if any(cell.text for cell in part)]
    return header, body


def _rolls(header: list[str], body: list[Cells]) -> tuple[Sequence[str | None], list[int]]:
    """Each row's range as written, and the columns that gave them."""
    labels = [plain(label) for label in header]
    columns = [[_roll_cell(row[column].text) for row in body] for column in range(len(header))]
    for ends in _ENDS:
        if set(ends) <= set(labels):
            low, high = map(labels.index, ends)
            return [*map(_from_ends, columns[low], columns[high])], [low, high]
    labelled = [place for place, label in enumerate(header) if _is_roll_label(label)]
    weights = [place for place, label in enumerate(labels) if label in _WEIGHTS]
    for place in (*labelled, *(it for it in range(len(header)) if it not in weights)):
        if len(header) > 1 and _holds_ranges(columns[place], place in (0, *labelled)):
            if date := next(filter(_DATE.fullmatch, columns[place]), None):
                raise Refusal(
                    f'The range "{date}" looks like a date: a spreadsheet has changed it. '
                    "Format that column as text, and type its ranges again."
                )
            rolls = [cell or None for cell in columns[place]]
            # A spreadsheet's own numbering of the rows has no label, and is no result.
            numbering = [0] if place and not header[0] and all(map(str.isdigit, columns[0])) else []
            return rolls, [place, *numbering]
    if weights:
        return _from_weights(columns[weights[0]]), weights[:1]
    return [None] * len(body), []


def _roll_cell(text: str) -> str:
    if "e+" in text.lower() and (number := whole(text)) is not None:
        return str(number)
    return "" if text.lower() in (*_NOTHING, "total") else text


def _holds_ranges(column: Sequence[str], expected: bool) -> bool:
    """Where ranges are not expected they must run on from 1, as prices and counts do not."""
    written = [cell for cell in column if cell]
    if expected:
        ranges = sum(bool(read_range(cell) or _DATE.fullmatch(cell)) for cell in written)
        return 2 * ranges >= len(written) > 0
    spans = [(0, 0), *(read_range(cell) or (None, None) for cell in written)]
    return bool(written) and all(
        high is not None and low == high + 1 for (_, high), (low, _) in pairwise(spans)
    )


def _from_ends(low: str, high: str) -> str | None:
    low, high = low.removesuffix(".0"), high.removesuffix(".0")
    return f"{low} to {high}" if low and high else low or (high and f"{high} or less") or None


def _from_weights(column: Sequence[str]) -> list[str | None]:
    for cell in column:
        if not re.fullmatch(r"[0-9]{1,5}(\.0+)?", cell):
            raise Refusal(f'A weight is a whole number, such as 3, and "{cell}" is not.')
    ends = accumulate((int(float(cell)) for cell in column), initial=0)
    return [f"{before + 1}-{last}" if last > before else None for before, last in pairwise(ends)]


def _joined(cells: Sequence[tuple[str, Wording]]) -> Wording:
    """The first result, then the others under their labels."""
    text = ""
    links: list[Link] = []
    for place, (label, cell) in enumerate(cells):
        if not cell.text or (place and cell.text.lower() in _NOTHING):
            continue
        links += cell.links
        if place and _ONWARD.fullmatch(plain(label)):
            links += [] if cell.links else [Link((cell.text,))]
            text += f" ({cell.text})"
        elif place and label:
            text += f"; {label}: {cell.text}"
        else:
            text += f", {cell.text}"
    return Wording(text[2:] if text[:1] in ",;" else text.strip(), tuple(links))
