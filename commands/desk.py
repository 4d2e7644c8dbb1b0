"""What a command works with: the open campaign, and the options that all commands share."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from rollbook.api.games import RULES, VIEWS
from rollbook.commands import lookup
from rollbook.commands.framework import terminal
from rollbook.commands.framework.options import Shared
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import State, SubjectId
from rollbook.journal.journal import Journal
from rollbook.journal.lines import Line
from rollbook.journal.notes import Note, story
from rollbook.journal.records import Entry, Pending
from rollbook.journal.refs import Branch
from rollbook.projections.layout import hanging, sheet_lines
from rollbook.projections.telling import Teller

Options = Shared


class Desk:
    """For commands that read. The file is opened when it is first needed."""

    forgiving = False

    def __init__(self, options: Options, draft: object = None) -> None:
        if draft:
            raise Refusal("That command cannot go into a what-if.")
        self.options = options
        self.width = terminal.width()

    @cached_property
    def path(self) -> Path:
        return lookup.campaign_path(self.options.file)

    @cached_property
    def campaign(self) -> Journal:
        campaign = Journal.open(self.path, RULES, forgiving=self.forgiving)
        campaign.progress = terminal.PROGRESS
        return campaign

    @cached_property
    def branch(self) -> Branch:
        return self._here[0]

    @cached_property
    def head(self) -> int:
        """The last entry to read: the branch's, or that of `--at`."""
        return self.branch.head if self.options.at is None else self._here[1]

    @cached_property
    def _here(self) -> tuple[Branch, int]:
        return self.place(self.options.at)

    def place(self, when: str | None) -> tuple[Branch, int]:
        """A point in history and its branch. An entry or tag may lie on another than ours."""
        refs = self.campaign.refs
        branch = refs.branch_named(self.options.branch)
        entry = branch.head if when is None else self.campaign.point(when, branch.head)
        if entry == branch.head or entry in refs.line_to(branch.head):
            return branch, entry
        home = refs.branches[self.campaign.entry(entry).branch]
        if self.options.branch and home is not branch:
            raise Refusal(f"{when} is on branch {home.name}, not {branch.name}.")
        return home, entry

    @property
    def state(self) -> State:
        return self._state_at_head

    @cached_property
    def _state_at_head(self) -> State:
        return self.campaign.state_at(self.head)

    @property
    def line(self) -> Line:
        return self.campaign.refs.line_to(self.head)

    @cached_property
    def teller(self) -> Teller:
        return Teller(VIEWS, lambda subject: self.state.name_of(subject), self.width)

    def history(self) -> Iterator[Entry]:
        return self.campaign.entries(self.line)

    def story(self) -> Iterator[Entry | Note]:
        """The history with its notes, secret ones included."""
        return story(self.campaign, self.branch, self.line)

    def find(self, typed: str, *kinds: str) -> SubjectId:
        return lookup.subject(self.state, typed, *kinds)

    def say(self, text: str = "", *, bold: bool = False) -> None:
        """A wrapped paragraph for people. Under `--json` it is left out."""
        if not self.options.json:
            indent = text[: len(text) - len(text.lstrip(" "))]
            for line in hanging(indent, text.lstrip(" "), self.width, 2):
                terminal.say(line, bold=bold)

    def say_lines(self, lines: Iterable[str]) -> None:
        """Lines that are already laid out. Under `--json` they are left out."""
        if not self.options.json:
            terminal.say_lines(lines)

    def say_waiting(self, pending: Iterable[Pending]) -> None:
        for step in pending:
            self.say(f"Waiting for {self.state.name_of(step.subject) or 'you'}: {step.question}")

    def say_sheet(self, who: SubjectId) -> None:
        sheet = VIEWS[self.state.cast[who].game].sheet(self.state, who)
        self.say(sheet.title, bold=True)
        self.say_lines(sheet_lines(sheet, self.width))

    def give(self, as_json: Callable[[], object]) -> None:
        """What the command gives to scripts. It is only worked out under `--json`."""
        if self.options.json:
            terminal.say_json(as_json())

    def kept(self) -> str:
        """What a refusal leaves standing, as words to follow it."""
        return ""

    def finish(self) -> None:
        """Called when the command has ended well."""

    def close(self) -> None:
        if "campaign" in vars(self):
            self.campaign.close()
