"""Names, genders and NPCs, in every game."""

import re
from pathlib import Path

import pytest

from tests.player import Player


@pytest.mark.parametrize(
    "line",
    [
        "knight add Pict",
        "knight add Saxon",
        "hero add pict",
        "character add Pict",
        "character add Pict --game ironsworn",
        "warband hire thug --name Pict --auto",
        "warband recruit --name Pict --auto",
        "rename Vesna Pict",
    ],
)
def test_nobody_takes_the_name_of_an_npc_in_the_story(player, line):
    player("rules add ironsworn", "warband new Vesna --gold 50 --auto")
    player("npc add Pict", "npc add Saxon --count 2")
    assert "There is already a" in player.refused(line)
    player("npc remove pict,saxons", line)


def test_an_heir_may_be_named_after_an_npc(player):
    player("knight add Rod", "npc add Cadfan", "kin add rod Cadfan son --age 21", "knight die rod")
    assert "Cadfan succeeds Rod" in player("knight succeed rod --auto")


@pytest.mark.parametrize(
    "given", [["hero add Maren Gender=female"], ["hero add Maren", "set maren gender woman"]]
)
def test_a_heros_gender_gives_her_report_its_pronouns(player, given):
    player(*given, "expedition start", *["expedition day --auto"] * 2, "expedition end")
    for export in ("report", "narrative"):
        assert not re.search(r"\b[Tt]hey\b", player(f"export {export}"))
    assert re.search(r"\b[Ss]he\b", player("export report"))


def test_a_gender_is_not_sent_to_a_keeper(player):
    player("hero add Maren Gender=female", "expedition start", "set maren gender other")
    player("expedition end", "report send 1 -o maren.json")
    assert "gender" not in Path("maren.json").read_text("utf-8").lower()
    assert Player.starting("keeper.rollbook").json("report receive maren.json")["cautions"] == []


def test_a_heros_sheet_keeps_the_gender(player):
    player("hero add Maren Gender=female", "export sheet Maren -o maren.toml")
    player("hero add Twin --from maren.toml")
    assert player.json("show Twin")["gender"] == "female"


def test_a_figures_gender_gives_the_story_its_pronouns(player):
    player("warband new Vesna --gold 50 --auto", "set Vesna gender female")
    player("game start", "game search vesna tower --dice 15,4 --auto", "game turn")
    player("game search vesna well --dice 15,4 --auto", "game end --auto")
    assert re.search(r"\b[Ss]he\b", player("export narrative"))


@pytest.mark.parametrize(
    ("start", "instead", "purse", "unit"),
    [
        ("hero add Maren gp=0", "hero add NAME --ally", "copper", 100),
        ("warband new Maren --gold 0 --auto", "warband hire TYPE --name NAME", "gold", 1),
        ("character add Maren", "character add NAME", "coin", 1),
    ],
)
def test_an_npc_deals_with_a_character_of_any_game(player, start, instead, purse, unit):
    assert f"rollbook {instead}\n" in player(start, "npc add Hermit")
    player(instead.replace("NAME", "Bram").replace("TYPE", "thug") + " --auto")
    player("give hermit maren 5", "earn maren hermit 4", "give maren hermit 2")
    assert player.json("show Maren")[purse] == 7 * unit
    for line in ("give hermit maren lamp", "give maren hermit lamp"):
        player(player.refused(line).partition("rollbook ")[2])


def test_a_secret_npcs_payment_to_a_hero_is_secret(player):
    player("hero add Maren", "npc add Hermit --secret", "give hermit maren 5gp")
    assert "Hermit" not in player("log") + player("ledger") + player("export narrative")


def test_an_npc_pays_a_hero_in_the_heros_coin(player):
    player("hero add Ann", "npc add Merchant", "pay Merchant Ann 3gp")
    assert player.events("--type CoinMoved")[-1]["amount"] == 300
