"""Users' files as text, cells or plain nested values, within stated limits."""

import csv
import io
import json
import re
import tomllib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import yaml

from rollbook.api.pastes import PASTE, pasted
from rollbook.api.pastes import called as called
from rollbook.api.readers.values import Value as Value
from rollbook.api.readers.values import whole as whole
from rollbook.domain.refusal import Refusal

NESTED_KINDS = {".toml": "TOML", ".json": "JSON", ".yaml": "YAML", ".yml": "YAML"}
CELL_KINDS = (".csv", ".tsv")
LARGEST_SHEET = 2_000_000
LARGEST_YAML = 200_000
MOST_YAML_VALUES = 20_000
MOST_YAML_CHARACTERS = 2_000_000
MOST_JSON_VALUES = 500_000
MOST_TOML_VALUES = 200_000
MOST_TOML_TABLES = 60_000
LONGEST_BARE_WORD = 1_000
DEEPEST_NESTING = 40

# A string or comment matches even if it never ends, so that no text is scanned twice.
_JSON_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|([,\[{])')
_TOML_TOKEN = re.compile(
    r"""(?sx) "{3} (?: [^"\\]++ | "{0,2}\\. | "{1,2}[^"\\] )*+ "{0,5}
      | '{3} .*? (?: '{3,5} | \Z )
      | " (?: [^"\\\n]++ | \\. )*+ "? | '[^'\n]*+'? | \#[^\n]*+
      | (?P<word>[\w-]++) | (?P<mark>\[\[?|[.,={\n])"""
)


def read_text(path: Path, largest: int) -> str:
    try:
        text = pasted().read(largest + 1) if path == PASTE else _saved(path, largest + 1)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(
            f"{called(path)} is not UTF-8 text. Save it as UTF-8 "
            '(in a spreadsheet, as "CSV UTF-8") and try again.'
        )
    if len(text) > largest:
        raise Refusal(f"{called(path)} is too large: the limit is {largest:,} characters.")
    # What is copied from a chat comes in a code fence.
    if text.count("```") == 2 and (fenced := re.fullmatch(r"(?s)```\w*\n(.*)```", text.strip())):
        text = fenced[1]
    if not text.strip():
        raise Refusal(f"{called(path)} is empty.")
    return text


def _saved(path: Path, most: int) -> str:
    if not path.exists() or path.is_dir():
        raise Refusal(f"There is no file {path}.")
    with path.open(encoding="utf-8-sig") as file:
        return file.read(most)


def kind_of_text(text: str, path: Path) -> str:
    """The file's suffix. A paste has none, so its first lines tell JSON and TOML from prose."""
    suffix = path.suffix.lower()
    if suffix in (*NESTED_KINDS, *CELL_KINDS, ".md"):
        return suffix
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return ".json"
    if re.search(r'(?m)^(name *= *"|rows *= *\[|\[\[rows\]\])', text):
        return ".toml"
    return ".txt"


def read_sheet(path: Path, name: str = "") -> dict[str, Value]:
    """A character's sheet, for a game to interpret. Numbers may come as text: see `whole`.

    `name` picks the character where a spreadsheet holds several. Words that came with no value
    are keys whose value is None.
    """
    from rollbook.api.readers import actor, sheet_cells, sheet_text

    text = read_text(path, LARGEST_SHEET)
    kind = kind_of_text(text, path)
    if kind in CELL_KINDS:
        return sheet_cells.sheet_in(cells(text, path), name)
    if kind not in NESTED_KINDS:
        return sheet_text.sheet_in(text, name)
    document = parse(text, path)
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if not isinstance(document, dict):
        raise Refusal(f"{called(path)} is not a sheet: it should hold names with their values.")
    return actor.sheet_in(document) if actor.is_actor(document) else document


def cells(text: str, path: Path) -> list[list[str]]:
    """The rows of a CSV file, by the separator that it declares or that most of its lines hold."""
    if declared := re.match(r'"?sep=(.)"?\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        lines = re.sub(r'"[^"]*"', "", text).split("\n")
        holding = {mark: sum(mark in line for line in lines) for mark in "\t;,|"}
        separator = max(holding, key=holding.__getitem__)
        # In a file of one column, a rare mark is part of the words.
        separator = separator if 3 * holding[separator] > sum(map(bool, lines)) else ","
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except (csv.Error, ValueError) as error:
        raise Refusal(
            f"{called(path)} is not valid CSV at line {reader.line_num}: {error}"
        ) from None
    if text.count('"') % 2 and any("\n" in cell for row in rows for cell in row):
        raise Refusal(f'{called(path)} has a quotation mark (") that is never closed.')
    return [row for row in rows if any(row)]


def parse(text: str, path: Path) -> Value:
    kind = NESTED_KINDS.get(kind_of_text(text, path))
    document: Value
    try:
        if kind == "TOML":
            _weigh_toml(text, path)
            document = tomllib.loads(text)
        elif kind == "JSON":
            _weigh_json(text, path)
            document = json.loads(text, object_pairs_hook=_without_repeats)
        elif kind == "YAML":
            if len(text) > LARGEST_YAML:
                raise _too_large(path, f"YAML can have {LARGEST_YAML:,} characters")
            document = _YamlWalk().value(yaml.compose(text, Loader=yaml.SafeLoader))
        else:
            raise Refusal(f"{called(path)} is not a .toml, .yaml or .json file.")
        return _vetted(document, DEEPEST_NESTING)
    except (ValueError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('"<unicode string>", ', "").split())
        raise Refusal(f"{called(path)} is not valid {kind}: {cause}") from None
    except RecursionError:
        raise Refusal(
            f"{called(path)} is nested too deeply: the limit is {DEEPEST_NESTING} levels."
        ) from None


def _weigh_toml(text: str, path: Path) -> None:
    """Before parsing, which takes a kilobyte a table, and the square of a dotted key's length."""
    dots = tables = values = 0
    for token in _TOML_TOKEN.finditer(text):
        if len(token["word"] or "") > LONGEST_BARE_WORD:
            raise _too_large(path, f"a key or number can have {LONGEST_BARE_WORD:,} characters")
        if mark := token["mark"]:
            dots = dots + 1 if mark == "." else 0
            tables += mark[0] in ".[{"
            values += mark in ",="
        if dots > DEEPEST_NESTING:
            raise RecursionError
        if tables > MOST_TOML_TABLES or values > MOST_TOML_VALUES:
            most = f"{MOST_TOML_VALUES:,} values, in {MOST_TOML_TABLES:,} tables and lists"
            raise _too_large(path, f"TOML can have {most}")


def _weigh_json(text: str, path: Path) -> None:
    """Before parsing, which takes a hundred times the room of a `[]`."""
    if sum(map(text.count, ",[{")) <= MOST_JSON_VALUES:
        return
    marks = (it for it in _JSON_TOKEN.finditer(text) if it[1])
    if next(islice(marks, MOST_JSON_VALUES, None), None):
        raise _too_large(path, f"JSON can have {MOST_JSON_VALUES:,} values")


def _too_large(path: Path, limit: str) -> Refusal:
    return Refusal(f"{called(path)} is too large: {limit}.")


def _vetted(value: object, levels: int) -> Value:
    """With TOML's dates as text, and without the half characters that an escape can spell."""
    if levels < 0:
        raise RecursionError
    if isinstance(value, dict):
        for key, it in value.items():  # in place, as a copy would double the memory
            value[_vetted(key, 0)] = _vetted(it, levels - 1)
        return value
    if isinstance(value, list):
        return [_vetted(it, levels - 1) for it in value]
    if value is None or isinstance(value, int | float):
        return value
    return str(value).encode().decode()


def _without_repeats(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f'"{key}" is given twice, with different values')
        found[key] = value
    return found


class _YamlWalk:
    """Keeps every scalar as text, since YAML would read `010` as 8 and `No` as false."""

    def __init__(self) -> None:
        self.values = self.characters = 0

    def value(self, node: yaml.Node | None) -> Value:
        self.values += 1
        if self.values > MOST_YAML_VALUES:
            raise ValueError(f"with its aliases it holds more than {MOST_YAML_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            own = _without_repeats((str(self.value(k)), self.value(v)) for k, v in node.value)
            merged = own.pop("<<", [])
            for inherited in merged if isinstance(merged, list) else [merged]:
                own = {**inherited, **own} if isinstance(inherited, dict) else own
            return own
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item) for item in node.value]
        if node is None or node.tag.endswith(":null"):
            return None
        self.characters += len(node.value)
        if self.characters > MOST_YAML_CHARACTERS:
            raise ValueError(f"with its aliases it holds over {MOST_YAML_CHARACTERS:,} characters")
        return str(node.value)
