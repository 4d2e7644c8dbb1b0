"""What an effect's amounts come to. Every amount passes through `amount_of`."""

import re
from collections.abc import Callable

from rollbook.domain.dice.notation import parse
from rollbook.domain.kit.currency import Currency
from rollbook.domain.kit.effects import Amount

Roller = Callable[[str], int]
"""Gives the total of some dice."""

_POOL = r"[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]+|!)?"
_DICE_IN_A_SUM = re.compile(
    rf"(?i)(?:\(.*\)|(?:[0-9]+ ?[-+*×x] ?)?{_POOL})(?: ?[-+*×x/] ?(?:{_POOL}|[0-9]+))*"
)


def amount_of(amount: Amount, roll: Roller) -> int:
    if isinstance(amount, int):
        return amount
    expression = parse(amount)
    return roll(amount) if "d" in amount.lower() else expression.total(len)


def sum_of(amount: Amount, currency: Currency, roll: Roller) -> int:
    """In the smallest coin. Dice may stand for any number in it, and a minus is for all of it."""
    if isinstance(amount, int):
        return amount
    text = amount.strip()
    sign = -1 if text.startswith(("-", "−")) else 1
    size = text[1:] if text.startswith(("-", "−", "+")) else text
    rolled = _DICE_IN_A_SUM.sub(lambda it: str(max(0, amount_of(it[0], roll))), size)
    return sign * currency.read(rolled)


def unrolled(dice: str) -> int:
    """The roller for seeing whether an amount can be read, before any die is spent on it."""
    return 1
