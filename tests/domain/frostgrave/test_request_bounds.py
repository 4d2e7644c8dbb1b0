import pytest
from msgspec import ValidationError, json

from rollbook.domain.frostgrave.combat import Attack
from rollbook.domain.frostgrave.creatures import NoteProfile, Place
from rollbook.domain.frostgrave.harm import Fall, Heal, Wound
from rollbook.domain.frostgrave.magic import Cast, NoteSpell
from rollbook.domain.frostgrave.recruiting import FoundWarband, Hire
from rollbook.domain.frostgrave.searching import Search
from rollbook.domain.frostgrave.state import Profile
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY
from tests.domain.frostgrave.band import THUG, WIZARD, Band


@pytest.mark.parametrize(
    "step",
    [
        Wound(THUG, -1),
        Heal(THUG, -1),
        Fall(THUG, 0),
        Attack(THUG, damage=-1),
        Place(NOBODY, number=10**6),
        NoteSpell(WIZARD, "Push", 0),
        FoundWarband(NOBODY, "Vesna", gold=-1),
    ],
)
def test_a_requests_fields_state_their_bounds(step):
    with pytest.raises(ValidationError):
        json.decode(json.encode(step), type=type(step))


@pytest.mark.parametrize(
    "step",
    [
        Cast(THUG, "Push"),
        Cast(WIZARD, ""),
        Hire(WIZARD, "Thug", "\x1b", "luck"),
        Search(WIZARD, ""),
        NoteProfile(NOBODY, "Rat", Profile(0, 8, 0)),
    ],
)
def test_what_a_field_cannot_state_is_refused_by_the_rule(step):
    with pytest.raises(Refusal):
        Band("Thug").do(step)
