"""Pounds, shillings and pence: £1 = 20s = 240d."""

import re

from rollbook.domain.refusal import Refusal

SHILLING = 12
POUND = 240
MOST_PENCE = 1_000_000_000 * POUND

# A number is never cut in two, or the slip "£60d" would read as £6 and 0d.
_AMOUNT = r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.([0-9]{1,4}))?(?![0-9]|,[0-9]{3})"
_PRICE = (
    rf"(?:(?:[£l] ?{_AMOUNT}|{_AMOUNT} ?(?:£|l|lb|pounds?|libr(?:a|ae|um)))\.?,? ?)?"
    rf"(?:{_AMOUNT} ?(?:s|shillings?)\.?,? ?)?"
    rf"(?:{_AMOUNT} ?(?:d|pence|penny|pennies|denarii)\.?)?"
)


class Pence(int):
    """A sum that prints itself as `£2 10s 6d`."""

    def __str__(self) -> str:
        pounds, rest = divmod(abs(self), POUND)
        shillings, pence = divmod(rest, SHILLING)
        parts = (
            f"£{pounds:,}" * bool(pounds),
            f"{shillings}s" * bool(shillings),
            f"{pence}d" * bool(pence),
        )
        return "-" * (self < 0) + (" ".join(filter(None, parts)) or "£0")


def read_price(typed: str) -> Pence:
    """A bare number is refused, since it could mean pounds or pence."""
    text = " ".join(typed.lower().split())
    if text in ("0", "free"):
        return Pence(0)
    found = re.fullmatch(_PRICE, text) if text else None
    if not found:
        raise Refusal(f'"{typed}" is not a price. Write it like £2, "£2 10s" or 60d.')
    parts = found.groups()
    total = 0
    for unit, whole, decimals in zip(
        (POUND, POUND, SHILLING, 1), parts[::2], parts[1::2], strict=True
    ):
        if whole:
            digits = whole.replace(",", "") + (decimals or "")
            pence, part_penny = divmod(int(digits) * unit, 10 ** len(decimals or ""))
            if part_penny:
                raise Refusal(f'"{typed}" is not a whole number of pence.')
            total += pence
    if total > MOST_PENCE:
        raise Refusal(f"A price can be {Pence(MOST_PENCE)} at most.")
    return Pence(total)
