"""Each way of writing a sheet gives the values that it says."""

import json
from pathlib import Path

import pytest

from rollbook.api.readers.documents import read_sheet, whole
from rollbook.domain.refusal import Refusal


def read(name, text, who=""):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return read_sheet(Path(name), who)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "Sword 15\nLove (Family) 13\nGlory 1,250\n"),
        ("txt", "Sword: 15\r\n\r\nLove (Family) = 13\r\nGlory......1250"),
        ("txt", "Sword 15, Love (Family) 13; Glory 1,250."),
        ("txt", "Sword (15)  Love (Family) [13]  Glory: 1250"),
        ("txt", "Sword: 15 Love (Family): 13 Glory: 1250"),
        ("txt", "Sword\t15\nLove (Family)\t13\nGlory\t1 250"),
        ("txt", "Sword 15\tLove (Family) 13\tGlory 1250"),
        ("txt", "Sword\n15\nLove (Family)\n13\nGlory\n1250"),
        ("md", "- **Sword:** 15\n- **Love (Family)** 13\n- Glory:: 1250"),
        (
            "md",
            "| Stat | Value |\n|--|--|\n| Sword | 15 |\n| Love (Family) | 13 |\n| Glory | 1250 |",
        ),
        ("csv", 'Sword,15\nLove (Family),13\nGlory,"1,250"\n'),
        ("csv", "\ufeffvalue;stat\r\n15.0;Sword\r\n;\r\n13;Love (Family)\r\n1250;Glory\r\n"),
        ("csv", "Sword,Love (Family),Glory\n15,13,1250\n"),
        ("csv", ",Sword,Love (Family),Glory\n0,15,13,1250\n"),
        ("csv", "15,Sword\n13,Love (Family)\n1.25E+03,Glory\n"),
        ("csv", "Skills,Passions,\nSword,Love (Family),Glory\n15,13,1250\n"),
        ("txt", "```\nSword 15\nLove (Family) 13\nGlory 1250\n```\n"),
        ("tsv", "Sword\t15\tLove (Family)\t13\nGlory\t1250\n"),
    ],
)
def test_the_same_sheet_reads_alike_however_it_is_written(suffix, text):
    assert read(f"a.{suffix}", text) == {"Sword": 15, "Love (Family)": 13, "Glory": 1250}


@pytest.mark.parametrize(
    "line",
    [
        "Chaste 13 / Lustful 7",
        "Chaste 13/7 Lustful",
        "Chaste/Lustful 13/7",
        "Chaste 13 | Lustful 7",
    ],
)
def test_both_sides_of_a_trait_pair_are_read(line):
    assert read("a.txt", line) == {"Chaste": 13, "Lustful": 7}


def test_labelled_values_may_share_a_line():
    sheet = read("a.txt", "Name: Bors, the Younger   Age: 24\tHome: Sarum, Glory: 1,250")
    assert sheet == {"Name": "Bors, the Younger", "Age": 24, "Home": "Sarum", "Glory": 1250}


def test_a_paste_keeps_its_name_headings_ticks_and_stray_words():
    pasted = """Sir Bors
Homeland: Salisbury
Damage 4d6
HP 10/12
ATTRIBUTES
SIZ DEX
14  11
Skills:
Sword 15 ✓
[x] Lance 10
[ ] Hunting 6
Fears the sea
Passions: Honor 15, Hate (Saxons) 9
Checks: Honor
"""
    assert read("a.txt", pasted) == {
        "name": "Sir Bors",
        "Homeland": "Salisbury",
        "Damage": "4d6",
        "HP": "10/12",
        "ATTRIBUTES": {"SIZ": 14, "DEX": 11},
        "Skills": {"Sword": 15, "Lance": 10, "Hunting": 6, "Fears the sea": None},
        "Passions": {"Honor": 15, "Hate (Saxons)": 9},
        "checks": ["Sword", "Lance", "Honor"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Section,Name,Value,Checked\nSkills,Sword,15,x\nPassions,Honor,9,\n",
        "Skills,Sword,15,x\nPassions,Honor,9\n",
        "Skills\nSword,15,yes\nPassions\nHonor,9,no\n",
    ],
)
def test_a_spreadsheet_may_have_sections_and_checks(text):
    assert read("a.csv", text) == {
        "Skills": {"Sword": 15},
        "Passions": {"Honor": 9},
        "checks": ["Sword"],
    }


def test_the_name_picks_one_character_from_a_party():
    down = "Name,Edge,Iron\nKira,3,1\nBors,2,4\n"
    across = "Stat,Kira,Bors\nEdge,3,2\nIron,1,4\n"
    assert read("a.csv", down, "bors") == {"Name": "Bors", "Edge": 2, "Iron": 4}
    assert read("a.csv", across, "bors") == {"Edge": 2, "Iron": 4}
    assert read("a.csv", "Name,Edge,Iron\nKira,3,1\nTotal,3,1", "Elaine")["Edge"] == 3
    with pytest.raises(Refusal, match=r"several characters \(Kira and Bors\)"):
        read("a.csv", down, "Elaine")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Sword 15\nSword 12"),
        ("a.csv", "Sword,15\nSword,12"),
        ("a.yml", "Sword: 15\nSword: 12"),
        ("a.json", '{"Sword": 15, "Sword": 12}'),
    ],
)
def test_a_statistic_with_two_values_is_refused(name, text):
    with pytest.raises(Refusal, match='"Sword" is given twice'):
        read(name, text)


def test_yaml_is_read_as_written_with_its_merges():
    sheet = read("a.yml", "base: &b {Sword: 010, Lance: 3}\nskills: {<<: *b, Lance: No}")
    assert sheet["skills"] == {"Sword": "010", "Lance": "No"}


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("010", 10),
        ("−2", -2),
        (15.0, 15),
        ("1,250", 1250),
        ("1.250", None),
        (True, None),
        ("1,5", None),
    ],
)
def test_a_whole_number_is_never_guessed(written, number):
    assert whole(written) == number


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


ACTOR = {
    "name": "Sir Bors",
    "type": "character",
    "system": {
        "born": 487,
        "money": {"libra": 2, "denarii": 30},
        "stats": {
            "siz": {"value": 16, "create": 2, "winter": 1, "growth": 2},
            "con": {"value": 12, "culture": 3, "age": -1, "major": "-1"},
        },
    },
    "items": [
        item("culture", "Cymric", stats={"siz": {"max": 18}, "con": {"max": 21}}),
        item("skill", "Sword", value=5, culture=3, family=1, create=4, winter=2, XP=True),
        item("trait", "Chaste", value=10, religious=3, winter=1, oppName="Lustful", oppXP=True),
        item("trait", "Modest", value=-2, oppName="Proud"),
        item("passion", "Honor", value=10, inherit=2, sol=1, homeland=1, winter=1, XP=False),
        item("history", "Knighted", glory="1000"),
        item("history", "A boar", glory=25),
        item("horse", "Ash"),
    ],
}


def test_a_foundry_actor_is_the_sum_of_its_parts_within_its_cultures_limits():
    assert read("a.json", json.dumps(ACTOR)) == {
        "name": "Sir Bors",
        "attributes": {"SIZ": 18, "CON": 13},
        "skills": {"Sword": 15},
        "traits": {"Chaste": 14, "Lustful": 6, "Modest": 0, "Proud": 22},
        "passions": {"Honor": 15},
        "checks": ["Sword", "Lustful"],
        "glory": 1025,
        "pence": 510,
        "born": 487,
        "culture": "Cymric",
        "Ash (horse)": None,
    }


def test_an_actor_of_another_system_is_refused():
    with pytest.raises(Refusal, match="not of the Pendragon system"):
        read("a.json", '{"name": "Kira", "system": {"abilities": {}}, "items": []}')
