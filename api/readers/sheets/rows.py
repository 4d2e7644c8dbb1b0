"""What the rows of a grid are: headers over columns of values, or labels over records."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from rollbook.api.readers.account import Piece
from rollbook.api.readers.sheets import phrases
from rollbook.api.readers.sheets.vocabulary import Vocabulary, meaning
from rollbook.domain.names import plain

_COLUMNS = meaning(
    value="value, values, val, score, rating, amount",
    total="total, final",
    current="current, now",
    label="stat, statistic, skill, attribute, trait, passion, key, field, name, characteristic, "
    "ability, weapon, opposite, virtue, vice, property, label",
    section="section, category, type, kind, group",
    check="check, checked, xp, experience, tick, exp",
)


class Cell(Struct, frozen=True, eq=False):
    column: int
    text: str
    piece: Piece

    @property
    def is_value(self) -> bool:
        """Perhaps with its modifier: `16 (+3)`."""
        return phrases.is_value(re.sub(r"(?<=[0-9]) ?\([-+−–]?[0-9]+\)$", "", self.text))

    @property
    def is_tick(self) -> bool:
        return self.text.lower() in phrases.TICKS

    @property
    def is_box(self) -> bool:
        return self.is_tick or self.text.lower() in phrases.NO_TICKS

    @property
    def is_phrase(self) -> bool:
        """It has a label and a value of its own."""
        return bool(re.search(r"[^\W\d][ :)]+\(?[0-9/]+[)%]?( ?[✓✔*])?$|\w: +\w", self.text))

    @property
    def heads(self) -> str:
        """What a column under these words holds, if they say."""
        key = plain(self.text)
        last = _COLUMNS.get(key.rpartition(" ")[2], "") if key.count(" ") == 1 else ""
        return (
            "check"
            if self.text in "✓✔☑"
            else _COLUMNS.get(key, last * (last not in ("total", "current")))
        )


Row = Sequence[Cell]


class Columns(Struct, frozen=True):
    """Of one block, under a header such as `Skill | Value | Check`."""

    label: int
    value: int
    section: int | None
    check: int | None


def columns_under(header: Row) -> list[Columns]:
    """Nothing, unless the row is such a header. A total outranks the parts before it."""
    if are_years(header[1:]) and (header[0].heads == "label" or plain(header[0].text) == "year"):
        return [Columns(header[0].column, header[-1].column, None, None)]
    if len(header) < 2 or any(it.is_value or it.is_phrase for it in header):
        return []
    labels = [it.column for it in header if it.heads == "label"]
    values = [it.column for it in header if it.heads == "value"]
    if any(it.heads == "label" and plain(it.text) != "name" for it in header):
        values = [it.column for it in header if it.heads == "total"] or values
        values = values or [it.column for it in header if it.heads == "current"]
    free = [it.column for it in header if not it.heads]
    blocks: list[Columns] = []
    for value in values[:100]:
        start = blocks[-1].value + 1 if blocks else 0
        taken = {it.label for it in blocks}
        before = [it for it in labels if start <= it < value and it not in taken]
        beside = [it for it in free if it == value - 1 and it not in taken]
        after = [it for it in labels if it > value and it not in taken]
        label = [*before[-1:], *beside, *after, value - 1][0]
        section, check = (_nearest(header, it, value) for it in ("section", "check"))
        blocks.append(Columns(label, value, section, check))
    return blocks


def are_years(cells: Row) -> bool:
    years = [int(it.text) for it in cells if re.fullmatch("[1-9][0-9]{2,3}", it.text)]
    return len(years) == len(cells) > 1 and years == sorted(years)


def _nearest(header: Row, role: str, value: int) -> int | None:
    """With one such column to a block, each block takes its own, on whichever side they stand."""
    columns = [it.column for it in header if it.heads == role]
    values = [it.column for it in header if it.heads == "value"]
    if len(columns) == len(values) and value in values:
        return columns[values.index(value)]
    is_shared = role == "section" or len(values) < 2
    return next((it for it in columns if is_shared or it == value + 1), None)


def is_over_record(header: Row, below: Row, known: Sequence[Vocabulary]) -> bool:
    """`SIZ, DEX` over `14, 11`, and not `Name, Bors` over `Age, 24`."""

    def knows(cell: Cell) -> bool:
        return any(it.knows(cell.text) for it in known)

    headed = {it.column for it in header}
    under = [it for it in below if it.column in headed]
    if min(len(header), len(under)) < 2 or len(under) < len(below) - 1:
        return False
    if any(it.is_value or it.is_phrase for it in header):
        return False
    if knows(below[0]) and below[1].is_value and plain(header[0].text) != "name":
        return False
    is_of_a_role = len(header) > 2 and bool(known[0].role(header[0].text))
    if 2 * (sum(map(knows, header)) + is_of_a_role) > len(header):
        return any(it.is_value for it in under) or not any(map(knows, below[:1]))
    if any(knows(it) and after.is_value for it, after in pairwise(below)):
        return False
    is_in_pairs = len(below) % 2 == 0 and not any(it.is_value for it in below[::2])
    return any(it.is_value for it in under) and not is_in_pairs
