"""Commands that read every event, at a hundred thousand events and at a million."""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.measuring import PROGRAM, Row, at_most, process_cost

MOST_MEGABYTES = 200
LINES = [
    "verify",
    "replay",
    "log",
    "log --json",
    *(f"export {kind}" for kind in ("narrative", "lonelog", "events", "ledger")),
    "export sqlite -o OUT",
    "ledger",
    "ledger --json",
    "whatif rich --at 486 --choose standard=Rich",
]


def measure(medium: Path, long: Path, scratch: Path) -> Iterator[Row]:
    numbers = count()

    def cost(line: str, path: Path) -> tuple[float, float]:
        fresh = scratch / f"run-{next(numbers)}"
        words = [f"{fresh}.db" if word == "OUT" else word for word in line.split()]
        if line.startswith("whatif"):
            path = Path(shutil.copy(path, f"{fresh}.rollbook"))
        return process_cost([PROGRAM, *words, "-f", path], XDG_CACHE_HOME=str(fresh))

    for line in LINES:
        (small, _), (large, megabytes) = cost(line, medium), cost(line, long)
        work = f"`{line.split(' -o ')[0].split(' rich ')[0]}` at a million events"
        yield at_most(work, large / small, 11, "the time at 100,000")
        yield Row(
            work, f"{megabytes:.0f} MB", f"under {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES
        )
