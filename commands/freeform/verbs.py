from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Verbs
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId


class FreeformVerbs(Verbs):
    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        raise Refusal(
            f"Rollbook does not know how {top.state.name_of(who)}'s game makes a test. "
            "Roll its dice yourself: rollbook roll 2d6+1 --for NAME --why TEXT"
        )


VERBS = FreeformVerbs()
