"""Takes another copy's entries into a branch, as one command."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace

from rollbook.domain.events import DiceRolled, SeedChosen
from rollbook.domain.play import Policy
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Merge, Request
from rollbook.domain.script import Throw, script_of
from rollbook.domain.state import NOBODY, SubjectId
from rollbook.journal.journal import Journal, apply_entry
from rollbook.journal.merging.sides import Side
from rollbook.journal.records import Entry
from rollbook.journal.rewrite import Rewrite
from rollbook.journal.transaction import stored_with


class Intake(Rewrite):
    def __init__(self, ours: Journal, branch: int, fork: int, theirs: Journal) -> None:
        super().__init__(ours, branch, fork)
        self.policy = Policy(auto=True, lenient=True)
        self._theirs = theirs
        self._their_seed = ""
        self.namesakes: Mapping[SubjectId, str] = {}
        self._rival_tables: Mapping[str, str] = {}

    def beware(self, ours: Side, theirs: Side) -> None:
        """Of what both have brought in under one name or number, ours is not theirs."""
        self.namesakes, self._rival_tables = ours.namesakes_of(theirs), ours.rival_tables(theirs)
        for identity, entry in theirs.steps.items():
            if identity not in ours.steps:
                self.strangers.begun_only_there(entry)
        for identity, entry in ours.steps.items():
            with suppress(Refusal):  # today's rules cannot read it, so it marks nothing
                request = self.journal.rules.read_request(entry.procedure, entry.request)
                if identity in theirs.steps:
                    self.strangers.begun_in_both(request, theirs.steps[identity], entry)
                else:
                    self.strangers.begun_only_here(request, entry)

    def play(self, entries: Iterable[Entry]) -> None:
        """On top of ours, with the answers that were given and the dice that were seen."""
        for old in entries:
            self._their_seed = self._their_seed or self._theirs.state_at(old.parent).seed
            self._borrow_for(old)
            if what := next(self._rivals_in(old), ""):
                self.leave_out(old, f"It concerns their {what}, and this copy has another.")
            else:
                self._play_again(old, {} if self._their_seed == self.state.seed else _as_typed(old))
            seeds = (it.seed for it in old.events if isinstance(it, SeedChosen))
            self._their_seed = next(seeds, self._their_seed)

    def copy(self, entries: Iterable[Entry]) -> None:
        """Exactly as they are, onto the very history that they were played on."""
        for old in entries:
            self._borrow_for(old)
            here = self.as_entry(Merge(NOBODY, ""), ())
            place = ("number", "parent", "branch", "command", "supersedes", "waiting")
            entry = replace(old, id=old.identity, **{it: getattr(here, it) for it in place})
            self._settle(old)
            apply_entry(self.state, entry)
            self._add(Merge(NOBODY, ""), entry)

    def leave_out(self, old: Entry, reason: str) -> None:
        self._lapse(old, reason, skipped=True)

    def _rivals_in(self, old: Entry) -> Iterator[str]:
        said = bytes(old.request) + json.encode([it.subject for it in old.events])
        yield from (name for who, name in self.namesakes.items() if json.encode(who) in said)
        tables = self._rival_tables
        yield from (f'table "{tables[it]}"' for it in stored_with(old) if it in tables)

    def _borrow_for(self, old: Entry) -> None:
        for digest in stored_with(old):
            self.journal.borrow(digest, self._theirs)

    def _perform_old(self, request: Request, old: Entry, changed: Mapping[str, Throw]) -> None:
        """Nothing is supplied that they did not play, as that would decide for someone else."""
        if request.belongs_to_its_year and old.year != self.state.year:
            raise Refusal(f"It belongs to {old.year}, and here the year is {self.state.year}.")
        waiting = self.backlog.resumed_by(request, self.state)
        self._step(
            request, script_of(old.events, old.decisions).with_throws(changed).as_seen(), old
        )
        self.backlog.settle(waiting)
        for name, digest in self._steps[-1].entry.tables.items():
            if old.tables.get(name, digest) != digest:
                reason = f'Their dice are read on this copy\'s "{name}", which differs from theirs.'
                self._lapse(old, reason, skipped=False)

    def _settle(self, old: Entry) -> None:
        if any(it.procedure == old.procedure for it in self.pending):
            request = self.journal.rules.read_request(old.procedure, old.request)
            self.backlog.settle(self.backlog.resumed_by(request, self.state))


def _as_typed(entry: Entry) -> dict[str, Throw]:
    """Our seed would give other faces."""
    rolls = (it for it in entry.events if isinstance(it, DiceRolled))
    return {it.key: replace(Throw.of(it), typed=it.faces) for it in rolls}
