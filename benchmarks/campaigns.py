"""Plays one cast through all three games, by the commands that players type, to any length."""

import shlex
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from rollbook.commands.main import run

KNIGHTS = ("Rodric", "Elaine", "Bedwyr")
ATTRIBUTES = ("SIZ", "DEX", "STR", "CON", "APP")
CAST = [
    *(f"knight add {name} --age 30" for name in KNIGHTS),
    "manor add Rodric Winterbourne",
    f"absent {' '.join(KNIGHTS)}",
    "hero add Tamsin --set Navigate=70 --set Survival=40",
    "warband new Vesna --school Sigilist --gold 400",
    "warband recruit --fee 5 --name Stoat --dice 8 --auto",
]


def a_round(winters: int) -> list[str]:
    """The GM keeps everyone young, whole and paid, so that the cast stays the same."""
    return [
        "expedition start Tamsin",
        "expedition travel 0910 --auto",
        *["expedition day --auto"] * 3,
        "expedition end",
        "game start",
        *(f"game search Vesna {place} --auto --safe --why steady" for place in ("well", "gate")),
        "game turn",
        "earn Vesna 20",
        "game end --auto",
        f"winter --auto --years {winters}",
        *(f"set {name} age 30" for name in KNIGHTS),
        *(f"set {name} {attribute} 14" for name in KNIGHTS for attribute in ATTRIBUTES[:winters]),
        "note The year went by.",
    ]


def type_in(path: Path, line: str) -> int:
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        return run([*shlex.split(line), *([] if line.startswith("init") else ["-f", str(path)])])


def events_in(path: Path, after: int = 0) -> tuple[int, int]:
    """How many events follow a record, and the last record."""
    with closing(sqlite3.connect(path)) as database:
        return database.execute(
            "SELECT total(json_array_length(CAST(state AS TEXT), '$.record.events')), max(rowid) "
            "FROM stored_events WHERE rowid > ?",
            (after,),
        ).fetchone()


def campaign_of(events: int, folder: Path) -> Path:
    """Kept between runs, since a million events take minutes to play."""
    path, unfinished = folder / f"{events}.rollbook", folder / "unfinished.rollbook"
    if path.exists():
        return path
    unfinished.unlink(missing_ok=True)
    for line in (f"init {shlex.quote(str(unfinished))} --seed benchmark --year 485", *CAST):
        assert type_in(unfinished, line) == 0, line
    played, last = events_in(unfinished)
    while played < events:
        for line in a_round(winters=max(1, min(10, int(events - played) // 500))):
            # As at a table, the dice can make a line pointless, such as a search in fog.
            assert type_in(unfinished, line) == 0 or "search" in line, line
        more, last = events_in(unfinished, last)
        played += more
    return unfinished.rename(path)
