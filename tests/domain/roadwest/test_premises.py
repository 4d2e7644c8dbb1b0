"""A request that was pinned in one history, and is performed in another."""

import pytest

from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.expedition import EndExpedition, StartExpedition
from rollbook.domain.roadwest.heroes import MarkSkills, RollSkill
from rollbook.domain.roadwest.reports import Accept, NameFind, StrikeFind, Submit
from rollbook.domain.roadwest.watches import Travel
from rollbook.domain.state import NOBODY
from tests.domain.roadwest.trail import ASH, BRAM, QUIET, Trail, hero

NAMING = NameFind(NOBODY, 1, 1, "Wood", "The Copse", hex="1011")
STRIKING = StrikeFind(NOBODY, 1, 1, "Wood", "Burnt", hex="1011")


def finding_wood(hex="1011", author=ASH, then=()):
    trail = Trail(hero(), hero(), away=False)
    trail.do(StartExpedition(NOBODY, (author,)))
    trail.do(Travel(NOBODY, hex, survey=True), [1, 1, 1, 26, 1, QUIET])
    for request in then:
        trail.do(request)
    return trail


@pytest.mark.parametrize("otherwise", [{"hex": "1009"}, {"author": BRAM}])
@pytest.mark.parametrize(
    ("step", "then"),
    [
        (NAMING, [EndExpedition(NOBODY)]),
        (STRIKING, [EndExpedition(NOBODY), Submit(NOBODY, 1), Accept(NOBODY, 1)]),
    ],
)
def test_a_like_find_in_another_hex_or_report_is_left_alone(step, then, otherwise):
    played = finding_wood(then=then)
    step = step.pinned(played.state)
    assert played.do(step)[-1].text == "Wood"
    with pytest.raises(Refusal, match="in this history"):
        finding_wood(**otherwise, then=then).do(step)


def test_a_like_find_of_another_expedition_is_not_named():
    trail = finding_wood()
    step = NameFind(NOBODY, None, 1, "Wood", "The Copse", hex="1011").pinned(trail.state)
    trail.do(EndExpedition(NOBODY))
    trail.do(StartExpedition(NOBODY, (ASH,)).pinned(trail.state))
    trail.do(Travel(NOBODY, "1011", survey=True), [1, 1, 1, 26, 1, QUIET])
    with pytest.raises(Refusal, match="another expedition"):
        trail.do(step)


@pytest.mark.parametrize("step", [RollSkill(ASH, "rid"), MarkSkills(ASH, ("rid",))])
def test_a_skill_is_not_taken_for_another_that_begins_like_it(step):
    step = step.pinned(Trail(hero(skills={"Ride": 40})).state)
    with pytest.raises(Refusal, match="no Ride in this history"):
        Trail(hero(skills={"Ride Camel": 40})).do(step)
