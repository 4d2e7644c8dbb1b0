from typing import TYPE_CHECKING

from rollbook.domain.events import Event
from rollbook.domain.game import Game, tagged
from rollbook.domain.pendragon.events import fight, goods, household, manor, people, sheet, year
from rollbook.domain.pendragon.options import ANNUAL_GLORY, SPARE_WIVES, TOPICS
from rollbook.domain.pendragon.state import Pendragon
from rollbook.domain.plan import Plan
from rollbook.domain.requests import Request
from rollbook.domain.tables.table import Effect

if TYPE_CHECKING:
    from rollbook.domain.kit.kit import Kit


def _kit() -> "Kit":
    from rollbook.domain.pendragon.kit import KIT

    return KIT


def _requests() -> list[type[Request]]:
    from rollbook.domain.pendragon import (
        corrections,
        dependants,
        estate,
        kit,
        knighting,
        marriage,
        session,
        succession,
        trade,
        wounds,
    )
    from rollbook.domain.pendragon.solos import requests, tournament
    from rollbook.domain.pendragon.winter import retirement, steps

    of_knights = (corrections, knighting, session, trade, wounds)
    of_families = (dependants, estate, marriage, succession)
    return tagged(Request, kit, *of_knights, *of_families, requests, tournament, retirement, steps)


def _plans() -> list[type[Plan]]:
    from rollbook.domain.pendragon.solos.plan import SoloAndFinal
    from rollbook.domain.pendragon.winter.plan import Winter

    return [SoloAndFinal, Winter]


def _effects() -> list[type[Effect]]:
    from rollbook.domain.pendragon import effects
    from rollbook.domain.pendragon.solos import effects as solo_effects

    return tagged(Effect, effects, solo_effects)


GAME = Game(
    "pendragon",
    Pendragon,
    tagged(Event, sheet, goods, household, manor, year, people, fight),
    _requests,
    _kit,
    _effects,
    TOPICS,
    [ANNUAL_GLORY, SPARE_WIVES],
    plans=_plans,
)
