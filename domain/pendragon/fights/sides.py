"""Whom a typed name means in a fight: `saxon` is one of the Saxons, and `saxons` is them all."""

from collections.abc import Sequence

from rollbook.domain.cast import find_group, find_subject, is_everyone, names_in
from rollbook.domain.names import best_matches, plain
from rollbook.domain.pendragon.fights.fighters import can_fight, conscious
from rollbook.domain.pendragon.state import Pendragon, footing_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import State, SubjectId

PEOPLE = ("knight", "npc")


def _bands(state: State, gone_too: bool) -> dict[str, list[SubjectId]]:
    """The NPCs in the story, by the name that copies share with their original."""
    found: dict[str, list[SubjectId]] = {}
    for who, npc in state.of(Pendragon).npcs.items():
        if who in state.cast and (gone_too or not state.cast[who].gone):
            found.setdefault(npc.band or state.name_of(who), []).append(who)
    return found


def _singulars(typed: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    word = plain(typed)
    return [word.removesuffix(end) + one for end, one in endings if word.endswith(end)]


def band_called(state: State, typed: str, gone_too: bool = False) -> tuple[list[SubjectId], bool]:
    """Its members, and whether the name was in the plural. A knight's name comes first."""
    known = _bands(state, gone_too)
    knights = [state.name_of(it) for it in state.of(Pendragon).knights if not state.cast[it].gone]
    for name in (typed, *_singulars(typed)):
        if matches := best_matches(name, [*knights, *known]):
            is_one_band = len(matches) == 1 and matches[0] not in knights
            return (known[matches[0]] if is_one_band else []), name != typed
    return [], False


def people_called(state: State, typed: str) -> list[SubjectId]:
    """A group, in which a plural is every one of a foe's copies."""
    if is_everyone(typed):
        return find_group(state, typed, "knight")
    found: list[SubjectId] = []
    for name in names_in(state, typed):
        band, is_plural = band_called(state, name)
        found += band if band and is_plural else [find_subject(state, name, *PEOPLE)]
    return [*dict.fromkeys(found)]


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
