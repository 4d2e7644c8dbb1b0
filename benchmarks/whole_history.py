"""Commands that read every event, at a hundred thousand events and at a million."""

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
]


def measure(medium: Path, long: Path, scratch: Path) -> Iterator[Row]:
    numbers = count()

    def cost(line: str, path: Path) -> tuple[float, float]:
        fresh = scratch / f"run-{next(numbers)}"
        words = [f"{fresh}.db" if word == "OUT" else word for word in line.split()]
        return process_cost([PROGRAM, *words, "-f", path], XDG_CACHE_HOME=str(fresh))

    for line in LINES:
        (small, _), (large, megabytes) = cost(line, medium), cost(line, long)
        work = f"`{line.removesuffix(' -o OUT')}` at a million events"
        yield at_most(work, large / small, 11, "the time at 100,000")
        yield Row(
            work, f"{megabytes:.0f} MB", f"under {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES
        )
