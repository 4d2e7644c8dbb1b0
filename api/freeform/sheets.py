"""A plain character from a sheet: every name with a value is a statistic."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rollbook.api.readers.documents import Value, whole
from rollbook.domain.freeform.characters import stat_value
from rollbook.domain.freeform.coin import COIN, MOST_COIN, PURSE_NAMES
from rollbook.domain.names import LONGEST_NAME, plain, tidy_name
from rollbook.domain.refusal import Refusal

GEAR_NAMES = ("gear", "equipment", "inventory", "items")
MOST_STATS = 1000


class PlainSheet(Struct):
    stats: dict[str, int | str] = {}
    gear: list[str] = []
    coin: int = 0
    not_understood: list[str] = []

    def give(self, stat: str, value: str) -> None:
        """In place of the coin, or of any statistic that is typed the same."""
        if plain(stat) in PURSE_NAMES:
            self.coin = COIN.read(value)
            return
        known = next((it for it in self.stats if plain(it) == plain(stat)), tidy_name(stat))
        self.stats[known] = stat_value(value)


def interpret(document: Mapping[str, Value]) -> PlainSheet:
    sheet = PlainSheet()
    taken: set[str] = set()
    for section, key, value in _leaves(document, ""):
        # Under `stats`, where an export puts them, even "name" and "gear" are statistics.
        role = "" if section == "stats" else plain(key)
        stat = f"{section} {key}" if plain(key) in taken else key
        if (role == "name" and not section) or value == []:
            continue
        if role in PURSE_NAMES and (coin := whole(value)) is not None and 0 <= coin <= MOST_COIN:
            sheet.coin = coin
        elif role in GEAR_NAMES and isinstance(value, list) and all(map(_is_single, value)):
            sheet.gear += [" ".join(str(item).split()) for item in value]
        elif _is_single(value) and _will_do(stat) and plain(stat) not in (*taken, *PURSE_NAMES):
            sheet.stats[tidy_name(stat)] = _as_stat(value)
            taken.add(plain(stat))
        else:
            sheet.not_understood.append(key)
        if len(taken) > MOST_STATS:
            raise Refusal(f"A character can have {MOST_STATS:,} statistics at most.")
    if not (sheet.stats or sheet.gear or sheet.coin) and sheet.not_understood:
        raise Refusal('Nothing on that sheet was understood. Statistics look like "Edge 3".')
    return sheet


def _leaves(document: Mapping[str, Value], section: str) -> Iterator[tuple[str, str, Value]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _leaves(value, key)
        else:
            yield section, key, value


def _is_single(value: Value) -> bool:
    return isinstance(value, str | int | float)


def _will_do(stat: str) -> bool:
    return bool(plain(stat)) and len(stat) <= LONGEST_NAME and stat.isprintable()


def _as_stat(value: Value) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return stat_value(str(value).removesuffix(".0") if isinstance(value, float) else str(value))
