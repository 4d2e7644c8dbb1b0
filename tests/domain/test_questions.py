from functools import partial

import pytest

from rollbook.domain.names import find
from rollbook.domain.questions import OneOf, Shares, SomeOf
from rollbook.domain.refusal import Refusal

KNIGHTS = ["Sir Rodric", "Dame Élaine", "Sir Rod", "Sir Bedwyr the Bold"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("rodr", 0), ("ELAINE", 1), ("dame él", 1), ("rod", 2), ("bold", 3), ("sir b", 3)],
)
def test_a_name_is_found_by_any_unambiguous_word_or_prefix(typed, meant):
    assert find(typed, KNIGHTS, "knight") == KNIGHTS[meant]


def test_an_ambiguous_name_lists_what_it_could_be():
    with pytest.raises(Refusal, match="could be Sir Rodric or Sir Rod"):
        find("ro", KNIGHTS, "knight")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Refusal, match=r'No knight is called "Rodrik"\. Did you mean Sir Rodric'):
        find("Rodrik", KNIGHTS, "knight")


def test_a_barred_option_is_refused_with_its_reason():
    question = OneOf("", "k", "", ["walk"], "walk", {"ride": "There is no horse."})
    with pytest.raises(Refusal, match="no horse"):
        question.read("ride")


def test_one_list_answers_for_any_number_of_picks():
    options = ["Dancing", "Gaming", "Orate", "Singing"]
    assert SomeOf("", "k", "", options, 1).read("sing, ora") == ["Singing"]
    assert SomeOf("", "k", "", options, 3).read("sing, ora") == ["Singing", "Orate", "Dancing"]


POINTS = Shares("", "k", "", 5, {"Sword": 2, "Battle": 4, "Hunting": 9})


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ("sword 2, battle=3", {"Sword": 2, "Battle": 3}),
        ("hunting", {"Hunting": 5}),
        ("battle, hunting", {"Battle": 4, "Hunting": 1}),
        ("hunting 1, sword", {"Hunting": 1, "Sword": 2, "Battle": 2}),
    ],
)
def test_points_are_spread_by_number_or_filled_in_turn(typed, shares):
    assert POINTS.read(typed) == shares


@pytest.mark.parametrize("typed", ["sword 3, battle 2", "battle 4", "hunting 6"])
def test_points_must_all_be_spent_and_fit(typed):
    with pytest.raises(Refusal):
        POINTS.read(typed)


@pytest.mark.parametrize("kind", [partial(OneOf, default="Gwenllian"), SomeOf])
def test_a_recorded_answer_never_passes_to_another_whose_name_it_begins(kind):
    question = kind("", "heir", "Who inherits?", ["Gwenllian", "Owain"])
    question.must_still_offer("Owain")
    with pytest.raises(Refusal, match="Gwen is not among"):
        question.must_still_offer("Gwen")
