from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Verbs
from rollbook.domain.pendragon.changes import living_sheet
from rollbook.domain.pendragon.events.sheet import StatTested
from rollbook.domain.pendragon.session import MarkChecks, RollTest
from rollbook.domain.pendragon.statistics import find_statistic
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId
from rollbook.projections.pendragon.view import advice

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook


class PendragonVerbs(Verbs):
    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        if difficulty != "normal":
            raise Refusal(f"Pendragon has no {difficulty} rolls. Give a --modifier instead.")
        entry = top.play(
            RollTest(who, find_statistic(living_sheet(top.state, who), stat), modifier)
        )
        tested = next(event for event in entry.events if isinstance(event, StatTested))
        top.result.update(outcome=tested.outcome, stat=tested.stat)

    def check(self, top: TableTop, who: SubjectId, stats: list[str]) -> None:
        sheet = living_sheet(top.state, who)
        # Unquoted, "first aid" comes as two words that both find First Aid.
        top.play(MarkChecks(who, tuple(dict.fromkeys(find_statistic(sheet, it) for it in stats))))

    def vet_preference(self, top: TableTop, who: SubjectId, key: str, answer: str) -> None:
        from rollbook.commands.pendragon.preferences import vet

        vet(top, who, key, answer)

    def resume(self, top: TableTop, waiting: Sequence[Request]) -> None:
        super().resume(top, waiting)
        top.commit()
        if not top.command.pending:
            top.say(advice(top.state))

    def outlook(self) -> "Outlook":
        from rollbook.domain.pendragon.outlook import OUTLOOK

        return OUTLOOK


VERBS = PendragonVerbs()
