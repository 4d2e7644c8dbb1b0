import shlex

import pytest

from rollbook.commands import menu
from rollbook.commands.main import _arranged
from rollbook.commands.typed_line import homes
from tests.player import type_command

GROUPS = [group for section in menu.sections() for group in section.groups]


@pytest.mark.parametrize("words", ["", *GROUPS, *homes()])
def test_help_fits_80_columns(words, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    printed = type_command(f"help {words}")
    assert printed.status == 0
    assert [line for line in printed.out.splitlines() if len(line) > 80] == []
    assert (words in homes()) == ("Example:" in printed.out)


@pytest.mark.parametrize("words", homes())
def test_each_commands_example_parses(words):
    declared = menu.load(homes()[words])
    _, *example = shlex.split(declared.example)
    length = len(words.split())
    assert homes()[" ".join(example[:length])] == homes()[words]
    declared.build(words).make_context(words, _arranged(example)[length:])


def test_help_is_grouped_by_game():
    lines = type_command("--help").out.splitlines()
    assert {"Pendragon:", "Road West:", "Frostgrave:", "Any other game:"} <= {*lines}
