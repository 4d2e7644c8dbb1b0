"""What both copies call by one name or number, and what a merge does to notes."""

import shutil
from pathlib import Path

import pytest

from tests.commands.test_merging import merge, notes
from tests.player import Player


def copy_of(player):
    return Player(shutil.copy(player.path, "away.rollbook"))


def left_out(report):
    return [it["reason"] for it in report["lapsed"]]


def test_a_note_for_their_secret_namesake_stays_secret_both_ways(player):
    away = copy_of(player)
    player("npc add Vex", "note 'A fine fellow' --for Vex")
    away("npc add Vex --secret", "note 'The traitor' --for Vex")
    assert merge(player, away)["hidden_notes"] == [2]
    merge(away, player)
    for copy in (player, away):
        assert notes(copy) == ["A fine fellow", "The traitor"]
        assert "traitor" not in copy("export narrative") and "fine fellow" in copy("log")


def test_their_namesakes_journal_earns_our_knight_no_solo(player):
    away = copy_of(player)
    player("knight add Bea --age 40")
    away("knight add Bea --age 20", "note 'I swear' --for Bea --in-character")
    merge(player, away)
    assert not player.json("winter --step solo --auto")["events"][1:]


def test_their_foe_is_not_half_brought_in_where_ours_has_come_and_gone(player):
    player("knight add Rod")
    away, bandit = copy_of(player), "npc add Bandit Sword=10 HP=20 Damage=3d6"
    player(bandit, "npc remove Bandit")
    away(bandit, "melee Rod Bandit")
    reason = "It concerns their Bandit, and this copy has another."
    assert left_out(merge(player, away)) == [reason, reason]


@pytest.mark.parametrize(
    ("shared", "ours", "theirs"),
    [
        (
            ["hero add Ann", "hero add Cy"],
            "expedition start Cy",
            ["expedition start Ann", "expedition travel s --auto", "expedition end --auto"],
        ),
        (
            ["hero add Ann", "expedition start Ann"],
            "fight start wolf --auto",
            ["fight start coyote --auto", "fight auto --auto"],
        ),
        (["warband new Grim --auto"], "game start", ["game start", "game turn", "game end --auto"]),
        (
            ["knight add Rod", "knight add Bea"],
            "track add Revenge --for Rod --size 4",
            ["track add Revenge --for Bea --rank epic", "track mark Revenge", "track end Revenge"],
        ),
    ],
    ids=["expedition", "fight", "game", "track"],
)
@pytest.mark.parametrize("in_stages", [False, True])
def test_what_they_began_is_not_played_out_on_what_we_began(
    player, shared, ours, theirs, in_stages
):
    player(*shared)
    away = copy_of(player)
    player(ours)
    before = player.events()
    for line in theirs:
        away(line)
        if in_stages:
            merge(player, away)
    merge(player, away)
    assert player.events() == before


def test_their_expedition_follows_ours_once_ours_is_over(player):
    player("hero add Ann", "hero add Cy")
    away = copy_of(player)
    player("expedition start Cy", "expedition end --auto")
    away("expedition start Ann", "expedition rest --auto")
    assert left_out(merge(player, away)) == []
    away("expedition end --auto")
    assert left_out(merge(player, away)) == []
    assert len(player.events("--type ExpeditionEnded")) == 2


def test_our_table_stays_where_both_have_imported_one_of_that_name(player):
    away = copy_of(player)
    for copy, prize in ((player, "Gold"), (away, "Gems")):
        Path("loot.md").write_text(f"| d2 | Loot |\n|---|---|\n| 1 | {prize} |\n| 2 | Dust |\n")
        copy("table import loot.md")
    away("table roll loot --dice 1")
    reason = 'It concerns their table "loot", and this copy has another.'
    assert left_out(merge(player, away)) == [reason, reason]
    assert "Gold" in player("table show loot")


def test_a_secret_that_they_revealed_is_named(player):
    player("npc add Zorg --secret")
    away = copy_of(player)
    away("reveal Zorg")
    (caution,) = merge(player, away)["cautions"]
    assert "Zorg" in caution and "secret no longer" in caution


def test_undo_takes_back_what_a_merge_did_to_our_notes(player):
    player("note first", "note second")
    away = copy_of(player)
    player("note --amend 1 ours")
    away("note --amend 1 theirs", "note --withdraw 2")
    merge(player, away)
    assert notes(player) == ["theirs"]
    player("undo")
    assert notes(player) == ["ours", "second"]
    player("redo")
    assert notes(player) == ["theirs"]
    player("undo", "roll d6")
    merge(player, away)
    merge(away, player)
    assert notes(player) == notes(away) == ["theirs"]
