"""Exporting a built-in table, editing it and importing it."""

from pathlib import Path

from msgspec.structs import replace

from rollbook.commands import games
from rollbook.commands.desk import Desk, Options
from rollbook.commands.importing.native import as_toml
from rollbook.commands.importing.tables import Reading, read_with_remarks
from rollbook.commands.tables import Shelf


def test_every_built_in_table_reads_back_as_it_was_exported():
    for table in map(games.built_in_table, games.built_in_tables()):
        Path("a.toml").write_text(as_toml(table), encoding="utf-8")
        reading = read_with_remarks(Path("a.toml"), Shelf(Desk(Options())))
        assert reading == Reading([replace(table, origin="user")], [])
