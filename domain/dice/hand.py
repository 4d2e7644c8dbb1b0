"""Where faces come from: physical dice first, then the seed."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rollbook.domain.dice.expression import MOST_DICE, Pool
from rollbook.domain.dice.keyed import face, scope_seed
from rollbook.domain.dice.notation import parse
from rollbook.domain.questions import Question
from rollbook.domain.refusal import Refusal
from rollbook.domain.script import Throw

Fall = tuple[tuple[int, ...], int, int]
"""The faces, their total, and how many of them were typed."""


class Hand:
    """The dice of one command."""

    def __init__(self, faces: Iterable[int] = (), *, asks: bool = False) -> None:
        self.loose = deque(faces)
        """Typed faces that no roll has taken yet."""
        self.asks = asks

    def seed_for(self, campaign_seed: str, scope: str) -> bytes:
        return scope_seed(campaign_seed, scope)

    def throw(self, dice: str, key: str, seed: bytes) -> Fall:
        """Make a roll for the first time."""
        if not self.loose and (sides := _lone_die(dice)):
            # Most rolls are one plain die, and a forecast makes millions.
            shown = face(seed, key, 0, 0, sides)
            return (shown,), shown, 0
        return _fall(dice, key, seed, self.loose, reroll=0)


def throw_again(throw: Throw, key: str, seed: bytes) -> Fall:
    rerolls = sum(amendment.total is None for amendment in throw.amendments)
    faces, total, typed = _fall(throw.dice, key, seed, deque(throw.typed), rerolls)
    if throw.amendments and (overridden := throw.amendments[-1].total) is not None:
        total = overridden
    return faces, total, typed


@lru_cache(maxsize=512)
def _lone_die(dice: str) -> int:
    pool = parse(dice)
    if type(pool) is Pool and pool.count == 1 and not (pool.explodes_on or pool.rerolls_on):
        return pool.sides
    return 0


def _fall(dice: str, key: str, seed: bytes, typed: deque[int], reroll: int) -> Fall:
    faces: list[int] = []
    offered = len(typed)

    def draw(sides: int) -> int:
        if len(faces) == MOST_DICE:
            raise Refusal(f"{dice} took more than {MOST_DICE:,} dice, the most for one roll.")
        shown = typed.popleft() if typed else face(seed, key, reroll, len(faces), sides)
        if shown == 0 and sides == 10:
            shown = 10  # as it is printed on the die
        if not 1 <= shown <= sides:
            raise Refusal(f"A d{sides} cannot show {shown}. Give one number a die, 1 to {sides}.")
        faces.append(shown)
        return shown

    total = parse(dice).total(draw)
    return tuple(faces), total, offered - len(typed)


def read_faces(typed: str) -> tuple[int, ...]:
    """`14,3,5` or `14 3 5`. Percentile dice show 100 as `00`."""
    parts = [part for part in re.split(r"[\s,;]+", typed) if part]
    for part in parts:
        if not re.fullmatch(r"[0-9]{1,7}", part):
            raise Refusal(f'"{part}" is not the face of a die. Give faces like 14,3,5.')
    return tuple(100 if part == "00" else int(part) for part in parts)


def left_over(faces: Sequence[int]) -> Refusal:
    return Refusal(f"No roll took {', '.join(map(str, faces))}. Give one number a die rolled.")


class Faces(Question[Throw]):
    """What physical dice show. Its key is the roll's."""

    dice: str

    def read(self, typed: str) -> Throw:
        faces = () if typed.strip() == self.suggestion() else read_faces(typed)
        unused = deque(faces)
        _fall(self.dice, self.key, b"", unused, reroll=0)
        if unused:
            raise left_over(unused)
        return Throw(self.key, self.dice, faces)

    def suggestion(self) -> str:
        return "roll for me"

    def guide(self) -> str:
        return "one number a die"
