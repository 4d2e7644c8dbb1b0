"""What a new user writes for a shop, a cure and a night at the tables."""

from pathlib import Path

import pytest

GAME = """format = 1
currency = { one = "coin", many = "coins", start = 4 }
conditions = ["Shaken", "Wounded"]

[moves.shop]
choose.ware = { pistol = 5, papers = 3, crowbar = 1 }
when = "coins >= ware"
tell = "{name} bought the {ware}."
effects = [{ do = "money", amount = "-ware" }, { do = "gain", item = "{ware}" }]

[moves.cure]
choose.ill = ["Shaken", "Wounded"]
when = "ill"
effects = [{ do = "clear", name = "ill" }]

[moves.gamble]
effects = [{ do = "money", amount = "1d6 - 3" }]

[moves.brawl]
roll.result = "1d6"
effects = [{ move = "gamble" }]
"""


@pytest.fixture
def vic(player):
    Path("heist.toml").write_text(GAME)
    player("rules add heist.toml", "character add Vic --game heist")
    return player


def purse_and_gear(player, more=""):
    sheet = player.json(f"show vic {more}")
    return sheet["coin"], sheet["gear"]


def test_only_an_option_for_which_the_moves_condition_holds_can_be_chosen(vic):
    assert "only if coins >= ware" in vic.refused("move vic shop pistol")
    vic("move vic shop --auto", "move vic shop")
    assert purse_and_gear(vic) == (0, ["papers", "crowbar"])
    assert "only if coins >= ware" in vic.refused("move vic shop crowbar")
    assert vic("export narrative").count("crowbar") == 1


def test_a_what_if_buys_nothing_else_in_place_of_what_is_too_dear(vic):
    vic("tag before", "move vic shop papers", "whatif poor --at before --do 'set vic coin 2'")
    assert purse_and_gear(vic, "--branch poor") == (2, [])


def test_a_chosen_condition_is_cleared_and_explained(vic):
    vic("set vic wounded yes", "move vic cure")
    assert vic.json("show vic")["conditions"] == []
    assert "is no longer Wounded" in " ".join(vic("why vic wounded").split())


def test_money_that_comes_to_less_than_nothing_is_lost(vic):
    vic("move vic gamble --dice 1")
    assert purse_and_gear(vic) == (2, [])


def test_a_move_that_another_leads_to_is_named(vic):
    assert "then gamble" in vic("move vic brawl")


def test_a_character_who_joins_no_game_is_told_so(vic):
    assert "--game heist" in " ".join(vic("character add Lou").split())
