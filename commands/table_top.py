"""The desk of a command that plays: it performs steps, asks their questions and commits."""

from collections.abc import Sequence
from functools import cached_property

import typer
from msgspec.structs import replace

from rollbook.api.games import RULES, VIEWS
from rollbook.commands import lookup
from rollbook.commands.desk import Desk, Options
from rollbook.commands.framework import terminal
from rollbook.domain.dice.hand import Faces, Hand, left_over, read_faces
from rollbook.domain.names import counted
from rollbook.domain.play import Policy, Unanswered
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Prefer, Request
from rollbook.domain.script import Script
from rollbook.domain.state import State
from rollbook.journal.records import Entry, Pending
from rollbook.journal.transaction import Transaction
from rollbook.projections.layout import hanging
from rollbook.projections.view import game_of

STOPPED_AT_A_QUESTION = 3


class TableTop(Desk):
    def __init__(self, options: Options, draft: object = None) -> None:
        super().__init__(options, draft)
        self.committed: list[Entry] = []
        self.result: dict[str, object] = {}
        """Keys for `--json`, beside `events` and `pending`."""
        self._stops: list[Unanswered] = []
        self._already_told: dict[bytes, int] = {}
        self._explained_prompts = False

    @cached_property
    def command(self) -> Transaction:
        return self.equipped(Transaction(self.campaign, self.branch.id))

    def equipped(self, command: Transaction) -> Transaction:
        """With this command line's dice and answers."""
        command.hand = Hand(read_faces(self.options.dice or ""), asks=self.options.ask_dice)
        given = lookup.given_answers(command.state, self.options.choices)
        command.policy = Policy(given, self.options.auto)
        return command

    @property
    def state(self) -> State:
        """As the steps so far have left it. Hold ids across a step, never parts of the state."""
        return self.command.state

    def play(self, request: Request) -> Entry:
        """Perform the command's last step, commit and tell it. At a pending question, exit."""
        if self.attempt(request) is None:
            self.finish()
        return self.commit()[-1]

    def attempt(self, request: Request, script: Script | None = None) -> Entry | None:
        """Perform one step of several. None means that it is pending, with no terminal to ask."""
        while True:
            try:
                return self.command.do(request, script)
            except Unanswered as stop:
                self._save_and_show(request, stop)
                if not terminal.can_ask():
                    self._stops.append(stop)
                    return None
                script = self._ask(stop)

    def commit(self, *, quietly: bool = False) -> list[Entry]:
        """Commit and tell the steps so far. By now every typed face must have found its roll."""
        if self.command.hand.loose:
            raise left_over(self.command.hand.loose)
        return self._commit(quietly)

    def _commit(self, quietly: bool = False) -> list[Entry]:
        lapsed, entries = self.command.backlog.lapsed(self.state), self.save()
        self.committed += entries
        if not quietly:
            self.tell(entries)
        self._say_what_was_left_out(entries)
        for step in lapsed:
            self.say(f"No longer waiting, as its time has passed: {step.question}")
        return entries

    def _say_what_was_left_out(self, entries: Sequence[Entry]) -> None:
        own = self.state.tables.keys()
        if with_own_tables := [it for it in entries if own & it.tables.keys()]:
            from rollbook.api.readers.uses import left_out_of

            stored = self.campaign.stored_table
            told = (it for entry in with_own_tables for it in left_out_of(entry, stored))
            for remark in dict.fromkeys(told):
                terminal.warn(remark)

    def save(self) -> list[Entry]:
        return self.command.commit()

    def tell(self, entries: Sequence[Entry]) -> None:
        if self.options.json:
            return
        untold = (
            replace(it, events=it.events[self._already_told.pop(bytes(it.request), 0) :])
            for it in entries
        )
        for line, is_title in self.teller.lines(untold):
            terminal.say(line, bold=is_title)

    def _save_and_show(self, request: Request, stop: Unanswered) -> None:
        question = stop.question
        if (loose := self.command.hand.loose) and not terminal.can_ask():
            raise Refusal(
                f"{left_over(loose)} Or answer what comes first, with --choose "
                f'"{question.key}=..." or --auto: {stop.prompt}'
            )
        self.command.backlog.leave(request, stop, self.state)
        if not terminal.can_ask():
            return
        self._commit()
        self.tell_so_far(request, stop)

    def tell_so_far(self, request: Request, stop: Unanswered) -> None:
        """Tell a stopped step's rolls, which will not be told again when it ends."""
        so_far = self.command.as_entry(request, stop.events)
        with self.teller.naming(State(cast=stop.names).name_of):
            self.tell([so_far])
        self._already_told[bytes(so_far.request)] = len(stop.events)

    def _ask(self, stop: Unanswered) -> Script:
        question = stop.question
        can_remember = question.subject in self.state.cast and not isinstance(question, Faces)
        if can_remember and not self._explained_prompts:
            self._explained_prompts = True
            terminal.warn(
                "  (Enter takes the [default]. End an answer with ! to keep it for good.)"
            )
        roller = stop.names.get(question.subject) if isinstance(question, Faces) else None
        lead = f"{roller.name}: " if roller else ""
        for line in hanging("  ", lead + _question_words(stop), self.width):
            terminal.warn(line)
        default = question.suggestion()
        while True:
            self.campaign.close()
            try:
                typed = terminal.ask(f"  [{default}] > " if default else "  > ")
            except (KeyboardInterrupt, EOFError):
                unused = ", ".join(map(str, self.command.hand.loose))
                terminal.warn(
                    "\nStopped. Everything so far is saved. Give the command again to go on."
                )
                if unused:
                    terminal.warn(f"No roll had taken these faces yet: {unused}")
                raise typer.Exit(STOPPED_AT_A_QUESTION) from None
            self.campaign.must_not_be_replaced()
            remember = can_remember and typed.endswith("!")
            typed = (typed[:-1].strip() if remember else typed) or default or ""
            try:
                script = stop.answered(typed)
            except Refusal as refusal:
                terminal.warn(f"  {refusal}")
                continue
            if remember:
                self.command.do(Prefer(question.subject, question.key, question.standing(typed)))
            return script

    def waiting(self, game: str) -> list[Request]:
        """The requests of a game's pending steps."""
        steps = (it for it in self.command.pending if game_of(it.procedure) == game)
        return [RULES.read_request(it.procedure, it.request) for it in steps]

    def say_status(self, game: str) -> None:
        for line in VIEWS[game].status(self.state):
            self.say(line)

    def kept(self) -> str:
        if not self.committed:
            return ""
        steps = counted(len(self.committed), "earlier step")
        return f" Kept: {steps} of this command, up to e{self.committed[-1].number}."

    def finish(self) -> None:
        self.commit()
        self.give(self._as_json)
        if not self._stops:
            return
        for stop in self._stops:
            whose = self.state.name_of(stop.question.subject)
            how = (
                "--dice"
                if isinstance(stop.question, Faces)
                else f'--choose "{stop.question.key}={stop.question.suggestion() or "..."}"'
            )
            terminal.warn(f"Waiting{f' for {whose}' if whose else ''}: {_question_words(stop)}")
            terminal.warn(f"  Answer with {how}")
        terminal.warn("Nothing is lost. Give the command again, with the answer or with --auto.")
        raise typer.Exit(STOPPED_AT_A_QUESTION)

    def _as_json(self) -> object:
        from rollbook.projections.log import log_json

        return {
            **self.result,
            "events": list(log_json(self.committed, self.state.name_of)),
            "pending": pending_json(self.command.pending, self.state),
        }


def _question_words(stop: Unanswered) -> str:
    guide = stop.question.guide()
    return f"{stop.prompt} ({guide})" if guide else stop.prompt


def pending_json(pending: Sequence[Pending], state: State) -> list[dict[str, object]]:
    return [
        {"subject": state.name_of(it.subject) or None, "key": it.key, "question": it.question}
        for it in pending
    ]
