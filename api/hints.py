"""Ways out that concern a campaign, rather than a game."""

from enum import auto

from rollbook.domain.refusal import Hint


class Consider(Hint):
    ABANDONING_WHAT_WAITS = auto()
    ANSWERING_FIRST = auto()
    """About `key` and `prompt`."""
    A_WHAT_IF = auto()
    ITS_OWN_BRANCH = auto()
    LISTING_EVENT_TYPES = auto()
    NAMING_THE_VOICE = auto()
    READING_THE_ROLLS = auto()
    SAYING_WHERE_IT_BEGINS = auto()
