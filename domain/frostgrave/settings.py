"""The campaign's options for Frostgrave."""

from rollbook.domain.game import Setting
from rollbook.domain.questions import whole_number

SPAWN = Setting(
    "spawn",
    "Frostgrave: a monster spawns on a d20 of this or more (10 in the 2nd edition; 21 for never).",
    "16",
    lambda typed: str(whole_number(typed, 1, 21)),
)
