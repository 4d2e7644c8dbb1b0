"""Every command's name and home. A command's module loads only when the command is used."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from msgspec import Struct

from rollbook.commands import games
from rollbook.commands.declare import Declared


class Section(Struct, frozen=True):
    title: str
    commands: Mapping[str, str]
    """From the words typed to `module:function`, within `rollbook.commands`."""
    groups: Mapping[str, str] = {}
    """Help for each first word that needs a second."""


SHARED = (
    Section(
        "Starting",
        {
            "demo": "demo:demo",
            "init": "files:init",
            "status": "showing:status",
            "play": "prompt:play",
            "completion": "shells:completion",
        },
    ),
    Section(
        "At the table",
        {
            "roll": "rolling:roll",
            "test": "characters:test",
            "check": "characters:check",
            "buy": "characters:buy",
            "sell": "characters:sell",
            "earn": "characters:earn",
            "pay": "characters:pay",
            "set": "characters:correct",
            "show": "showing:show",
            "note": "writing:note",
            "session start": "writing:start_session",
            "session end": "writing:end_session",
            "prefer": "deciding:prefer",
            "resume": "deciding:resume",
            "setting": "deciding:setting",
        },
        {"session": "Mark where a game session starts and ends."},
    ),
    Section(
        "History",
        {
            "log": "showing:log",
            "why": "explaining:why",
            "undo": "moving:undo",
            "redo": "moving:redo",
            "reroll": "amending:reroll",
            "override": "amending:override",
            "tag": "moving:tag",
            "branch": "moving:branch",
            "switch": "moving:switch",
            "promote": "moving:promote",
            "diff": "explaining:diff",
            "whatif": "whatif:whatif",
            "forecast": "forecasting:forecast",
            "ledger": "ledger:ledger",
            "search": "asking:find_words",
            "sql": "asking:sql",
        },
    ),
    Section(
        "Tables",
        {
            "table list": "tables:list_tables",
            "table show": "tables:show",
            "table roll": "tables:roll",
            "table odds": "tables:show_odds",
            "table import": "importing.exchange:import_tables",
            "table export": "importing.exchange:export_table",
        },
        {"table": "List, read and roll on tables, and bring in your own."},
    ),
    Section(
        "Sharing",
        {
            "export narrative": "publishing:export_narrative",
            "export chronicle": "publishing:export_chronicle",
            "export sheet": "importing.sheet_export:export_sheet",
            "export ledger": "ledger:export_ledger",
            "export lonelog": "lonelog:export_lonelog",
            "export sqlite": "asking:export_sqlite",
            "export events": "archive:export_events",
        },
        {"export": "Write the story, reports, maps and data for others to read."},
    ),
    Section(
        "Keeping it safe",
        {
            "replay": "proving:replay",
            "verify": "proving:verify",
            "backup": "files:backup",
            "salvage": "files:salvage",
            "import": "archive:import_events",
        },
    ),
)


def sections() -> Iterator[Section]:
    yield from SHARED
    yield from map(games.menu_of, games.GAMES)


def load(home: str) -> Declared:
    module, _, function = home.partition(":")
    declared: Declared = getattr(import_module(f"rollbook.commands.{module}"), function)
    return declared
