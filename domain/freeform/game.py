from typing import TYPE_CHECKING

from rollbook.domain.freeform.state import Freeform
from rollbook.domain.game import Game, tagged
from rollbook.domain.plan import Plan
from rollbook.domain.requests import Request

if TYPE_CHECKING:
    from rollbook.domain.kit.kit import Kit


def _kit() -> "Kit":
    from rollbook.domain.freeform.kit import KIT

    return KIT


def _requests() -> list[type[Request]]:
    from rollbook.domain.freeform import characters, declared, moves, oracle, phases

    return tagged(Request, characters, declared, moves, oracle, phases)


def _plans() -> list[type[Plan]]:
    from rollbook.domain.freeform.phases import PlayPhase

    return [PlayPhase]


GAME = Game("freeform", Freeform, ["events"], _requests, _kit, plans=_plans)
