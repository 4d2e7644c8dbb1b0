"""A sheet from rows of cells: a row to a statistic, or a header row and a row of values."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rollbook.api.readers.values import Value, whole
from rollbook.domain.names import best_matches, listed, plain
from rollbook.domain.refusal import Refusal

Row = Sequence[str]
MOST_CELLS = 20_000

_HEADING = re.compile(
    r"(\w+ )?(attributes|statistics|stats|characteristics|traits|skills|passions|checks"
    r"|gear|equipment|inventory|horses?|squires|family)"
)
_LISTS = ("checks", "checked", "gear", "equipment", "inventory")
TICKS = ("x", "[x]", "(x)", "*", "✓", "✔", "☑", "☒", "yes", "y", "true")
NO_TICKS = ("no", "n", "false")
_COLUMNS = {
    "value": ("value", "values", "score", "rating"),
    "stat": ("stat", "statistic", "skill", "attribute", "trait", "key", "field", "name"),
    "section": ("section", "category", "type", "kind", "group"),
    "check": ("check", "checked", "xp", "experience"),
}


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(plain(text)))


class Gathering:
    """A sheet, as its rows come. What has no value is kept with None, for the game to report."""

    def __init__(self) -> None:
        self.sheet: dict[str, Value] = {}
        self.section = ""

    def take(self, row: Row) -> None:
        cells = [cell for cell in row if plain(cell) or cell in TICKS]
        if _opens_with_section(cells):
            self.section, *cells = cells
        if len(cells) > 1 and plain(cells[0]) in _LISTS:
            self.put(cells[0], ", ".join(cells[1:]))
        elif plain(self.section) in _LISTS and not any(map(_is_number, cells)):
            self.put(self.section, ", ".join(cells))
        elif len(cells) == 2 and not all(map(_is_number, cells)):
            self.put(*sorted(cells, key=_is_number))
        else:
            self._take_pairs(cells)

    def _take_pairs(self, cells: list[str]) -> None:
        ticked = bool(cells) and cells[0].lower() in TICKS
        cells = cells[ticked:]
        if [*map(_is_number, cells)] == [False, True, True, False]:
            cells = [*cells[:2], cells[3], cells[2]]  # Chaste 13 / 7 Lustful
        while cells:
            stat, *cells = cells
            numbers = []
            while cells and _is_number(cells[0]):
                numbers.append(cells.pop(0))
            if numbers and cells and cells[0].lower() in (*TICKS, *NO_TICKS):
                ticked |= cells.pop(0).lower() in TICKS
            self.put(stat, "/".join(numbers))
            if ticked:
                self.put("checks", stat)
            ticked = False

    def put(self, stat: str, written: str) -> None:
        stat = stat.strip(" :=.")
        if plain(stat) in _LISTS:
            items = self.sheet.setdefault("checks" if "check" in plain(stat) else stat, [])
            if isinstance(items, list):
                items += filter(None, (it.strip() for it in re.split(r"[,;](?![^()]*\))", written)))
            return
        place: Value = self.sheet
        if self.section and plain(self.section) not in _LISTS:
            place = self.sheet.setdefault(self.section.strip(" :"), {})
        if not isinstance(place, dict):
            raise Refusal(f'"{self.section}" is given both as a heading and with a value.')
        value = whole(written) if _is_number(written) else written or None
        if place.get(stat) is None:
            place[stat] = value
        elif value not in (None, place[stat]):
            raise Refusal(f'"{stat}" is given twice, as {place[stat]} and {value}. Keep one.')


def _is_number(cell: str) -> bool:
    return whole(cell) is not None


def _opens_with_section(cells: Row) -> bool:
    """`Skills`, or `Combat, Sword, 15`."""
    shape = [*map(_is_number, cells[:3])]
    if shape == [False, False, True]:
        return cells[0].lower() not in TICKS
    return bool(cells) and is_heading(cells[0]) and shape[1:2] != [True]


def sheet_in(rows: Sequence[Row], name: str) -> dict[str, Value]:
    """`name` picks one character, where the file holds several."""
    gathering = Gathering()
    gather(gathering, rows, name)
    return gathering.sheet


def gather(gathering: Gathering, rows: Sequence[Row], name: str) -> None:
    if sum(sum(map(bool, row)) for row in rows) > MOST_CELLS:
        raise Refusal(f"A sheet can have {MOST_CELLS:,} cells at most.")
    used = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = [row for row in zip(*used, strict=True) if any(row)]
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
    for title in rows[:start]:
        gathering.take(title)
    if not rows[start:]:
        return
    rows = rows[start:]
    if plain("".join(rows[0][1:])) == "name":
        rows = [row[::-1] for row in rows]  # The values come first.
    header, *body = _without_second_header(rows)
    body = [row for row in body if row != header]
    columns = {
        role: next(
            (at for word in words for at, it in enumerate(header) if plain(it) == word), None
        )
        for role, words in _COLUMNS.items()
    }
    if columns["value"] is not None:
        _gather_labelled(gathering, body, columns)
    elif _is_header_of_values(header, body):
        for stat, value in _one_character(header, body, name):
            if value:
                gathering.put(stat, value)
    else:
        for row in (header, *body):
            gathering.take(row)


def _without_second_header(rows: Sequence[Row]) -> Sequence[Row]:
    """Over a wide row of values there may also be a row of sections, or one of units."""
    if (
        len(rows) < 3
        or any(map(_is_number, (*rows[0], *rows[1])))
        or sum(map(_is_number, rows[2])) < 3
    ):
        return rows
    return [max(rows[:2], key=lambda row: len({*filter(plain, row)})), *rows[2:]]


def _gather_labelled(
    gathering: Gathering, body: Sequence[Row], columns: dict[str, int | None]
) -> None:
    if columns["stat"] is None:
        columns["stat"] = min({0, 1, 2, 3} - {*columns.values()})
    for row in body:
        cell = {
            role: "" if at is None else "".join(row[at : at + 1]) for role, at in columns.items()
        }
        others = [it for at, it in enumerate(row) if it and at not in columns.values()]
        if columns["section"] is not None:
            gathering.section = cell["section"]
        if cell["value"]:
            gathering.put(cell["stat"], cell["value"])
        else:
            gathering.take([cell["stat"]])
        if cell["check"].lower() in (*TICKS, "1"):
            gathering.put("checks", cell["stat"])
        if [*map(_is_number, others)] == [False, True]:
            gathering.take(others)  # the opposite trait


def _is_header_of_values(header: Row, body: Sequence[Row]) -> bool:
    if not body or any(map(_is_number, header)) or not any(map(_is_number, body[0])):
        return False
    labels = sum(map(bool, header))
    is_section = is_heading(header[0]) and "name" not in map(plain, header)
    if is_section or labels < sum(map(bool, body[0])) - 1:
        return False
    return labels > 2 or not header[0] or _is_number(body[0][0])


def _one_character(header: Row, body: Sequence[Row], name: str) -> Iterator[tuple[str, str]]:
    """Characters may run down the page, or across it."""
    body = [row for row in body if sum(map(bool, row)) > 1 and plain(row[0]) != "total"]
    place = next((at for at, it in enumerate(header) if plain(it) in ("name", "character")), 0)
    down = {row[place]: row for row in body}
    across = header[1:]
    if len(body) == 1:
        return ((stat, it) for stat, it in zip(header, body[0], strict=True) if stat)
    if len(found := best_matches(name, down)) == 1:
        return ((stat, it) for stat, it in zip(header, down[found[0]], strict=True) if stat)
    if len(found := best_matches(name, across)) == 1:
        return ((row[0], row[header.index(found[0])]) for row in body)
    raise Refusal(
        f"The file seems to hold several characters ({listed([*down][:5])}), and "
        f'"{name}" does not pick one. Use a name from it, or keep one row of values.'
    )
