"""Which of a region's columns give the odds, and how: as ranges, two ends, weights or chances."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from rollbook.api.readers.tables.cells import (
    CHANCES,
    ENDS,
    WEIGHTS,
    Cell,
    Cells,
    Region,
    dice_named,
    holds_ranges,
    is_only_dice,
    is_roll_label,
    runs_on,
    spans_in,
)
from rollbook.api.readers.tables.weights import SHARE, by_chance, by_weight, is_chance
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import write_range

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)[0-9]+[-. ]+{_MONTH}|{_MONTH}[-. ]+[0-9]+|[0-9]+([-/.])[0-9]+\3[0-9]+.*")
_IN_WORDS = re.compile(r"(?i)(odds?|evens?|doubles|one|two|three|four|five|six)( (to|or) \w+)?")


class Rolls(Struct, frozen=True):
    """One way to roll on a region's results."""

    ranges: Sequence[str | None]
    """For each row. None if it gives none, and "" if it says that it cannot come up."""
    columns: Sequence[int] = ()
    """Those that gave them."""
    dice: str = ""
    doubt: str = ""


def rolls_in(region: Region) -> list[Rolls]:
    """Several, where each of several columns has its own odds for the same results."""
    labels = [plain(it.text) for it in region.header]
    if len(labels) == 1:
        return [Rolls([None] * len(region.body))]
    for ends in ENDS:
        if set(ends) <= set(labels):
            low, high = map(labels.index, ends)
            ranges = [*map(_from_ends, region.column(low), region.column(high))]
            return [Rolls(ranges, [low, high])]
    return (
        _range_columns(region)
        or _range_column(region, labels)
        or _weights(region, labels)
        or _chances(region, labels)
        or [Rolls([None] * len(region.body))]
    )


def _as_range(cell: Cell) -> str | None:
    """What is no range is kept as written, for the refusal to quote."""
    if cell.span and re.search(r"(?i)%|e\+", cell.text):
        return write_range(*cell.span)
    return None if cell.is_nothing else cell.text


def _from_ends(low: Cell, high: Cell) -> str | None:
    first, last = ((_as_range(it) or "").removesuffix(".0") for it in (low, high))
    return f"{first} to {last}" if first and last else first or (last and f"{last} or less") or None


def _has_spread(column: Cells) -> bool:
    return any(low != high for low, high in spans_in(column))


def _range_columns(region: Region) -> list[Rolls]:
    columns = {at: region.column(at) for at, label in enumerate(region.header) if label.text}
    rising = {at: it for at, it in columns.items() if holds_ranges(it) and _rises(it)}
    labels = [region.header[at].text for at in rising]
    if len(rising) < 2 or len(rising) == len(region.header):
        return []
    if not all(map(dice_named, labels)):
        # Beside a plain column of rolls, or with no spread, numbers are counts or prices.
        whole = [it for it in rising.values() if runs_on(it) and _has_spread(it)]
        if (
            any(map(is_only_dice, labels))
            or len(whole) < 1
            or len({*map(_start, rising.values())}) > 1
        ):
            return []
    return [
        Rolls([_as_range(it) or "" for it in column], [at], dice_named(region.header[at].text))
        for at, column in rising.items()
    ]


def _rises(column: Cells) -> bool:
    return all(it.low < after.low for it, after in pairwise(it for it in column if it.span))


def _start(column: Cells) -> float:
    return next(it.low for it in column if it.span)


def _range_column(region: Region, labels: list[str]) -> list[Rolls]:
    labelled = [at for at, it in enumerate(region.header) if is_roll_label(it.text)]
    for at in (*labelled, *range(len(labels))):
        column, is_expected = region.column(at), at in (0, *labelled)
        if labels[at] in WEIGHTS or (_says_chance(region.header[at]) and not _has_spread(column)):
            continue
        if is_expected and (date := next((it for it in column if _DATE.fullmatch(it.text)), None)):
            raise Refusal(
                f'The range "{date.text}" looks like a date: a spreadsheet has changed it. '
                "Format that column as text, and type its ranges again."
            )
        is_in_words = at in labelled and all(_IN_WORDS.fullmatch(it.text) for it in column)
        if is_in_words or (holds_ranges(column) if is_expected else runs_on(column, 1)):
            # A spreadsheet's own numbering of the rows has no label, and is no result.
            is_numbered = at and not labels[0] and all(it.text.isdigit() for it in region.column(0))
            ranges = [*map(_as_range, column)]
            return [Rolls(ranges, [at, *[0] * is_numbered], dice_named(region.header[at].text))]
    return []


def _weights(region: Region, labels: list[str]) -> list[Rolls]:
    for at in (at for at, label in enumerate(labels) if label in WEIGHTS):
        written = [it.text for it in region.column(at)]
        if all(it.endswith("%") for it in written):
            return []
        ranges, doubt = by_weight(written)
        return [Rolls(ranges, [at], doubt=doubt)]
    return []


def _says_chance(label: Cell) -> bool:
    return label.text == "%" or (not CHANCES.isdisjoint(plain(label.text).split()))


def _chances(region: Region, labels: list[str]) -> list[Rolls]:
    """A column of percentages elsewhere is taken as odds only if they add up."""
    found, fault = [], None
    for at, label in enumerate(region.header):
        column = region.column(at)
        in_percent = 2 * sum(bool(re.fullmatch(SHARE, it.text)) for it in column)
        is_numeric = any(is_chance(it.text) for it in column)
        written = ["0" if it.text and it.is_nothing else it.text for it in column]
        is_expected = _says_chance(label) or labels[at] in WEIGHTS
        if (is_expected and is_numeric) or in_percent > len(column):
            try:
                ranges, doubt = by_chance(written)
                found.append(Rolls(ranges, [at], doubt=doubt))
            except Refusal as refusal:
                if is_expected or not at:
                    raise
                fault = refusal if not label.text else fault
    if fault and not found:
        raise fault
    return found
