from rollbook.api.games import VIEWS
from rollbook.domain.frostgrave.combat import Kill
from rollbook.projections.view import Weight
from tests.domain.frostgrave.band import QUIET, THIEF, THUG, WIZARD, Band

VIEW = VIEWS["frostgrave"]


def test_a_game_is_a_chapter_that_turns_on_great_finds_desertions_and_deaths():
    band = Band("Thug", "Thief", playing=False)
    happened = [*band.start(), *band.search(WIZARD, 18, 17, QUIET, piece="crypt")]
    happened += [*band.desert(THIEF), *band.do(Kill(THUG)), *band.end(1)]
    beats = [beat for it in happened if (beat := VIEW.beat(it, band.state.name_of))]
    assert [(it.weight, it.text) for it in beats if it.weight != Weight.NOTABLE] == [
        (Weight.CHAPTER, "Game 1"),
        (Weight.TURNING_POINT, "Wizard searched the crypt and found 100 gc and a grimoire."),
        (Weight.TURNING_POINT, "Thief deserted with 20 gc and a magic item."),
        (Weight.TURNING_POINT, "Thug never got up again."),
    ]


def test_the_purse_is_the_wizards_and_loyalty_the_soldiers_even_when_gone():
    band = Band("Thug", gold=19)
    band.end()
    wizard, thug = (VIEW.facts(band.state, who) for who in (WIZARD, THUG))
    assert (wizard["Purse"], str(wizard["Purse"]), "Loyalty" in wizard) == (19, "19 gc", False)
    assert (thug["Loyalty"], thug["Status"]) == (-1, "left unpaid")


def test_a_departure_changes_no_fact_but_the_status():
    band = Band("Thug", gold=19)
    before = VIEW.facts(band.state, THUG)
    band.end()
    assert VIEW.facts(band.state, THUG) == {**before, "Status": "left unpaid"}
