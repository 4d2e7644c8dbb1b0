import shlex

import pytest

from rollbook.commands.framework import menu
from rollbook.commands.framework.declare import load
from rollbook.commands.framework.program import arranged
from rollbook.commands.framework.typed_line import commands
from tests.player import type_command

GROUPS = [group for section in menu.sections() for group in section.groups]


@pytest.mark.parametrize("words", ["", *GROUPS, *commands()])
def test_help_fits_80_columns(words, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    printed = type_command(f"help {words}")
    assert printed.status == 0
    assert [line for line in printed.out.splitlines() if len(line) > 80] == []
    assert (words in commands()) == ("Example:" in printed.out)


@pytest.mark.parametrize("words", commands())
def test_each_commands_example_parses(words):
    declared = load(commands()[words], words)
    _, *example = shlex.split(declared.example)
    length = len(words.split())
    assert " ".join(example[:length]) == words
    declared.build(words).make_context(words, arranged(example)[length:])


def test_help_is_grouped_by_game():
    lines = type_command("--help").out.splitlines()
    assert {"Pendragon:", "Road West:", "Frostgrave:", "Any other game:"} <= {*lines}
