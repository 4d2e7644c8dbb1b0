"""What the players are not to know. It is veiled as it is read, so no view can let it slip."""

from collections.abc import Container, Sequence

from msgspec import Raw, json
from msgspec.structs import replace

from rollbook.domain.events import Event, SecretKept, fold
from rollbook.domain.requests import Request
from rollbook.domain.state import NOBODY, State, SubjectId
from rollbook.journal.records import Entry


class Veiled(Event, frozen=True, tag="Veiled"):
    """A secret entry's events. They still change the state, and have nothing to tell.

    It is never stored.
    """

    events: tuple[Event, ...]
    known: Container[SubjectId]

    def apply(self, state: State) -> None:
        state.cast |= state.backstage
        state.backstage = {}
        fold(state, self.events)
        without_secrets(state, self.known)


def secrets_in(request: Request, events: Sequence[Event], state: State) -> tuple[SubjectId, ...]:
    """A character is concerned if any field at all holds their id."""
    said = json.encode((request, events)) if state.secrets else b""
    # The step that brings in a secret character is a secret for only as long as they are.
    is_itself = request.secret and not any(type(it) is SecretKept for it in events)
    return (*[NOBODY] * is_itself, *(it for it in state.secrets if json.encode(it) in said))


def veiled(entry: Entry, known: Container[SubjectId]) -> Entry:
    """`known` has the characters who are no secret, or are one no longer."""
    if not entry.secrets or all(it in known for it in entry.secrets):
        return entry
    events = (Veiled(NOBODY, entry.events, known),)
    blank = {"subject": NOBODY, "procedure": "", "request": Raw(b"{}"), "decisions": ()}
    return replace(entry, events=events, tables={}, waiting=(), **blank)


def is_veiled(entry: Entry) -> bool:
    return bool(entry.secrets) and not entry.procedure


def without_secrets(state: State, known: Container[SubjectId]) -> State:
    for who in state.secrets:
        if who in state.cast and who not in known:
            state.backstage[who] = state.cast.pop(who)
    return state
