"""Whom a typed name means in a fight: `saxon` is one of the Saxons, and `saxons` is them all."""

from collections.abc import Sequence

from rollbook.domain.cast import band_called, find_group, find_subject, is_everyone, names_in
from rollbook.domain.pendragon.fights.fighters import can_fight, conscious
from rollbook.domain.pendragon.state import Pendragon, footing_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import State, SubjectId

PEOPLE = ("knight", "npc")


def side_called(state: State, typed: str, against: Sequence[SubjectId] = ()) -> list[SubjectId]:
    """Those who can fight. In the singular, a band gives one for each of those `against` it."""
    if is_everyone(typed):
        knights = state.of(Pendragon).knights
        there = [it for it in find_group(state, typed, "knight") if it not in against]
        at_hand = [
            it
            for it in there
            if not (knights[it].wandering or knights[it].absent or knights[it].ward)
        ]
        return _fit(state, at_hand, "No knight is at hand and able to fight.")
    found: list[SubjectId] = []
    for name in names_in(state, typed):
        band, is_plural = band_called(state, name)
        if len(band) > 1:
            fit = [it for it in band if can_fight(state, it) and it not in (*found, *against)]
            found += fit if is_plural else _nearest(state, fit, against)[: len(against) or 1]
        else:
            found.append(band[0] if band else find_subject(state, name, *PEOPLE))
    if len(found) == 1:
        conscious(state, found[0])
    return _fit(state, [*dict.fromkeys(found)], f'Nobody called "{typed}" is left to fight.')


def sides_called(state: State, ours: str, theirs: str) -> tuple[list[SubjectId], list[SubjectId]]:
    band, is_plural = band_called(state, ours)
    if len(band) > 1 and not is_plural:
        foes = side_called(state, theirs)
        return side_called(state, ours, foes), foes
    side = side_called(state, ours)
    foes = side_called(state, theirs, side)
    if is_everyone(ours):
        side = side_called(state, ours, foes)
    if set(side) & set(foes):
        raise Refusal("Nobody can be on both sides of a fight.")
    return side, foes


def _fit(state: State, group: Sequence[SubjectId], otherwise: str) -> list[SubjectId]:
    if fit := [it for it in group if can_fight(state, it)]:
        return fit
    raise Refusal(otherwise)


def _nearest(state: State, band: list[SubjectId], to: Sequence[SubjectId]) -> list[SubjectId]:
    """First those whom they were fighting, then those whom nobody is."""

    def distance(who: SubjectId) -> tuple[bool, bool]:
        is_theirs = any(who in footing_of(state, it).facing for it in to)
        facing = map(SubjectId, footing_of(state, who).facing)
        return not is_theirs, any(can_fight(state, it) for it in facing)

    return sorted(band, key=distance)
