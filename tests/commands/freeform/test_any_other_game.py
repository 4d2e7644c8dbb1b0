import pytest


@pytest.fixture
def kira(player):
    player("character add Kira --set Edge=3 --set Rank=Captain --set coin=40")
    return player


def test_a_character_keeps_numbers_words_and_coin(kira):
    kira("count kira momentum 2", "count kira Momentum -5", "set kira edge 4", "buy kira Rope 15")
    assert kira.json("show kira") == {
        "name": "Kira",
        "stats": {"Edge": 4, "Rank": "Captain", "momentum": -3},
        "coin": 25,
        "gear": ["Rope"],
    }
    assert kira.json("replay")["identical"]


def test_nobody_spends_coin_that_they_lack(kira):
    assert "has 40 coin" in kira.refused("pay kira 41")


def test_a_word_cannot_be_counted(kira):
    assert "not a number" in kira.refused("count kira rank")


@pytest.mark.parametrize(
    ("face", "answer", "emphatic"),
    [
        (15, "yes", True),
        (16, "yes", False),
        (75, "yes", False),
        (76, "no", False),
        (96, "no", True),
    ],
)
def test_the_oracle_says_yes_at_or_under_the_odds(player, face, answer, emphatic):
    said = player.json(f"oracle --odds likely --dice {face}")
    assert (said["answer"], said["emphatic"]) == (answer, emphatic)
