"""Where faces come from: physical dice first, then the seed."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from rollbook.domain.dice.expression import MOST_DICE, Arithmetic, Constant, Pool
from rollbook.domain.dice.keyed import face, scope_seed
from rollbook.domain.dice.notation import parse
from rollbook.domain.events import DiceRolled
from rollbook.domain.questions import Question
from rollbook.domain.refusal import Refusal
from rollbook.domain.script import Throw
from rollbook.domain.state import SubjectId

Fall = tuple[tuple[int, ...], int, int]
"""The faces, their total, and how many of them were typed."""


class Hand:
    """The dice of one command."""

    def __init__(self, faces: Iterable[int] = (), *, asks: bool = False) -> None:
        self.loose = deque(faces)
        """Typed faces that no roll has taken yet."""
        self.asks = asks
        self.asks_of: Collection[SubjectId] = ()
        """Those whose players always roll their own dice."""

    def is_asked(self, subject: SubjectId) -> bool:
        return not self.loose and (self.asks or subject in self.asks_of)

    def seed_for(self, campaign_seed: str, scope: str) -> bytes:
        return scope_seed(campaign_seed, scope)

    def throw(self, dice: str, key: str, seed: bytes) -> Fall:
        """Make a roll for the first time."""
        # Most rolls are plain dice, and a forecast makes millions.
        count, sides, bonus = _plain_shape(dice)
        if count == 1 and not self.loose:
            shown = face(seed, key, 0, 0, sides)
            return (shown,), shown + bonus, 0
        if count and not self.loose:
            faces = tuple([face(seed, key, 0, die, sides) for die in range(count)])
            return faces, sum(faces) + bonus, 0
        return _fall(dice, key, seed, self.loose, reroll=0)


def throw_again(throw: Throw, key: str, seed: bytes) -> Fall:
    rerolls = sum(amendment.total is None for amendment in throw.amendments)
    if throw.summed:
        faces, total, typed = throw.typed, _with_bonus(throw.dice, sum(throw.typed)), 1
    else:
        faces, total, typed = _fall(throw.dice, key, seed, deque(throw.typed), rerolls)
    if throw.amendments and (overridden := throw.amendments[-1].total) is not None:
        total = overridden
    return faces, total, typed


def _with_bonus(dice: str, shown: int) -> int:
    count, sides, bonus = _plain_shape(dice)
    if not count <= shown <= count * sides:
        raise Refusal(f"{count}d{sides} cannot add up to {shown}.")
    return shown + bonus


@lru_cache(maxsize=512)
def _plain_shape(dice: str) -> tuple[int, int, int]:
    """The count, sides and bonus of dice that are simply added up. Otherwise the count is 0."""
    match parse(dice):
        case Arithmetic(Pool() as pool, "+" | "-" as sign, Constant(value)):
            bonus = value if sign == "+" else -value
        case Pool() as pool:
            bonus = 0
        case _:
            return 0, 0, 0
    return (pool.count, pool.sides, bonus) if pool == Pool(pool.count, pool.sides) else (0, 0, 0)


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

    @classmethod
    def of(cls, roll: DiceRolled) -> "Faces":
        against = "" if roll.target is None else f" against {roll.target}"
        kind, _, detail = roll.purpose.partition(": ")
        what = detail if kind == detail.lower() else roll.purpose
        return cls(roll.subject, roll.key, f"Roll {roll.dice} for {what}{against}", roll.dice)

    def read(self, typed: str) -> Throw:
        faces = () if typed.strip() == self.suggestion() else read_faces(typed)
        if len(faces) == 1 and _plain_shape(self.dice)[0] > 1:
            _with_bonus(self.dice, faces[0])
            return Throw(self.key, self.dice, faces, summed=True)
        unused = deque(faces)
        _fall(self.dice, self.key, b"", unused, reroll=0)
        if unused:
            raise left_over(unused)
        return Throw(self.key, self.dice, faces)

    def suggestion(self) -> str:
        return "roll for me"

    def guide(self) -> str:
        count, _, bonus = _plain_shape(self.dice)
        before = f" before the {bonus:+}" * bool(bonus)
        return f"one number a die, or their sum{before}" if count > 1 else "one number a die"
