"""What players have given one step: typed faces, amendments and answers.

With the seed, a script is all that it takes to run the step again.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rollbook.domain.events import Amendment, DiceRolled, Event
from rollbook.domain.state import SubjectId

DecidedBy = Literal["player", "preference", "default"]


class Decision(Struct, frozen=True, gc=False):
    subject: SubjectId
    key: str
    answer: str
    by: DecidedBy


class Throw(Struct, frozen=True, omit_defaults=True):
    """A roll that has been made. The seed supplies whatever faces were not typed."""

    key: str
    dice: str
    typed: tuple[int, ...] = ()
    amendments: tuple[Amendment, ...] = ()


class Script(Struct, frozen=True, omit_defaults=True):
    throws: tuple[Throw, ...] = ()
    decisions: tuple[Decision, ...] = ()


def script_of(events: Iterable[Event], decisions: Iterable[Decision]) -> Script:
    throws = (
        Throw(event.key, event.dice, event.faces[: event.typed], event.amendments)
        for event in events
        if isinstance(event, DiceRolled)
    )
    return Script(tuple(throws), tuple(decisions))
