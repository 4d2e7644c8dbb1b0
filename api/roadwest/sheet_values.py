"""The values on a hero's or a monster's sheet, as people write them."""

from collections.abc import Iterator, Mapping

from rollbook.api.readers.documents import Value, whole
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.bestiary import HIGHEST


def number(stat: str, value: object, low: int = 0, high: int = HIGHEST) -> int:
    found = whole(str(value).strip().removesuffix("%"))
    if found is None or not low <= found <= high:
        raise Refusal(f'{stat} is "{str(value)[:40]}", not a whole number from {low} to {high}.')
    return found


def flattened(sheet: Mapping[str, Value], section: str = "") -> Iterator[tuple[str, str, Value]]:
    """Each value, after the headings that it is under and its own name."""
    for key, value in sheet.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{section} {plain(key)}".strip())
        else:
            yield section, key, value
