"""The exact chance of each result of anything that rolls formulas."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rollbook.domain.dice.formula import Fallen, NeedsEachDie, Roller, Value, lone_pool
from rollbook.domain.dice.odds import TooManyTotals, chances, falls

MOST_WAYS = 50_000
Result = TypeVar("Result")
Ways = Sequence[tuple[Value, Fraction]]


def odds_of(work: Callable[[Roller], Result], most: int = MOST_WAYS) -> dict[Result, Fraction]:
    """Does the work once for each way that its dice can fall: by totals, unless it reads faces."""
    by_die: set[str] = set()
    while True:
        try:
            return _over_every_fall(work, by_die, most)
        except NeedsEachDie as need:
            by_die.add(need.notation)


def _over_every_fall(
    work: Callable[[Roller], Result], by_die: Collection[str], most: int
) -> dict[Result, Fraction]:
    found: dict[Result, Fraction] = defaultdict(Fraction)
    paths: list[tuple[tuple[Value, ...], Fraction]] = [((), Fraction(1))]
    while paths:
        values, chance = paths.pop()
        try:
            found[work(_Scripted(values))] += chance
        except _OneMoreRoll as more:
            ways = _ways(more.notation, more.notation in by_die)
            if (most := most - len(ways)) < 0:
                raise TooManyTotals from None
            paths += [((*values, value), chance * its) for value, its in reversed(ways)]
    return dict(found)


@lru_cache(maxsize=32)
def _ways(notation: str, by_die: bool) -> Ways:
    if (pool := lone_pool(notation)) is None:
        return [*chances(notation).items()]
    if not by_die:
        return [(Fallen(notation, it, None), its) for it, its in chances(notation).items()]
    ways = falls(pool)
    every = ways.total()
    return [(Fallen(notation, sum(it), it), Fraction(its, every)) for it, its in ways.items()]


class _OneMoreRoll(Exception):
    def __init__(self, notation: str) -> None:
        self.notation = notation


class _Scripted:
    def __init__(self, values: Sequence[Value]) -> None:
        self._values = iter(values)

    def __call__(self, notation: str) -> Value:
        if (value := next(self._values, None)) is None:
            raise _OneMoreRoll(notation)
        return value
