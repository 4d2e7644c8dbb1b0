"""Every command's name. `rollbook knight add` is `add` in `knight.py`, in its section's folder.

A word that Python has a use for takes an underscore, as in `import_.py`.
"""

from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from keyword import iskeyword
from typing import Any

from msgspec import Struct

from rollbook.api.games import GAMES


class Section(Struct, frozen=True):
    title: str
    folder: str
    commands: Collection[str]
    groups: Mapping[str, str] = {}
    """Help for each first word that needs a second."""

    def load(self, words: str) -> Any:
        """A command's module loads only when the command is used."""
        if old := (self.commands if isinstance(self.commands, dict) else LEGACY).get(words):
            module, _, function = old.partition(":")
            return getattr(import_module(f"rollbook.commands.{module}"), function)
        first, last = words.split()[0], words.split()[-1]
        file = import_module(f"rollbook.commands.{self.folder}.{first}{'_' * iskeyword(first)}")
        return vars(file).get(f"{last}_") or getattr(file, last)


LEGACY = {
    "ledger": "ledger:ledger",
    "search": "asking:find_words",
    "sql": "asking:sql",
    "table list": "tables:list_tables",
    "table show": "tables:show",
    "table roll": "tables:roll",
    "table odds": "tables:show_odds",
    "table import": "table_exchange:import_tables",
    "table export": "table_exchange:export_table",
    "export narrative": "publishing:export_narrative",
    "export chronicle": "publishing:export_chronicle",
    "export sheet": "sheet_export:export_sheet",
    "export ledger": "ledger:export_ledger",
    "export lonelog": "lonelog:export_lonelog",
    "export sqlite": "asking:export_sqlite",
    "export events": "archive:export_events",
    "replay": "proving:replay",
    "verify": "proving:verify",
    "backup": "files:backup",
    "salvage": "files:salvage",
    "import": "archive:import_events",
}

SHARED = (
    Section("Starting", "starting", ("demo", "init", "status", "play", "completion")),
    Section(
        "At the table",
        "at_the_table",
        (
            *("roll", "test", "check", "buy", "sell", "earn", "pay", "set", "count", "show"),
            *("note", "session start", "session end", "prefer", "resume", "setting"),
        ),
        {"session": "Mark where a game session starts and ends."},
    ),
    Section(
        "History",
        "history",
        (
            *("log", "why", "undo", "redo", "reroll", "override", "tag", "branch", "switch"),
            *("promote", "diff", "whatif", "forecast", "ledger", "search", "sql"),
        ),
    ),
    Section(
        "Tables",
        "tables",
        [f"table {it}" for it in ("list", "show", "roll", "odds", "import", "export")],
        {"table": "List, read and roll on tables, and bring in your own."},
    ),
    Section(
        "Sharing",
        "sharing",
        [
            f"export {it}"
            for it in ("narrative", "chronicle", "sheet", "ledger", "lonelog", "sqlite", "events")
        ],
        {"export": "Write the story, reports, maps and data for others to read."},
    ),
    Section(
        "Keeping it safe", "keeping_it_safe", ("replay", "verify", "backup", "salvage", "import")
    ),
)


def section_of(game: str) -> Section:
    section: Section = import_module(f"rollbook.commands.{game}.menu").MENU
    return section


def sections() -> Iterator[Section]:
    yield from SHARED
    yield from map(section_of, GAMES)
