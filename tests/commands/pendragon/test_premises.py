"""In a what-if, a step whose premise is gone no longer applies."""

import pytest

from tests.player import Player

ROD = "knight add Rod"
GWEN = 'knight add "Dame Gwen"'
A_BIRTH = "winter --step family --dice 14 --choose child-name=Mor"


def without(tmp_path, lines):
    """Plays the lines, and then again without the one marked `-`. Gives what the what-if said."""
    player = Player.starting(tmp_path / "c.rollbook")
    for line in lines:
        player(line.removeprefix("-"))
        if line.startswith("-"):
            entry = player.events()[-1]["entry"]
    return " ".join(player(f"whatif other --at e{entry} --skip e{entry}").split())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([ROD, "-wound rod 40", "knight die rod"], "Rod is not dying"),
        ([ROD, "-wound rod 40", "winter --auto --choose dying=dies"], "Rod is not dying"),
        ([ROD, "-solo rod lost --later", "solo rod --auto"], "Rod is not lost"),
        ([ROD, "-solo rod madness --later", "solo rod madness --auto"], "Rod is not mad"),
        ([ROD, "solo rod lost --later", "-solo rod madness --later", "cure rod"], "Rod is not mad"),
        ([ROD, "solo rod lost --later", "-cure rod", "marry rod Elaine"], "Rod is lost"),
        ([ROD, "solo rod lost --later", "-cure rod", "liege rod Siege --glory 9"], "Rod is lost"),
        ([ROD, f"-{GWEN}", "marry rod gwen"], "There is no Dame Gwen"),
        ([ROD, GWEN, "solo gwen lost --later", "-cure gwen", "marry rod gwen"], "Gwen is lost"),
        (
            [
                ROD,
                "manor add rod",
                'manor set rod --invest "Mill Pond=£1"',
                "-manor set rod --invest Mill=£2",
                "manor set rod --ruin mill",
            ],
            'No investment is called "Mill"',
        ),
    ],
)
def test_a_step_that_relied_on_a_skipped_one_is_left_out(tmp_path, lines, cause):
    assert cause in without(tmp_path, lines)


@pytest.mark.parametrize(
    "line",
    [
        "kin lose Mor#1 --died",
        "knight succeed rod Mor#1",
        "set Mor#1 age 31",
        "set Mor#1 gender other",
    ],
)
def test_a_step_never_lands_on_a_namesake(tmp_path, line):
    lines = [ROD, "marry rod Elaine", "-kin add rod Mor daughter --age 30", A_BIRTH, line]
    assert "That was another Mor than the one in this history" in without(tmp_path, lines)


def test_nor_on_one_who_has_taken_the_first_ones_place(player):
    player(ROD, "kin add rod Mor daughter --age 30", "kin lose Mor --died")
    printed = player("whatif other --skip e3 --do 'kin add rod Mor daughter --age 5'")
    assert "is another, born in 503" in " ".join(printed.split())


def test_a_sale_never_lands_on_a_namesake(tmp_path):
    player = Player.starting(tmp_path / "c.rollbook")
    for line in (ROD, "horse add rod Bay --age 9", "sell rod Bay £1"):
        player(line)
    said = player("whatif other --at e3 --skip e3 --do 'horse add rod Bay --age 2'")
    assert "is another, born in 506" in " ".join(said.split())


def test_a_death_that_no_wound_brought_still_happens(tmp_path):
    assert "not dying" not in without(tmp_path, [ROD, "-wound rod 3", "knight die rod"])
    assert not Player(tmp_path / "c.rollbook").json("show rod --branch other")["alive"]
