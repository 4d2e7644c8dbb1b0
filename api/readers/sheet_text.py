"""A sheet as people paste it: `Sword 15`, `Chaste 13 / Lustful 7`, under headings."""

import re
from itertools import groupby

from rollbook.api.readers.sheet_cells import Gathering, gather, is_heading
from rollbook.api.readers.values import Value, whole
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal

MOST_LINES = 5000
LONGEST_LINE = 2000

_NUMBER = r"[-+−]?[0-9]+(?:[,.][0-9]+)*"
_TOKEN = re.compile(
    rf"\[[ xX]?\]|\([ xX]\)|[✓✔☑☒☐□*]|[(\[]({_NUMBER})[)\]]"
    rf"|(?<![^\s/,;:=.|)])({_NUMBER})%?(?![^\s/,;.|*✓✔])"
)
_PAIR = re.compile(r"([^\d/]{1,40})/([^\d/]{1,40}?)[ :]*([0-9]+) ?/ ?([0-9]+)")
_LABELLED = re.compile(r"([^:=0-9]+?) *[:=]+ *(.*)")
_NEXT_FIELD = re.compile(r"(?:  |\t|[;,|] ?)(?=[^\W\d](?:[\w()]| (?! )){0,30}:)")
_DECORATION = re.compile(r"^(?:[-*+•>] +)+|\*\*|__|`|\[\[|\]\]")


def sheet_in(text: str, name: str) -> dict[str, Value]:
    lines = text.splitlines()
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise Refusal(
            f"A pasted sheet can have {MOST_LINES:,} lines of {LONGEST_LINE:,} characters."
        )
    worded = [field for line in lines for field in _fields(line) if plain(field)]
    gathering = Gathering()
    for in_cells, run in groupby(worded, key=_is_in_cells):
        if in_cells:
            gather(
                gathering, [[it.strip() for it in re.split(r"[\t|]", line)] for line in run], name
            )
        else:
            _take_lines(gathering, [*run])
    # A first line of words alone is the name.
    sheet = gathering.sheet
    title, value = next(iter(sheet.items()), ("", ""))
    if value is None and "name" not in map(plain, sheet):
        del sheet[title]
        return {"name": re.sub(r"(?i)^name ", "", title), **sheet}
    return sheet


def _fields(line: str) -> list[str]:
    """`Name: Bors   Age: 24` is two lines."""
    line = _DECORATION.sub("", line.strip(" ").replace("\N{NO-BREAK SPACE}", " "))
    label, colon, rest = line.partition(":")
    if not colon or is_heading(label):
        return [line]
    first, *others = _NEXT_FIELD.split(rest.lstrip())
    return [f"{label}: {first}".rstrip(), *others]


def _is_in_cells(line: str) -> bool:
    """A row of a table, unless each cell is a whole `Sword 15`."""
    cells = [cell.strip() for cell in re.split(r"[\t|]", line) if cell.strip()]
    return len(cells) > 1 and not any(re.search(r"[^\W\d][ :)]+[0-9]+$", it) for it in cells[:1])


def _take_lines(gathering: Gathering, lines: list[str]) -> None:
    lines = [" ".join(line.strip("|\t ").split()) for line in lines]
    while lines:
        line, *lines = lines
        values = lines[0].split() if lines else []
        if values and not re.search("[0-9]", line) and all(whole(it) is not None for it in values):
            stats = line.split() if values[1:] else [line]
            if len(stats) == len(values):  # SIZ DEX STR, with 10 8 14 beneath
                gathering.take([cell for pair in zip(stats, values, strict=True) for cell in pair])
                lines = lines[1:]
                continue
        _take_line(gathering, line)


def _take_line(gathering: Gathering, line: str) -> None:
    bare = line.strip("#=-[]: ")
    is_first = not gathering.sheet and not gathering.section
    if not re.search("[0-9]", line) and ":" not in bare:
        if is_heading(bare) or line.endswith(":") or (line.startswith("#") and not is_first):
            gathering.section = bare
        else:
            gathering.take([bare if is_first else line])
    elif labelled := _LABELLED.fullmatch(line):
        label, rest = labelled.groups()
        cells = _cells(rest)
        if is_heading(label) and cells and whole(cells[0]) is None:
            gathering.take([label, *(cells if len(cells) > 1 else [rest])])
            gathering.section = ""
        elif cells and whole(cells[0]) is not None and not _is_one_value(rest):
            gathering.take(_cells(line))
        elif plain(label):
            gathering.put(label, rest)
    else:
        gathering.take(_cells(line))


def _is_one_value(text: str) -> bool:
    """`12 years`, `10/12`: the words after the number are no further statistic."""
    cells = _cells(text)
    return len(cells) == 2 and bool(plain(cells[1])) and plain(cells[1]) != "x"


def _cells(line: str) -> list[str]:
    """The line's names, numbers and ticks, in order."""
    if "/" in line and (pairs := [*_PAIR.finditer(line)]) and not _PAIR.sub("", line).strip(" ,;"):
        return [it[group].strip(" ,;:") for it in pairs for group in (1, 3, 2, 4)]
    cells, start = [], 0
    for token in _TOKEN.finditer(line):
        cells += [*_words(line[start : token.start()]), token[1] or token[2] or token[0]]
        start = token.end()
    *most, last = [*cells, *_words(line[start:])] or [""]
    # A value that is no plain number: Damage 4d6, Purse £2.
    odd = re.fullmatch(r"(\D+?)[ :]+(\S*[0-9].*)", last) if not most else None
    return [*odd.groups()] if odd else [*most, last]


def _words(between: str) -> list[str]:
    words = between.strip(" \t/,;:=.|_…–—-")
    return [words] if words else []
