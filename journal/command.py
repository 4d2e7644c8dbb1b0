"""One command: steps performed in memory, then committed together."""

import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from rollbook.domain.dice.hand import Hand
from rollbook.domain.events import Event, TableAdopted, fold, tag_of
from rollbook.domain.play import Play, Policy, Unanswered
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Begin, Request
from rollbook.domain.ruleset import Ruleset
from rollbook.domain.script import Script, script_of
from rollbook.domain.state import NOBODY, State
from rollbook.journal import snapshots
from rollbook.journal.backlog import Backlog
from rollbook.journal.campaign import Campaign
from rollbook.journal.racing import racing, refuse_race
from rollbook.journal.records import (
    CampaignCreated,
    Entry,
    Pending,
    Record,
    StepsLeft,
    TableStored,
)
from rollbook.journal.store import Store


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
        self.backlog = Backlog(campaign, branch)
        self._start(head)

    def _start(self, head: int | None = None) -> None:
        self.head = self.campaign.refs.branches[self.branch].head if head is None else head
        self.state, self._cadence = self.campaign.load(self.head)
        self._committed_head = self.head
        self._committed_year = self.state.year
        self._waiting_before = self.backlog.saved
        self._has_committed = False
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
        return self.backlog.pending(self.state)

    def do(
        self,
        request: Request,
        script: Script | None = None,
        played_with: Mapping[str, str] | None = None,
    ) -> Entry:
        """Perform a step, resuming it if it is pending. If it raises, the state is as it was."""
        waiting = [] if self._rewrites else self.backlog.resumed_by(request, self.state)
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
        self.backlog.settle(waiting)
        self.passed_over += play.passed_over
        return self._add(request, year, play)

    def as_entry(self, request: Request, events: Sequence[Event]) -> Entry:
        """The next entry, if it held these events."""
        number = self.campaign.refs.entries + len(self._steps) + 1
        first = not self._id
        return Entry(
            number=number,
            parent=self.head,
            branch=self.branch,
            command=self._id or number,
            time=now(),
            year=self.state.year,
            subject=request.subject,
            procedure=tag_of(request),
            version=request.version,
            request=Raw(json.encode(request)),
            events=tuple(events),
            supersedes=self.supersedes if first else 0,
            waiting=self._waiting_before if first else (),
        )

    def _add(self, request: Request, year: int, play: Play) -> Entry:
        digests = {name: table.digest() for name, table in play.tables_used.items()}
        for name, digest in digests.items():
            self.campaign.new_tables[digest] = play.tables_used[name]
        entry = replace(
            self.as_entry(request, play.events),
            year=year or self.state.year,
            decisions=tuple(play.decisions),
            tables=digests,
        )
        self.head, self._id = entry.number, entry.command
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

    def commit(self, before: Sequence[Record] = (), after: Sequence[Record] = ()) -> list[Entry]:
        """Append everything done since the last commit, and give the entries as they landed."""
        on_race = refuse_race if self._rewrites else self._perform_again
        return racing(self.campaign, lambda: self._append(before, after), on_race)

    def _append(self, before: Sequence[Record], after: Sequence[Record]) -> list[Entry]:
        entries = self.uncommitted
        records = [*before, *self._unstored_tables(entries), *entries, *after]
        if self.backlog.is_changed(self.state):
            alone = not (self._id or self._has_committed)
            records.append(StepsLeft(self.branch, self.pending, alone))
        if not records:
            return []
        links = self.campaign.append(records)
        self._has_committed = True
        hashes = {it.record.number: it.hash for it in links if isinstance(it.record, Entry)}
        if made := [
            snapshots.pack(snapshots.STATE, it.entry.number, hashes[it.entry.number], it.snapshot)
            for it in self._steps
            if it.snapshot
        ]:
            snapshots.save(self.campaign.store, made)
        self._steps = []
        self.backlog.mark_saved()
        self._committed_head, self._committed_year = self.head, self.state.year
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
        head, year = self._committed_head, self._committed_year
        self._start()
        # The steps were planned for one year and one past, and may be legal but wrong in another.
        if self.state.year != year or head not in self.campaign.refs.line_to(self.head):
            refuse_race()
        hand, self.hand = self.hand, Hand()
        try:
            for step in steps:
                script = script_of(step.entry.events, step.entry.decisions)
                if script_of(self.do(step.request, script).events, ()).typed != script.typed:
                    refuse_race()
        except Unanswered:
            refuse_race()
        finally:
            self.hand = hand


def begin_campaign(path: Path, rules: Ruleset, seed: str | None, year: int) -> None:
    with Store.create(path, rules) as store:
        campaign = Campaign(store, rules)
        campaign.append([CampaignCreated(os.urandom(16).hex())])
        command = Command(campaign, campaign.refs.current)
        command.do(Begin(NOBODY, os.urandom(16).hex() if seed is None else seed, year))
        command.commit()
