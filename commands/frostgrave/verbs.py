from typing import TYPE_CHECKING

from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.battle_events import LoyaltyTested
from rollbook.domain.frostgrave.loyalty import RollLoyalty
from rollbook.domain.frostgrave.magic import EASIEST_CASTING, HARDEST_CASTING
from rollbook.domain.questions import whole_number

if TYPE_CHECKING:
    pass


def casting_number(typed: str) -> int:
    return whole_number(typed, EASIEST_CASTING, HARDEST_CASTING)


def roll_loyalty(top: TableTop, request: RollLoyalty) -> None:
    passed = next(it.passed for it in top.play(request).events if isinstance(it, LoyaltyTested))
    top.result.update(passed=passed, outcome="success" if passed else "failure")
