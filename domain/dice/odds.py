"""The exact chance of each total that some dice can show."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from operator import add

from rollbook.domain.dice.expression import Arithmetic, Constant, Expression, Pool
from rollbook.domain.dice.notation import parse
from rollbook.domain.refusal import Refusal

MOST_COMBINATIONS = 200_000
Ways = Counter[int]


class TooManyTotals(Refusal):
    def __init__(self) -> None:
        super().__init__("Those dice can fall in too many ways to count exactly.")


def chances(notation: str) -> Mapping[int, Fraction]:
    ways = _ways(parse(notation))
    all_ways = ways.total()
    return {total: Fraction(ways[total], all_ways) for total in sorted(ways)}


def _ways(expression: Expression) -> Ways:
    match expression:
        case Constant(value):
            return Counter([value])
        case Arithmetic(left, _, right):
            return _combined(_ways(left), _ways(right), expression.combine)
        case Pool():
            return _pool_ways(expression)


def _pool_ways(pool: Pool) -> Ways:
    if pool.explodes_on or pool.count**2 * pool.sides ** min(pool.count, 2) > MOST_COMBINATIONS:
        raise TooManyTotals
    die = _die_ways(pool)
    ways: Ways = Counter()
    if pool.kept is not None:
        if len(die) ** pool.count > MOST_COMBINATIONS:
            raise TooManyTotals
        for faces in product(die, repeat=pool.count):
            ways[sum(sorted(faces)[pool.kept])] += prod(die[face] for face in faces)
        return ways
    ways[0] = 1
    for _ in range(pool.count):
        ways = _combined(ways, die, add)
    return ways


def _die_ways(pool: Pool) -> Ways:
    faces = range(1, pool.sides + 1)
    if not pool.rerolls_once:
        return Counter(face for face in faces if face not in pool.rerolls_on)
    second_throws = len(pool.rerolls_on)
    return Counter(
        {face: second_throws + (0 if face in pool.rerolls_on else pool.sides) for face in faces}
    )


def _combined(left: Ways, right: Ways, combine: Callable[[int, int], int]) -> Ways:
    if len(left) * len(right) > MOST_COMBINATIONS:
        raise TooManyTotals
    ways: Ways = Counter()
    for first, second in product(left, right):
        ways[combine(first, second)] += left[first] * right[second]
    return ways
