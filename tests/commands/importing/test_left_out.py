"""A table that was let in with an effect which nothing applies still plays, and that is known."""

import shutil
from pathlib import Path

import pytest

from rollbook.commands.desk import Desk, Options
from rollbook.commands.importing.uses import left_out_of
from tests.player import Player

STORED = Path(__file__).with_name("first-release") / "idle-tables.rollbook"
"""Its `feast` has a windfall, and its `aging-35-44` one row, "3", with no effect."""
FEAST = 'In "feast", row 1-3 ("A gift") has an effect that is left out, "windfall"'


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solo bors feast", f"{FEAST}: the rule uses only"),
        ("table roll feast", f"{FEAST}: a free roll changes no sheet"),
        ("winter --step aging --auto", 'row 2-12 ("3") has no effect'),
    ],
)
def test_a_step_names_what_it_left_out(line, said):
    player = Player(shutil.copy(STORED, "old.rollbook"))
    player(line)
    desk = Desk(Options())
    told = [it for entry in desk.history() for it in left_out_of(entry, desk.campaign.stored_table)]
    assert len(told) == 1 and said in told[0]
    assert player.json("show bors")["pence"] == 0
