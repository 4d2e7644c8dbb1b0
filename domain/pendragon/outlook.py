"""A knight's future: winter after winter, with every decision left to its default."""

from collections.abc import Iterator

from rollbook.domain.forecast import Future, Outlook
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.state import Kin, Pendragon
from rollbook.domain.pendragon.succession import heirs_of
from rollbook.domain.pendragon.winter.plan import Winter
from rollbook.domain.state import SubjectId


def _live(future: Future, who: SubjectId, years: int) -> Iterator[dict[str, int]]:
    state = future.state
    knight, game = living_knight(state, who), state.of(Pendragon)
    children = (it for it in game.dependants.values() if isinstance(it, Kin) and it.other_parent)
    if not (knight.spouse or any(who in (it.owner, it.other_parent) for it in children)):
        # Other knights touch this one only in a tournament's final, which is not worth their dice.
        game.knights = {who: knight}
        game.dependants = {it: kept for it, kept in game.dependants.items() if kept.owner == who}
    head = knight
    for _ in range(years):
        if head.in_play:
            Winter(state.year).run(future)
        while head.heir:
            head = game.knights[head.heir]
        yield {
            "alive": int(knight.alive),
            "heir": int((head is not knight and head.alive) or bool(heirs_of(state, head))),
            "glory": knight.glory,
            "pence": head.pence,
            **knight.attributes,
        }


OUTLOOK = Outlook("year", 10, _live, shares=("alive", "heir"), money=("pence",))
