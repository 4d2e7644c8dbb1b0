"""Several writers at once. Nobody holds a lock, and whoever loses a race tries again."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

from rollbook.domain.refusal import Refusal
from rollbook.journal.database import Raced
from rollbook.journal.journal import Journal

MOST_RACES = 200
Result = TypeVar("Result")


def refuse_race() -> None:
    raise Refusal("Someone else changed the campaign at the same moment. Give the command again.")


def racing(
    journal: Journal, append: Callable[[], Result], on_race: Callable[[], None] = lambda: None
) -> Result:
    """Try `append` until it wins its place in the stream."""
    for lost in range(MOST_RACES):
        try:
            return append()
        except Raced:
            # A random pause keeps writers from colliding in step.
            time.sleep(min(lost, 20) * os.urandom(1)[0] / 100_000)
            journal.catch_up()
            on_race()
    raise Refusal("Other programs keep writing to the campaign. Give the command again.")
