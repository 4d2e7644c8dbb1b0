"""Where Elmhearth is, and how far from it a party may go."""

from rollbook.domain.game import Setting
from rollbook.domain.questions import whole_number

WIDEST_RANGE = 12


def _read_hex(typed: str) -> str:
    from rollbook.domain.roadwest.hexes import read_hex

    return read_hex(typed)


HOME = Setting("elmhearth", "Road West: Elmhearth's hex.", "1010", _read_hex)
RANGE = Setting(
    "solo-range",
    "Road West: how many hexes from Elmhearth a party may explore (house).",
    "2",
    lambda typed: str(whole_number(typed, 1, WIDEST_RANGE)),
)
