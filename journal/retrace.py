"""Performs old requests on a different history: what-ifs, rerolls and overrides."""

from collections.abc import Container, Iterable, Mapping

from msgspec import Struct

from rollbook.domain.play import Unanswered
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.script import Script, Throw, script_of
from rollbook.journal.command import Command
from rollbook.journal.records import Entry


class Lapse(Struct, frozen=True):
    """A request, answer or typed die that no longer applies."""

    entry: Entry
    reason: str
    skipped: bool
    """The whole request was left out."""


class Retracing(Struct):
    lapses: list[Lapse] = []
    heads: dict[int, int] = {}
    """Where the new line stood after each old entry."""
    asked: set[str] = set()
    """The key of every decision that came up."""


def retrace(
    command: Command,
    entries: Iterable[Entry],
    changed: Mapping[str, Throw],
    skip: Container[int] = (),
) -> Retracing:
    """Players' answers and typed dice are kept, but for the rolls `changed`, by key.

    What a default or a preference decided is decided afresh, as it would have been.
    """
    result = Retracing()
    old_command = None
    for entry in entries:
        if entry.command != old_command:
            command.next_command()
            old_command = entry.command
        old = script_of(entry.events, (it for it in entry.decisions if it.by == "player"))
        script = old.with_throws(changed)
        try:
            if entry.number in skip:
                raise Refusal("You asked to skip it.")
            request = command.campaign.rules.read_request(entry.procedure, entry.request)
            for missing in request.prerequisites(command.state):
                _perform(command, missing, Script(), entry, result)
            _perform(command, request, script, entry, result)
        except Refusal as refusal:
            result.lapses.append(Lapse(entry, str(refusal), skipped=True))
        except Unanswered as stop:
            reason = f'{stop.question.prompt} It needs --choose "{stop.question.key}=..."'
            result.lapses.append(Lapse(entry, reason, skipped=True))
        result.heads[entry.number] = command.head
    return result


def _perform(
    command: Command, request: Request, script: Script, old: Entry, result: Retracing
) -> None:
    new = command.do(request, script, old.tables)
    result.asked.update(decision.key.lower() for decision in new.decisions)
    reasons, command.passed_over = command.passed_over, []
    if script_of(new.events, ()).typed < script.typed:
        reasons.append("Some typed dice were for rolls that are no longer made.")
    result.lapses += [Lapse(old, reason, skipped=False) for reason in reasons]
