"""Side-by-side timing. Each figure is the best of several turns, taken in rotation."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

PROGRAM = str(Path(sys.executable).with_name("rollbook"))

# A child's peak memory starts from its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    work: str
    figure: str
    target: str
    met: bool


def process_cost(words: Sequence[str | Path], **environment: str) -> Cost:
    line = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, words)]
    done = subprocess.run(
        line, env=os.environ | environment, capture_output=True, text=True, check=True
    )
    status, seconds, peak = done.stdout.split()
    assert status == "0", f"{words}: {done.stderr}"
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def best_seconds(*works: Callable[[], object], turns: int = 3) -> list[float]:
    best = [float("inf")] * len(works)
    for _ in range(turns):
        for place, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


def at_most(work: str, ratio: float, limit: float, of: str) -> Row:
    return Row(work, f"{ratio:.2f}×", f"at most {limit}× {of}", ratio <= limit)


def at_least(work: str, ratio: float, floor: float, of: str) -> Row:
    return Row(work, f"{ratio:.2f}×", f"at least {floor}× {of}", ratio >= floor)
