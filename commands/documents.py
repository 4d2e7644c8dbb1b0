"""Users' TOML, YAML and JSON files as plain nested values, within stated limits."""

import json
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import yaml

from rollbook.domain.refusal import Refusal

Value: TypeAlias = "str | int | float | bool | list[Value] | dict[str, Value] | None"

LARGEST_SHEET = 2_000_000
MOST_YAML_VALUES = 20_000


def read_text(path: Path, largest: int) -> str:
    if not path.exists() or path.is_dir():
        raise Refusal(f"There is no file {path}.")
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(largest + 1)
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None
    if len(text) > largest:
        raise Refusal(f"{path} is too large: the limit is {largest:,} characters.")
    return text


def read_sheet(path: Path) -> dict[str, Value]:
    """A character's sheet. Numbers may come as text, for the game to read."""
    document = parse(read_text(path, LARGEST_SHEET), path)
    if not isinstance(document, dict):
        raise Refusal(f"{path} is not a sheet: it should hold names with their values.")
    return document


def parse(text: str, path: Path) -> Value:
    kind = path.suffix.lower()
    document: Value
    try:
        if kind == ".toml":
            document = tomllib.loads(text)
        elif kind == ".json":
            document = json.loads(text, object_pairs_hook=_without_repeats)
        elif kind in (".yaml", ".yml"):
            document = _YamlWalk().value(yaml.compose(text, Loader=yaml.SafeLoader))
        else:
            raise Refusal(
                f"Rollbook reads .toml, .yaml and .json files, and {path} is none of them."
            )
    except (ValueError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('"<unicode string>", ', "").split())
        raise Refusal(f"{path} is not valid {kind[1:].upper()}: {cause}") from None
    except RecursionError:
        raise Refusal(f"{path} is nested too deeply to read.") from None
    return document


def _without_repeats(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise ValueError(f'"{key}" is given twice, with different values')
    return found


class _YamlWalk:
    """Keeps every scalar as text, since YAML would read `010` as 8 and `No` as false."""

    def __init__(self) -> None:
        self.values = 0

    def value(self, node: yaml.Node | None) -> Value:
        self.values += 1
        if self.values > MOST_YAML_VALUES:
            raise ValueError(f"with its aliases it holds more than {MOST_YAML_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            return _without_repeats((str(self.value(k)), self.value(v)) for k, v in node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item) for item in node.value]
        return None if node is None or node.tag.endswith(":null") else str(node.value)
