"""Tells an action's steps as they are recorded, and puts its questions to the player."""

from collections.abc import Sequence

import typer
from msgspec.structs import replace

from rollbook import api
from rollbook.api.result import Entry, IllegalAnswer
from rollbook.commands.framework import terminal
from rollbook.commands.framework.hints import worded
from rollbook.domain.names import counted
from rollbook.domain.state import State, SubjectId
from rollbook.projections.layout import hanging, paragraph
from rollbook.projections.overview import waiting_in

STOPPED_AT_A_QUESTION = 3


class Dialogue:
    def __init__(self, campaign: api.Campaign, width: int, is_silent: bool) -> None:
        self._campaign = campaign
        self._width = width
        self._is_silent = is_silent
        self._results: list[api.Result] = []
        self._newcomers: dict[SubjectId, str] = {}
        self._already_told: dict[bytes, int] = {}
        self._has_explained = False

    def follow(self, result: api.Result, *, asks: bool, quietly: bool) -> api.Result:
        """Gives the last result, which has questions only if they cannot be asked."""
        if not self._results:
            self._teller = result.now.teller(self._width)
            self._teller.names = self._name_of
        while True:
            self._results.append(result)
            if not quietly or (asks and result.questions):
                self._tell(result.worth_telling)
            for remark in result.left_out:
                terminal.warn(remark)
            for question in () if self._is_silent else result.expired:
                words = f"No longer waiting, as its time has passed: {question}"
                terminal.say_lines(paragraph(words, self._width))
            if not (asks and result.questions):
                return result
            result = self._ask(result.questions[0], result.unused_dice)

    @property
    def _state(self) -> State:
        return self._results[-1].now.state

    def _name_of(self, who: SubjectId) -> str:
        return self._newcomers.get(who) or self._state.name_of(who)

    def _tell(self, entries: Sequence[Entry]) -> None:
        if self._is_silent:
            return
        untold = (
            replace(it, events=it.events[self._already_told.pop(bytes(it.request), 0) :])
            for it in entries
        )
        for line, is_title in self._teller.lines(untold):
            terminal.say(line, bold=is_title)

    def _ask(self, question: api.Question, unused: Sequence[int]) -> api.Result:
        # The step's rolls so far are told now, and not again when it ends.
        self._newcomers = question.names
        self._tell([question.so_far])
        self._already_told[bytes(question.so_far.request)] = len(question.so_far.events)
        self._newcomers = {}
        if question.can_be_kept and not self._has_explained:
            self._has_explained = True
            terminal.warn(
                "  (Enter takes the [default]. End an answer with ! to keep it for good.)"
            )
        lead = f"{question.subject}: " if question.subject and question.kind == "dice" else ""
        for line in hanging("  ", f"{lead}{question}", self._width):
            terminal.warn(line)
        while True:
            typed = _typed(question, unused)
            keep = question.can_be_kept and typed.endswith("!")
            typed = (typed[:-1].strip() if keep else typed) or question.default or ""
            try:
                return self._campaign.answer(question, typed, keep=keep)
            except IllegalAnswer as refusal:
                terminal.warn(f"  {worded(refusal)}")

    def _entries(self) -> list[Entry]:
        return [entry for result in self._results for entry in result.entries]

    def kept(self) -> str:
        if not (entries := self._entries()):
            return ""
        steps = counted(len(entries), "earlier step")
        return f" Kept: {steps} of this command, up to e{entries[-1].number}."

    def as_json(self) -> dict[str, object]:
        from rollbook.projections.log import log_json

        return {
            "events": list(log_json(self._entries(), self._state.name_of)),
            "pending": waiting_in(self._results[-1].now.branch.pending, self._state),
        }

    def say_what_waits(self) -> bool:
        """False if nothing does."""
        questions = self._results[-1].questions
        for it in questions:
            how = "--dice" if it.kind == "dice" else f'--choose "{it.key}={it.default or "..."}"'
            terminal.warn(f"Waiting{f' for {it.subject}' if it.subject else ''}: {it}")
            terminal.warn(f"  Answer with {how}")
        if questions:
            terminal.warn(
                "Nothing is lost. Give the command again, with the answer or with --auto."
            )
        return bool(questions)


def _typed(question: api.Question, unused: Sequence[int]) -> str:
    try:
        return terminal.ask(f"  [{question.default}] > " if question.default else "  > ")
    except (KeyboardInterrupt, EOFError):
        terminal.warn("\nStopped. Everything so far is saved. Give the command again to go on.")
        if unused:
            terminal.warn(f"No roll had taken these faces yet: {', '.join(map(str, unused))}")
        raise typer.Exit(STOPPED_AT_A_QUESTION) from None
