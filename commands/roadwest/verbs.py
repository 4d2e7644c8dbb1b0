from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Verbs
from rollbook.domain.names import find
from rollbook.domain.requests import Request
from rollbook.domain.roadwest.hero_events import SkillTested
from rollbook.domain.roadwest.heroes import MarkSkills, RollSkill
from rollbook.domain.roadwest.party import hero_of
from rollbook.domain.state import SubjectId

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook


class RoadWestVerbs(Verbs):
    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        entry = top.play(RollSkill(who, stat, difficulty, modifier))
        grade = next(it.grade for it in entry.events if isinstance(it, SkillTested))
        top.result.update(outcome="success" if grade == "special" else grade, grade=grade)

    def check(self, top: TableTop, who: SubjectId, stats: list[str]) -> None:
        top.play(MarkSkills(who, tuple(stats)))

    def vet_preference(self, top: TableTop, who: SubjectId, key: str, answer: str) -> None:
        if key == "survey-skill":
            find(answer, hero_of(top.state, who).skills, "skill")
        elif key == "orders":
            from rollbook.domain.roadwest.orders import read_orders

            read_orders(answer)

    def resume(self, top: TableTop, waiting: Sequence[Request]) -> None:
        if all([top.attempt(request) for request in waiting]):  # noqa: C419 (every one is tried)
            top.commit()
            top.say_status("roadwest")

    def outlook(self) -> "Outlook":
        from rollbook.domain.roadwest.outlook import OUTLOOK

        return OUTLOOK


VERBS = RoadWestVerbs()
