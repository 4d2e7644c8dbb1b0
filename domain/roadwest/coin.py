"""Gold, silver and copper. Sums are kept in copper."""

import re

from rollbook.domain.refusal import Refusal

GP, SP = 100, 10
MOST_COPPER = 10**12
_WORTH = {"g": GP, "s": SP, "c": 1}
_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,13})(?:\.([0-9]{1,2}))?"
_PART = rf"{_NUMBER} ?(gp?|sp?|cp?|gold|silver|copper)(?: pieces?)?\.?(?:,? and |, ?| ?)"


class Copper(int):
    def __str__(self) -> str:
        return write_coin(self)


def write_coin(copper: int) -> str:
    gold, rest = divmod(abs(copper), GP)
    counts = zip((gold, *divmod(rest, SP)), ("gp", "sp", "cp"), strict=True)
    words = " ".join(f"{count:,} {coin}" for count, coin in counts if count) or "0 gp"
    return f"-{words}" if copper < 0 else words


def read_coin(typed: str) -> int:
    """`12 gp 5 sp`, `7.5gp`, `3 silver`. A bare number is gold, as the source's prices are."""
    text = " ".join(typed.lower().split())
    if re.fullmatch(_NUMBER, text):
        text += "gp"
    if len(text) <= 100 and re.fullmatch(f"(?:{_PART})+", text):
        hundredths = sum(
            int(whole.replace(",", "") + fraction.ljust(2, "0")) * _WORTH[coin[0]]
            for whole, fraction, coin in re.findall(_PART, text)
        )
        if hundredths % 100 == 0 and hundredths // 100 <= MOST_COPPER:
            return hundredths // 100
    raise Refusal(f'"{typed}" is not a sum of coin. Sums look like 12gp, "1 gp 5 sp" or 8cp.')
