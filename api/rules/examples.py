"""The rules files that come with Rollbook. They are only data."""

from functools import cache
from pathlib import Path

from rollbook import domain


@cache
def examples() -> dict[str, Path]:
    folder = Path(domain.__path__[0], "rules", "examples")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}
