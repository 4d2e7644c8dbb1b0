"""Everything that a user of Rollbook can do, as typed Python. See docs/python.md."""

from rollbook.api.campaign import Campaign, create, open
from rollbook.api.result import Question, Result
from rollbook.domain.refusal import Refusal

__all__ = ["Campaign", "Question", "Refusal", "Result", "create", "open"]
