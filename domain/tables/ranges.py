"""A row's range, as people type it."""

import re

Range = tuple[int | None, int | None]

_NUMBER = r"([-+]?[0-9]{1,9})"
_DASHES = str.maketrans("\u2010\u2011\u2012–—−", "------", "¬\N{SOFT HYPHEN}")


def read_range(typed: str) -> Range | None:
    """`7`, `01–49`, `99-00`, `20+`, `3 or less`, `-3 to -1`. None if it is not a range."""
    text = " ".join(typed.lower().translate(_DASHES).split()).removesuffix(".")
    if found := re.fullmatch(_NUMBER, text):
        return _total(found[1]), _total(found[1])
    if found := re.fullmatch(rf"{_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}", text):
        # Zero ends a range only when it is 00 on percentile dice, or follows a negative.
        low = int(found[1])
        return low, _total(found[2]) if low >= 0 else int(found[2])
    if found := re.fullmatch(rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))", text):
        return int(found[1]), None
    if found := re.fullmatch(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))", text):
        return None, int(found[1])
    if found := re.fullmatch(rf"(<=|≤|<|up to) ?{_NUMBER}", text):
        return None, int(found[2]) - (found[1] == "<")
    if found := re.fullmatch(rf"(>=|≥|>) ?{_NUMBER}", text):
        return int(found[2]) + (found[1] == ">"), None
    return None


def _total(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits, int(digits))


def write_range(low: int | None, high: int | None) -> str:
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"
