"""Whom a typed name means in a fight: `saxon` is one of the Saxons, and `saxons` is them all."""

from collections.abc import Iterable, Sequence

from rollbook.domain.cast import band_called, find_group, find_subject, is_everyone, names_in
from rollbook.domain.pendragon.fights.fighters import can_fight, conscious
from rollbook.domain.pendragon.state import Pendragon, footing_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import State, SubjectId

PEOPLE = ("knight", "npc")


def side_called(state: State, typed: str, against: Sequence[SubjectId] = ()) -> list[SubjectId]:
    """Those who can fight. In the singular, a band gives one for each of those `against` it."""
    found = _named(state, typed, against)
    if fit := [it for it in found if can_fight(state, it)]:
        return fit
    if is_everyone(typed):
        raise Refusal("No knight is at hand and able to fight.")
    if len(found) == 1:
        conscious(state, found[0])
    raise Refusal(f'Nobody called "{typed}" is left to fight.')


def left_out(state: State, named: Iterable[SubjectId]) -> list[str]:
    """Words for each of them who cannot fight."""
    remarks = []
    for who in named:
        try:
            conscious(state, who)
        except Refusal as refusal:
            remarks.append(f"{state.name_of(who)} is left out: {refusal}")
    return remarks


def left_out_of(state: State, *sides: str) -> list[str]:
    return left_out(state, (who for typed in sides for who in _named(state, typed)))


def _named(state: State, typed: str, against: Sequence[SubjectId] = ()) -> list[SubjectId]:
    """Fit or not. A band's name means only those of it who are up."""
    if is_everyone(typed):
        knights = (state.of(Pendragon).knights[it] for it in find_group(state, typed, "knight"))
        at_hand = (it.id for it in knights if not (it.wandering or it.absent or it.ward))
        return [it for it in at_hand if it not in against]
    found: list[SubjectId] = []
    for name in names_in(state, typed):
        band, is_plural = band_called(state, name)
        if len(band) > 1:
            fit = [it for it in band if can_fight(state, it) and it not in (*found, *against)]
            found += fit if is_plural else _nearest(state, fit, against)[: len(against) or 1]
        else:
            found.append(band[0] if band else find_subject(state, name, *PEOPLE))
    return [*dict.fromkeys(found)]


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


def _nearest(state: State, band: list[SubjectId], to: Sequence[SubjectId]) -> list[SubjectId]:
    """First those whom they were fighting, then those whom nobody is."""

    def distance(who: SubjectId) -> tuple[bool, bool]:
        is_theirs = any(who in footing_of(state, it).facing for it in to)
        facing = map(SubjectId, footing_of(state, who).facing)
        return not is_theirs, any(can_fight(state, it) for it in facing)

    return sorted(band, key=distance)
