"""Arguments as a script may give them."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=str | int)


def one_or_more(given: Item | Iterable[Item]) -> list[Item]:
    """One word is one item, and not its letters."""
    return [given] if isinstance(given, str | int) else [*given]
