"""Ways out that concern a campaign's file."""

from enum import auto

from rollbook.domain.refusal import Hint


class Mend(Hint):
    BY_COPYING = auto()
    BY_EXPORTING_EVENTS = auto()
    BY_EXPORTING_TO_A_FILE = auto()
    BY_PLAYING_ON_A_COPY = auto()
    BY_SALVAGING = auto()
    BY_STARTING_ONE = auto()
