"""What a piece of dice notation means."""

import operator
from collections.abc import Callable

from msgspec import Struct

from rollbook.domain.refusal import Refusal

MOST_DICE = 1000
LARGEST_TOTAL = 10**15

Draw = Callable[[int], int]
"""Gives the face of the next die, which has so many sides."""

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Constant(Struct, frozen=True):
    value: int

    def total(self, draw: Draw) -> int:
        return self.value


class Pool(Struct, frozen=True):
    """Like dice thrown together."""

    count: int
    sides: int
    explodes_on: range = range(0)
    rerolls_on: range = range(0)
    rerolls_once: bool = False
    kept: slice | None = None
    """Which of the faces count, lowest first."""

    def total(self, draw: Draw) -> int:
        faces: list[int] = []
        owed = self.count
        while owed:
            face = draw(self.sides)
            while face in self.rerolls_on:
                face = draw(self.sides)
                if self.rerolls_once:
                    break
            faces.append(face)
            if face not in self.explodes_on:
                owed -= 1
        return sum(faces if self.kept is None else sorted(faces)[self.kept])


class Arithmetic(Struct, frozen=True):
    left: "Expression"
    sign: str
    right: "Expression"

    def total(self, draw: Draw) -> int:
        return self.combine(self.left.total(draw), self.right.total(draw))

    def combine(self, left: int, right: int) -> int:
        if self.sign == "/" and right == 0:
            raise Refusal("Those dice divide by zero.")
        result = _OPERATIONS[self.sign](left, right)
        if abs(result) > LARGEST_TOTAL:
            raise Refusal(f"A roll cannot total more than {LARGEST_TOTAL:,}.")
        return result


Expression = Constant | Pool | Arithmetic
