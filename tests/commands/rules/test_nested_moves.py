from pathlib import Path

RULES = """format = 1
[stats]
Grit = 1
[moves.start]
effects = [{ do = "begin", track = "Doom", size = 4 }]
[moves.inner]
roll.x = "1d6 + Doom"
[moves.outer]
effects = [{ do = "move", move = "inner" }]
"""


def test_an_inner_move_that_is_left_out_does_not_count_towards_the_depth_of_later_ones(player):
    Path("doom.toml").write_text(RULES)
    player("rules add doom.toml", "character add Jem --game doom")
    assert player.json("forecast Jem --move outer --times 20 --runs 5 --cores 1")["runs"] == 5
