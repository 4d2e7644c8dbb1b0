"""The tables in a Markdown note or a paste: ruled tables, numbered lines and plain lists."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from rollbook.api.readers.found import Found, FoundRow
from rollbook.api.readers.grid import table_in
from rollbook.api.readers.markup import from_markdown
from rollbook.api.readers.mentions import DICE
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.ranges import read_range

MOST_LINES = 20_000
LONGEST_TITLE = 80
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:.*\n){0,200}?---\n")
_HEADING = re.compile(r"#{1,6} +(.*)|\[!\w+\][-+]? (.*)")
_RULE = re.compile(r"(?=.*--|.*\|.*-)[-:|+= \t]+|[=*_]{3,}")
_BULLET = re.compile(r"^[-*+•◦▪][ \t]+(?:\[[ x]\] )?")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")
_WORD_END = re.compile(r"(?<=\S)(?:[.):,;|]?\s+|[.):,;|](?=\D)|[-–—](?=[A-Z]))")
# The dash of "3 - Wolves", or the count in "3, 4 wolves", belongs to the words.
_TAKES_TOO_MUCH = re.compile(r" [-–—]$|[.):,] [0-9]+$")


class _Section(Struct):
    heading: str
    lines: list[str]
    block_ids: list[str] = []


def tables_in(text: str) -> list[Found]:
    """A table with no title has an empty name."""
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"A note or a paste can have {MOST_LINES:,} lines at most. Split it up.")
    sections = [*_sections(text)]
    found = [table for section in sections for table in _marked_tables(section)]
    return found or [_plain_list(it) for it in sections if it.lines]


def _sections(text: str) -> Iterator[_Section]:
    """A section ends at a heading, or at the block id that Obsidian puts under a table."""
    section = _Section("", [])
    for line in _shown_lines(text):
        if heading := _HEADING.fullmatch(line):
            yield section
            section = _Section((heading[1] or heading[2] or "").rstrip("# "), [])
        elif re.fullmatch(r"={3,}|-{3,}", line) and len(section.lines) == 1:
            section = _Section(section.lines[0], [])
        elif block := _BLOCK_ID.fullmatch(line):
            section.block_ids.append(block[1])
            yield section
            section = _Section("", [])
        elif section.lines and _is_lone_range(section.lines[-1]) and re.search(r"[^\W\d]", line):
            section.lines[-1] += f"\t{line}"  # Copying from a PDF gives each cell a line.
        elif line and ("|" in line or not _RULE.fullmatch(line)):
            section.lines.append(line)
    yield section


def _is_lone_range(line: str) -> bool:
    return len(line) < LONGEST_TITLE and read_range(line) is not None


def _shown_lines(text: str) -> Iterator[str]:
    """Without front matter, comments, quotation marks, or code unless that is all there is."""
    text = _FRONT_MATTER.sub("", text.replace("\N{NO-BREAK SPACE}", " "))
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)|(?m:^)%%.*?(?:%%|\Z)", "", text)
    parts = re.split(r"(?m)^ *(?:```|~~~).*$", text)
    outside = "".join(parts[::2])
    for line in (outside if outside.strip() else "".join(parts)).splitlines():
        line = re.sub(r"^(?: *>(?![=0-9]| [0-9]+ ))+", "", line).rstrip().lstrip(" ")
        yield line if line.count("\t") > 1 else line.lstrip()


def _marked_tables(section: _Section) -> list[Found]:
    for reader in (_ruled_tables, _numbered_tables, _bulleted_table):
        if found := [*reader(section)]:
            found[-1].aliases = tuple(section.block_ids)
            found[-1].name = found[-1].name or "".join(section.block_ids)
            return found
    return []


def _titled(table: Found, section: _Section, above: list[str], first: bool) -> Found:
    """The first table takes the heading. Others take the short line above them."""
    caption = above[-1] if above and len(above[-1]) <= LONGEST_TITLE else ""
    caption = "" if caption.endswith(".") else caption
    title = from_markdown((section.heading if first else "") or caption or section.heading).text
    hints = (title, *(line for line in above[-1:] if re.match(r"(?i)\W*(roll|dice)\b", line)))
    table.dice = table.dice or next((it[0] for it in map(DICE.search, hints) if it), "")
    title = re.sub(rf"(?i)^roll (an? )?(?={DICE.pattern})", "", title)
    table.name = DICE.sub("", title).replace("()", "").replace("[]", "").strip(" :-–—,")
    return table


def _ruled_tables(section: _Section) -> Iterator[Found]:
    above: list[str] = []
    first = True
    for is_ruled, run in groupby(section.lines, key=lambda line: bool(_CELL_EDGE.search(line))):
        lines = [*run]
        if not is_ruled or len(lines) < 2:
            above = lines
            continue
        headers = [place - 1 for place, line in enumerate(lines) if place and _RULE.fullmatch(line)]
        starts = sorted({0, *headers})
        for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
            grid = [_cells(line) for line in lines[start:stop] if not _RULE.fullmatch(line)]
            headed = start in headers and bool(grid) and not read_range(grid[0][0])
            if (table := table_in(grid, from_markdown, headed=headed)).rows:
                yield _titled(table, section, above, first)
            above, first = [], False


def _cells(line: str) -> list[str]:
    cells = _CELL_EDGE.split(line.strip().removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _split(line: str) -> list[str] | None:
    """A line's range and the cells after it, if it starts with a range."""
    line = re.sub(r"^\*\*(.{1,20}?)\*\*", r"\1", _BULLET.sub("", line))
    if "\t" in line and read_range(line.partition("\t")[0]):
        return line.split("\t")
    for end in reversed([*_WORD_END.finditer(line[:24])]):
        roll, rest = line[: end.start()], line[end.end() :]
        if rest and read_range(roll) and not _TAKES_TOO_MUCH.search(roll):
            return [roll, *re.sub(r"^[-–—:=] +", "", rest).split("\t")]
    return None


def _is_numbered(section: _Section) -> bool:
    """Whether lines start with their rolls, rather than with counts such as "2 wolves"."""
    lines = [_BULLET.sub("", line) for line in section.lines if _split(line)]
    bullets = [line for line in section.lines if _BULLET.match(line)]
    if len(lines) < max(2, len(bullets)):
        return False
    bare = [found for line in lines if (found := re.match(r"([0-9]{1,9}) ([^\W\d])", line))]
    if len(bare) < len(lines):
        return True
    numbers = [int(found[1]) for found in bare]
    if (
        numbers == [*range(numbers[0], numbers[0] + len(numbers))]
        and numbers[0] <= len(numbers) / 2
    ):
        return True
    are_most = 2 * len(lines) > len(section.lines)
    return are_most and (numbers[0] == 1 or not any(found[2].islower() for found in bare))


def _numbered_tables(section: _Section) -> Iterator[Found]:
    if not _is_numbered(section):
        return
    above: list[str] = []
    grid: list[list[str]] = []
    loose: list[str] = []
    first = True
    for line in section.lines:
        if (cells := _split(line)) is None:
            if grid and not loose and line[0].islower() and not DICE.match(line):
                grid[-1][-1] += f" {line}"  # A page's width has broken the row.
            else:
                loose.append(line)
            continue
        if grid and loose and _starts_again(grid, cells):
            yield _numbered_table(grid, section, above, first)
            grid, first = [], False
        if grid:
            grid += [["", it.strip()] for it in loose]
        else:
            above = loose
        grid.append(cells)
        loose = []
    grid += [["", it.strip()] for it in loose]
    yield _numbered_table(grid, section, above, first)


def _starts_again(grid: list[list[str]], cells: list[str]) -> bool:
    (low, _), (first, _) = (read_range(it[0]) or (None, None) for it in (cells, grid[0]))
    return low is None or low <= max(first or 0, 3)


def _numbered_table(
    grid: list[list[str]], section: _Section, above: list[str], first: bool
) -> Found:
    if len({row[0] for row in grid}) == 1:
        grid = [row[1:] for row in grid]  # Markdown numbers a list whose every item says "1."
    header = [""] * len(grid[0])
    if above and (labels := re.split(r"\t| {2,}", above[-1]))[1:]:
        header, above = labels, above[:-1]
    elif above and re.fullmatch(
        rf"(?i)(roll|{DICE.pattern}|[ ()])+[,; ]+(result|text)s?", above[-1]
    ):
        header, above = [above[-1], ""], above[:-1]
    return _titled(table_in([header, *grid], from_markdown, headed=True), section, above, first)


def _bulleted_table(section: _Section) -> Iterator[Found]:
    places = [place for place, line in enumerate(section.lines) if _BULLET.match(line)]
    if len(places) > 1:
        items = (_BULLET.sub("", section.lines[place]) for place in places)
        table = Found("", [FoundRow(None, from_markdown(item)) for item in items])
        yield _titled(table, section, section.lines[: places[0]], first=True)


def _plain_list(section: _Section) -> Found:
    """Its first line is a title only if it ends with a colon, or names a die that fits the rest."""
    first, *others = section.lines
    die = re.search(r"(?i)\b1?d([0-9]{1,5})\)?$", first)
    above = [first] if first.endswith(":") or (die and int(die[1]) == len(others)) else []
    rows = [FoundRow(None, from_markdown(line)) for line in section.lines[len(above) :]]
    return _titled(Found("", rows, aliases=tuple(section.block_ids)), section, above, first=True)
