"""A melee: who fights whom, and for how long."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.domain.pendragon.fights.fighters import can_fight
from rollbook.domain.pendragon.fights.round import FightRound
from rollbook.domain.pendragon.state import Pendragon, footing_of
from rollbook.domain.plan import Plan, Steps
from rollbook.domain.requests import Request
from rollbook.domain.state import State, SubjectId

MOST_ROUNDS = 50
"""At one go, since some fighters can never hurt each other."""


class Melee(Plan, frozen=True, tag="pendragon.melee"):
    """Each bout in turn: its first round or, with `to_the_end`, as many as it takes."""

    bouts: tuple[FightRound, ...]
    to_the_end: bool = False

    def run(self, steps: Steps) -> None:
        waiting = [request for request, _ in steps.waiting()]
        for bout in self.bouts:
            # Given again while a later round waits, it must not begin with another charge.
            is_under_way = self.to_the_end and _later(bout) in waiting
            if not (
                steps.attempt(_later(bout) if is_under_way else bout)
                and self._fight_on(steps, bout)
            ):
                return

    def resume(self, steps: Steps, answered: Request) -> None:
        place = [it.subject for it in self.bouts].index(answered.subject)
        if self._fight_on(steps, self.bouts[place]):
            replace(self, bouts=self.bouts[place + 1 :]).run(steps)

    def _fight_on(self, steps: Steps, bout: FightRound) -> bool:
        """False if a round waits on a question."""
        for _ in range(MOST_ROUNDS - 1 if self.to_the_end else 0):
            state = steps.state
            if not bout.can_go_on(state) or (set_back(state, bout) and not steps.policy.auto):
                break
            if not steps.attempt(_later(bout)):
                return False
        return True


def _later(bout: FightRound) -> FightRound:
    """A tactic and a reason are the first round's."""
    return replace(bout, tactic="attack", reason="")


def set_back(state: State, bout: FightRound) -> list[SubjectId]:
    """The knights whose players should say whether they fight on, after what that round cost."""
    knights = (it for it in (*bout.side, *bout.foes) if it in state.of(Pendragon).knights)
    return [it for it in knights if footing_of(state, it).setback and can_fight(state, it)]


def paired_off(
    state: State, side: Sequence[SubjectId], foes: Sequence[SubjectId]
) -> list[tuple[list[SubjectId], list[SubjectId]]]:
    """Everyone has an opponent, and as far as that allows, the same as last round."""
    few, many = (side, [*foes]) if len(side) <= len(foes) else (foes, [*side])
    facing: dict[SubjectId, list[SubjectId]] = {it: [] for it in few}

    def are_engaged(one: SubjectId, other: SubjectId) -> bool:
        return one in footing_of(state, other).facing

    for lone in few:
        if old := next((it for it in many if are_engaged(lone, it)), None):
            facing[lone].append(many.pop(many.index(old)))
    for who in many:
        lone = min(
            few, key=lambda it: (bool(facing[it]), not are_engaged(it, who), len(facing[it]))
        )
        facing[lone].append(who)
    return [([one], rest) if few is side else (rest, [one]) for one, rest in facing.items()]
