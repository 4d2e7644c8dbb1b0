"""One command: steps performed in memory, then committed together."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Raw, Struct, json

from rollbook.domain.dice.hand import Hand
from rollbook.domain.events import DiceRolled, TableAdopted, fold, tag_of
from rollbook.domain.play import Play, Policy, Unanswered
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Begin, Request
from rollbook.domain.ruleset import Ruleset
from rollbook.domain.script import Script, script_of
from rollbook.domain.state import NOBODY, State
from rollbook.journal import snapshots
from rollbook.journal.campaign import Campaign
from rollbook.journal.database import Raced
from rollbook.journal.records import CampaignCreated, Entry, Pending, Record, StepsLeft, TableStored
from rollbook.journal.store import Store

MOST_RACES = 200
Result = TypeVar("Result")


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class _Step(Struct):
    request: Request
    entry: Entry
    snapshot: bytes | None


class Command:
    def __init__(
        self,
        campaign: Campaign,
        branch: int,
        hand: Hand | None = None,
        policy: Policy | None = None,
        *,
        head: int | None = None,
    ) -> None:
        """With a `head`, the command rewrites history from there, and does not survive a race."""
        self.campaign = campaign
        self.branch = branch
        self.hand = hand or Hand()
        self.policy = policy or Policy()
        self.supersedes = 0
        self.passed_over: list[str] = []
        self._rewrites = head is not None
        self._steps: list[_Step] = []
        self._settled: list[bytes] = []
        self._left: list[Pending] = []
        self._start(head)

    def _start(self, head: int | None = None) -> None:
        self.head = self.campaign.refs.branches[self.branch].head if head is None else head
        self.state, self._cadence = self.campaign.load(self.head)
        self._committed_head = self.head
        self._id = 0

    def next_command(self) -> None:
        """Let `undo` take the steps from here on apart from those before."""
        self._id = 0

    @property
    def uncommitted(self) -> list[Entry]:
        return [step.entry for step in self._steps]

    @property
    def pending(self) -> tuple[Pending, ...]:
        """What is pending on the branch once this command is committed."""
        branch = self.campaign.refs.branches.get(self.branch)
        saved = branch.pending if branch else ()
        return (*(it for it in saved if bytes(it.request) not in self._settled), *self._left)

    def do(
        self,
        request: Request,
        script: Script | None = None,
        played_with: Mapping[str, str] | None = None,
    ) -> Entry:
        """Perform a step, resuming it if it is pending. If it raises, the state is as it was."""
        stored = json.encode(request)
        waiting = [it for it in self.pending if bytes(it.request) == stored]
        if script is None and waiting:
            script = waiting[0].script
        year = self.state.year
        play = Play(
            self.state,
            lambda state, name: self.campaign.table(state, name, played_with),
            self.hand,
            self.policy,
            script,
        )
        try:
            request.perform(play)
        except (Refusal, Unanswered):
            if play.events:
                self._roll_back()
            raise
        if waiting:
            self.settle(stored)
        self.passed_over += play.passed_over
        entry = self._add(request, stored, year, play)
        if not self._rewrites:
            self._let_lapse(year)
        return entry

    def _let_lapse(self, year: int) -> None:
        """A pending step does not outlast its year, or a subject who was there when it stopped."""
        for step in self.pending:
            member = self.state.cast.get(step.subject)
            if self.state.year != year or (member and member.gone and not step.subject_gone):
                self.settle(bytes(step.request))

    def _add(self, request: Request, stored: bytes, year: int, play: Play) -> Entry:
        number = self.campaign.refs.entries + len(self._steps) + 1
        self._id = self._id or number
        digests = {name: table.digest() for name, table in play.tables_used.items()}
        for name, digest in digests.items():
            self.campaign.new_tables[digest] = play.tables_used[name]
        entry: Entry = Entry(
            number=number,
            parent=self.head,
            branch=self.branch,
            command=self._id,
            time=now(),
            year=year or self.state.year,
            subject=request.subject,
            procedure=tag_of(request),
            version=request.version,
            request=Raw(stored),
            events=tuple(play.events),
            decisions=tuple(play.decisions),
            tables=digests,
            supersedes=self.supersedes if number == self._id else 0,
        )
        self.head = number
        snapshot = self._cadence.body_if_due(self.state, len(entry.events))
        self._steps.append(_Step(request, entry, snapshot))
        return entry

    def _roll_back(self) -> None:
        """Rebuilding on the rare refusal is cheaper than copying the state before every step."""
        unsaved: list[Entry] = []
        state: State
        for step in reversed(self._steps):
            if step.snapshot:
                state = self.campaign.rules.read_state(step.snapshot)
                break
            unsaved.append(step.entry)
        else:
            state = self.campaign.state_at(self._committed_head)
        for entry in reversed(unsaved):
            fold(state, entry.events)
        # In place, since a plan may be reading this state to decide its next step.
        for field in state.__struct_fields__:
            setattr(self.state, field, getattr(state, field))

    def leave(self, request: Request, stop: Unanswered) -> None:
        """Keep a step that stopped at a question, to be resumed."""
        stored = json.encode(request)
        self.settle(stored)
        member = self.state.cast.get(request.subject)
        self._left.append(
            Pending(
                request.subject,
                tag_of(request),
                Raw(stored),
                stop.script,
                stop.question.key,
                stop.question.prompt,
                after=self.head,
                alone=not self._id,
                subject_gone=bool(member and member.gone),
            )
        )

    def settle(self, stored_request: bytes) -> None:
        """The request is no longer pending."""
        self._settled.append(stored_request)
        self._left = [it for it in self._left if bytes(it.request) != stored_request]

    def commit(self, before: Sequence[Record] = (), after: Sequence[Record] = ()) -> list[Entry]:
        """Append everything done since the last commit, and give the entries as they landed."""
        on_race = _refuse_race if self._rewrites else self._perform_again
        return racing(self.campaign, lambda: self._append(before, after), on_race)

    def _append(self, before: Sequence[Record], after: Sequence[Record]) -> list[Entry]:
        refs = self.campaign.refs
        entries = self.uncommitted
        records = [*before, *self._unstored_tables(entries), *entries, *after]
        if self.branch in refs.branches and self.pending != refs.branches[self.branch].pending:
            records.append(StepsLeft(self.branch, self.pending))
        if not records:
            return []
        links = self.campaign.append(records)
        hashes = {it.record.number: it.hash for it in links if isinstance(it.record, Entry)}
        if made := [
            snapshots.pack(snapshots.STATE, it.entry.number, hashes[it.entry.number], it.snapshot)
            for it in self._steps
            if it.snapshot
        ]:
            snapshots.save(self.campaign.store, made)
        self._steps, self._settled, self._left = [], [], []
        self._committed_head = self.head
        return entries

    def _unstored_tables(self, entries: Sequence[Entry]) -> list[TableStored]:
        named = [digest for entry in entries for digest in entry.tables.values()]
        named += [it.digest for entry in entries for it in entry.events if type(it) is TableAdopted]
        return [
            TableStored(digest, Raw(json.encode(self.campaign.stored_table(digest))))
            for digest in dict.fromkeys(named)
            if digest not in self.campaign.refs.tables
        ]

    def _perform_again(self) -> None:
        """After a lost race, on what the winner left, with the same typed dice and answers."""
        steps, self._steps = self._steps, []
        self._start()
        hand, self.hand = self.hand, Hand()
        try:
            for step in steps:
                again = self.do(step.request, script_of(step.entry.events, step.entry.decisions))
                if _typed_faces(again) != _typed_faces(step.entry):
                    _refuse_race()
        except Unanswered:
            _refuse_race()
        finally:
            self.hand = hand


def _typed_faces(entry: Entry) -> int:
    return sum(event.typed for event in entry.events if isinstance(event, DiceRolled))


def _refuse_race() -> None:
    raise Refusal("Someone else changed the campaign at the same moment. Give the command again.")


def racing(
    campaign: Campaign, append: Callable[[], Result], on_race: Callable[[], None] = lambda: None
) -> Result:
    """Try `append` until it wins its place in the stream."""
    for lost in range(MOST_RACES):
        try:
            return append()
        except Raced:
            # A random pause keeps writers from colliding in step.
            time.sleep(min(lost, 20) * os.urandom(1)[0] / 100_000)
            campaign.catch_up()
            on_race()
    raise Refusal("Other programs keep writing to the campaign. Give the command again.")


def begin_campaign(path: Path, rules: Ruleset, seed: str | None, year: int) -> None:
    with Store.create(path, rules) as store:
        campaign = Campaign(store, rules)
        campaign.append([CampaignCreated(os.urandom(16).hex())])
        command = Command(campaign, campaign.refs.current)
        command.do(Begin(NOBODY, os.urandom(16).hex() if seed is None else seed, year))
        command.commit()
