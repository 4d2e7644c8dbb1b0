"""A table that was let in with an effect which nothing applies still plays, and that is known."""

import shutil
from pathlib import Path

import pytest

from tests.player import Player

STORED = Path(__file__).with_name("first-release") / "idle-tables.rollbook"
"""Its `feast` has a windfall, and its `aging-35-44` one row, "3", with no effect."""
FEAST = 'In "feast", row 1-3 ("A gift") has an effect that is left out, "windfall"'


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solo bors feast", f"{FEAST}: the rule uses only"),
        ("winter --step aging --auto", 'row 2-12 ("3") has no effect'),
    ],
)
def test_a_step_names_what_it_left_out(line, said):
    player = Player(shutil.copy(STORED, "old.rollbook"))
    printed = player.tries(line)
    assert printed.status == 0 and " ".join(printed.err.split()).count(said) == 1
    assert player.json("show bors")["pence"] == 0


def test_a_free_roll_applies_its_windfall_to_whoever_is_named():
    player = Player(shutil.copy(STORED, "old.rollbook"))
    assert "it was rolled for nobody" in " ".join(player("table roll feast").split())
    assert player.json("show bors")["pence"] == 0
    [windfall] = player.json("table show feast")["rows"][0]["effects"]
    player("table roll feast --for bors")
    assert player.json("show bors")["pence"] == windfall["pence"]


def test_a_row_of_mere_words_stays_so_when_it_is_exported_and_imported(player):
    Path("a.toml").write_text('name = "EC04"\nrows = [{ text = "Tracks", effects = [] }]')
    player("table import a.toml", "table export EC04 -o b.toml", "table import b.toml")
    assert "effects" not in player.json("table show EC04")["rows"][0]
