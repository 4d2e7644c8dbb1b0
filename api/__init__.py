"""Everything that a user of Rollbook can do, as typed Python. See docs/python.md."""

from rollbook.api.campaign import Campaign, built_in_tables, create, open
from rollbook.api.pastes import pasting
from rollbook.api.result import Question, Result
from rollbook.api.safekeeping import restore
from rollbook.domain.refusal import Refusal

__all__ = [
    "Campaign",
    "Question",
    "Refusal",
    "Result",
    "built_in_tables",
    "create",
    "open",
    "pasting",
    "restore",
]
