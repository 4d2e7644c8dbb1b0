from rollbook.domain.pendragon.changes import pay_what_can_be
from rollbook.domain.pendragon.dependants import ADULT_AT
from rollbook.domain.pendragon.effects import Renown, Windfall
from rollbook.domain.pendragon.events.goods import MoneyEarned
from rollbook.domain.pendragon.events.sheet import GloryEarned
from rollbook.domain.pendragon.marriage import Marry
from rollbook.domain.pendragon.state import Kin, Knight, Pendragon
from rollbook.domain.pendragon.winter.survival import roll_survival_and_births
from rollbook.domain.play import Play
from rollbook.domain.questions import OneOf


def see_to_the_family(play: Play, knight: Knight) -> None:
    """Marriage if sought, survival and births, then a kin event."""
    _offer_marriage(play, knight)
    roll_survival_and_births(play, knight)
    if play.state.of(Pendragon).household(knight.id, Kin):
        _roll_a_kin_event(play, knight)


class _WhatMatch(OneOf):
    def read(self, typed: str) -> str:
        return super().read("equal" if typed.lower() in ("y", "ye", "yes") else typed)


def _offer_marriage(play: Play, knight: Knight) -> None:
    unable = knight.ward or knight.age < ADULT_AT or knight.wandering or knight.year.sought_match
    if unable or play.state.of(Pendragon).spouse_of(knight.id):
        return
    prompt = (
        f"Does {play.state.name_of(knight.id)} seek a spouse? "
        "One below the knight's class is free, and an equal takes a roll."
    )
    match = play.choose(_WhatMatch(knight.id, "marry", prompt, ("no", "below", "equal"), "no"))
    if match != "no":
        Marry(knight.id, seek=match == "equal").perform(play)


def _roll_a_kin_event(play: Play, knight: Knight) -> None:
    row, roll = play.consult("kin-events", knight.id)
    for windfall in row.each(Windfall):
        if windfall.pence > 0:
            play.record(MoneyEarned(knight.id, windfall.pence, cause=roll.key))
        else:
            pay_what_can_be(play, knight, -windfall.pence, "", roll.key)
    for renown in row.each(Renown):
        play.record(GloryEarned(knight.id, renown.glory, cause=roll.key))
