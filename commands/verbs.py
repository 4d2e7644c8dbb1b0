"""What a game does with the commands that several games share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from rollbook.commands.table_top import TableTop
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook

Difficulty = Literal["easy", "normal", "difficult"]


class Verbs:
    """A game overrides those that make sense in it."""

    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        """Set `top.result["outcome"]`."""
        raise _not_for(top, who, "test")

    def check(self, top: TableTop, who: SubjectId, stats: list[str]) -> None:
        raise _not_for(top, who, "check")

    def vet_preference(self, top: TableTop, who: SubjectId, key: str, answer: str) -> None:
        """Refuse a standing answer that could never be legal, such as a misspelt statistic."""

    def resume(self, top: TableTop, waiting: Sequence[Request]) -> None:
        """Finish the game's pending steps."""
        for request in waiting:
            top.attempt(request)

    def outlook(self) -> "Outlook":
        raise Refusal("This game has no rules that play themselves, so there is no forecast.")


def _not_for(top: TableTop, who: SubjectId, verb: str) -> Refusal:
    return Refusal(f"`{verb}` has no rule for {top.state.name_of(who)}.")
