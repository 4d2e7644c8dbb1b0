import json
from pathlib import Path

import pytest

from tests.commands.importing.test_sheet_formats import ACTOR
from tests.player import sample

PASTE = """Sir Bors
Age 24
ATTRIBUTES
SIZ 14 DEX 11
Hit Points 28
Traits
Chaste 13 / Lustful 7
Proud 12/8
Combat Skills
Sword 15 ✓
Wrestling 9
Passions
Love (family) 13
Glory 1,250
Homeland: Salisbury
Fears the sea
Horse
SIZ 34
"""


def added(player, file, text, name=""):
    Path(file).write_text(text, encoding="utf-8")
    unread = player.json(f"knight add {name} --from {file}")["not_understood"]
    return player.json("show bors"), unread


def test_a_pasted_knight_has_what_the_sheet_says_and_nothing_more(player):
    knight, unread = added(player, "bors.txt", PASTE)
    assert (knight["name"], knight["age"], knight["glory"]) == ("Sir Bors", 24, 1250)
    assert knight["attributes"] == {"SIZ": 14, "DEX": 11}
    assert knight["traits"] == {"Chaste": 13, "Lustful": 7, "Modest": 8, "Proud": 12}
    assert knight["skills"] == {"Sword": 15, "Wrestling": 9}
    assert (knight["passions"], knight["checks"]) == ({"Love (Family)": 13}, ["Sword"])
    assert unread == ["Hit Points", "Homeland", "Fears the sea", "Horse"]


def test_a_foundry_knight_is_as_old_as_the_campaigns_year_makes_them(player):
    knight, unread = added(player, "bors.json", json.dumps(ACTOR))
    assert (knight["age"], knight["glory"], knight["pence"]) == (508 - 487, 1025, 510)
    assert (knight["skills"], knight["traits"]["Proud"]) == ({"Sword": 15}, 22)
    assert unread == ["culture", "Ash (horse)"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.yml", "age: 24\nskills:\n  - {name: Sword, value: 15, checked: true}"),
        ("a.yml", "age: 24\nskills:\n  - sword: 15.0\nchecks: sword"),
        ("a.toml", "age = 24\nSword = { value = 15, checked = true }\nsquire = { Sword = 5 }"),
        ("a.csv", "Name,Age,Sword,Checks\nKay,30,12,\nBors,24,15,Sword\n"),
    ],
)
def test_a_skill_and_its_check_are_found_in_any_shape(player, file, text):
    knight, _ = added(player, file, text, "Bors")
    assert (knight["age"], knight["skills"], knight["checks"]) == (24, {"Sword": 15}, ["Sword"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Glory 1.250", '"1.250" is not a whole number'),
        ("Lance: high", '"high" is not a whole number'),
        ("Chaste 13 / Lustful 9", "do not sum to 20"),
    ],
)
def test_a_value_that_cannot_be_right_is_refused_by_name(player, line, cause):
    Path("a.txt").write_text(f"Age 24\nSword 15\n{line}\n")
    assert cause in player.refused("knight add Bors --from a.txt")


def test_the_sample_knight_is_read_as_its_group_wrote_it(player):
    player(f"knight add --from {sample('alek.yml')}")
    alek = player.json("show alek")
    assert alek["attributes"] == {"SIZ": 10, "DEX": 8, "STR": 14, "CON": 17, "APP": 13}
    assert (alek["skills"]["First Aid"], alek["skills"]["Fashion"]) == (10, 0)
    assert (alek["passions"]["Fealty (Lord)"], alek["traits"]["Lazy"]) == (19, 5)
    assert (len(alek["skills"]), alek["checks"]) == (32, ["Horsemanship"])


@pytest.mark.parametrize("making", ["", "--from bors.txt"])
def test_an_exported_knight_reads_back_the_same(player, making):
    Path("bors.txt").write_text(f"Purse -£2 10s\n{PASTE}", encoding="utf-8")
    player(f"knight add Bors {making}", "glory bors 30", "check bors chaste")
    exported = player("export sheet bors")
    Path("bors.toml").write_text(exported, encoding="utf-8")
    assert player.json("knight add Kay --from bors.toml")["not_understood"] == []
    assert player("export sheet kay") == exported.replace('"Bors"', '"Kay"')
    assert player.json("show kay") == {**player.json("show bors"), "name": "Kay"}
