"""Names the code that made something, so that what is kept of it can never be stale."""

import re
from collections.abc import Iterable
from functools import cache

from rollbook.domain.hashing import blake2b
from rollbook.domain.ruleset import Ruleset

# Every layer's folder lies beside this one.
_ROOT = __file__.removesuffix("fingerprint.py") + "../"
_IMPORT = re.compile(rb"from rollbook\.([\w.]+) import (\([^)]*|.*)")


@cache
def fold_fingerprint(rules: Ruleset) -> str:
    """It changes with any field of a state or of the refs, and with any event's `apply`."""
    kinds = (*rules.shared_events, *(game.state for game in rules.games))
    events = (it for game in rules.games for it in game.homes_of_events())
    return fingerprint({"rollbook.journal.refs", *(it.__module__ for it in kinds), *events})


def fingerprint(modules: Iterable[str]) -> str:
    """A hash of these modules' source, and of all of ours that they import."""
    sources: dict[str, bytes] = {}
    wanted = [it.removeprefix("rollbook.") for it in modules]
    while wanted:
        if (module := wanted.pop()) in sources:
            continue
        sources[module] = _source(module)
        for origin, names in _IMPORT.findall(sources[module]):
            wanted.append(home := origin.decode())
            if not (sources.get(home) or _source(home)):  # a package, so these are its modules
                wanted += (f"{home}.{it}" for it in re.findall(r"\w+", names.decode()))
    return blake2b(b"".join(sources[it] for it in sorted(sources)), digest_size=8).hexdigest()


@cache
def _source(module: str) -> bytes:
    try:
        with open(f"{_ROOT}{module.replace('.', '/')}.py", "rb") as file:  # noqa: PTH123 (speed)
            return file.read()
    except FileNotFoundError:
        return b""
