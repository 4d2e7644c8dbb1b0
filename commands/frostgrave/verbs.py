from typing import TYPE_CHECKING

from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Verbs
from rollbook.domain.frostgrave.battle_events import LoyaltyTested
from rollbook.domain.frostgrave.loyalty import RollLoyalty
from rollbook.domain.frostgrave.magic import EASIEST_CASTING, HARDEST_CASTING
from rollbook.domain.names import best_matches
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook


def casting_number(typed: str) -> int:
    return whole_number(typed, EASIEST_CASTING, HARDEST_CASTING)


def roll_loyalty(top: TableTop, request: RollLoyalty) -> None:
    passed = next(it.passed for it in top.play(request).events if isinstance(it, LoyaltyTested))
    top.result.update(passed=passed, outcome="success" if passed else "failure")


class FrostgraveVerbs(Verbs):
    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        if not best_matches(stat, ["loyalty"]) or difficulty != "normal":
            raise Refusal(
                "In Frostgrave only loyalty is tested, with --modifier at most. "
                "See also: rollbook game attack, and rollbook warband cast"
            )
        roll_loyalty(top, RollLoyalty(who, modifier))

    def outlook(self) -> "Outlook":
        from rollbook.domain.frostgrave.outlook import OUTLOOK

        return OUTLOOK


VERBS = FrostgraveVerbs()
