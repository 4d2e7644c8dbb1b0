"""Names for imported tables: short, unique, and never another table's by accident."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count

from rollbook.api.catalogue import Catalogue
from rollbook.api.readers.found import Found
from rollbook.domain.names import LONGEST_NAME, plain, tidy_name


def key_of(name: str) -> str:
    """Names with one key cannot be told apart on the command line."""
    return plain(name).replace(" ", "")


def names_for(found: Sequence[Found], catalogue: Catalogue) -> list[str]:
    shelved = {key_of(name): name for name in catalogue.names}
    namesakes = Counter(key_of(table.name) for table in found)
    chosen: dict[str, str] = {}

    def is_open_to(table: Found, key: str) -> bool:
        if key in chosen or key not in shelved:
            return key not in chosen
        return bool(table.credit) and catalogue.get(shelved[key]).note.startswith(table.credit)

    for table in found:
        if table.insists and key_of(table.name) not in chosen:
            name = tidy_name(table.name)
        else:
            candidates = _candidates(table, shared=namesakes[key_of(table.name)] > 1)
            name = next(it for it in candidates if is_open_to(table, key_of(it)))
        chosen[key_of(name)] = shelved.get(key_of(name), name)
    return [*chosen.values()]


def _candidates(table: Found, shared: bool) -> Iterator[str]:
    name = _short(table.name)
    says_more = key_of(table.group) not in key_of(name)
    longer = _short(f"{table.group} {name}") if says_more else name
    numbered = (f"{longer} {number}" for number in count(2))
    return chain([longer] if shared else [name, longer], numbered)


def _short(name: str) -> str:
    """With room left for a number."""
    return tidy_name(" ".join(name.split())[: LONGEST_NAME - 10])
