"""Joins two copies of a campaign that have been played apart.

What the other has done since they parted is played on top of ours. If it has merged all of ours
already, we take its history as it is, so that merging back makes both the same.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count, takewhile

from msgspec import Struct, json
from msgspec.structs import replace

from rollbook.domain.events import DiceRolled, tag_of
from rollbook.domain.names import plain
from rollbook.domain.requests import Merge
from rollbook.domain.state import NOBODY
from rollbook.journal.journal import Journal
from rollbook.journal.lapses import Lapse
from rollbook.journal.merging.copies import entries_within, shared_records
from rollbook.journal.merging.merged import Merged
from rollbook.journal.merging.notes import NoteMerge
from rollbook.journal.merging.steps import Intake
from rollbook.journal.moves import new_branch
from rollbook.journal.records import Entry
from rollbook.journal.refs import Branch

MERGE = tag_of(Merge)


class Merger:
    def __init__(self, ours: Journal, branch: Branch, theirs: Journal) -> None:
        self._ours, self._branch, self._theirs = ours, branch, theirs
        namesakes = (it for it in theirs.refs.branches.values() if it.name == branch.name)
        self._their_branch = next(namesakes, theirs.refs.branch_named(None))
        records = shared_records(ours, theirs)
        self._parted_after = entries_within(ours, records)
        self._has_stood_still = records == ours.refs.position
        our_line = ours.refs.line_to(branch.head)
        their_line = theirs.refs.line_to(self._their_branch.head)
        shared = min(our_line.last_shared_with(their_line), self._parted_after)
        self._base = our_line[bisect_right(our_line, shared) - 1]
        self._our_own = [*ours.entries(our_line.after(self._base))]
        self._their_own = [*theirs.entries(their_line.after(self._base))]
        self._notes = NoteMerge(ours, branch, theirs, self._their_branch)

    def merge(self, called: str) -> Merged:
        """`called` names the branch that keeps their history, if one is needed."""
        ours, was = self._ours, self._branch.head
        fork, to_copy = self._what_they_have_instead() if self._they_have_seen_all() else (was, [])
        intake = Intake(ours, self._branch.id, fork, self._theirs)
        intake.supersedes = was if fork != was else 0
        intake.copy(to_copy)
        to_play = [] if to_copy or fork != was else self._new_to_us(intake)
        intake.play(to_play)
        left_out = {it.entry for it in intake.lapses if it.skipped}
        known = {it.identity for it in self._our_own}
        notes = self._notes
        if not (intake.uncommitted or left_out or notes.new or notes.revised or fork != was):
            return self._what_is_left(was)
        intake.do(
            Merge(
                NOBODY,
                self._theirs.hashed_entry(self._their_branch.head)[0],
                tuple(_version(it) for it in self._their_own if it.number in left_out),
            )
        )
        places = self._places(
            [*(it for it in self._our_own if it.number <= fork), *intake.uncommitted]
        )
        landed = intake.commit(after=[*notes.records(places.of, fork, intake.head)])
        return replace(
            self._what_is_left(was),
            entries=[it for it in landed if it.procedure != MERGE and it.identity not in known],
            is_reordered=fork != was,
            notes=len(notes.new),
            revised_notes=[*notes.revised],
            lapses=intake.lapses,
            kept_as=self._keep_their_history(called) if left_out else "",
        )

    def _they_have_seen_all(self) -> bool:
        """They have merged our last entry, or we have done nothing since they changed the past."""
        head = self._branch.head
        if self._has_stood_still:
            return head != self._base
        ours = self._ours.hashed_entry(head)[0]
        merges = _merges(self._their_own)
        if any(it.seen == ours for it in merges):
            return True
        # Each may have merged the other at the same time, and so have the same in another order.
        return bool(merges) and _all_seen(self._our_own) == _all_seen(self._their_own)

    def _what_they_have_instead(self) -> tuple[int, list[Entry]]:
        """Our last entry that they have in the same place, and theirs from there on."""
        ours, theirs = (
            [it for it in its if it.procedure != MERGE] for its in (self._our_own, self._their_own)
        )
        pairs = zip(ours, theirs, strict=False)
        alike = [
            *takewhile(
                lambda it: (it[0].identity, it[0].events) == (it[1].identity, it[1].events), pairs
            )
        ]
        if len(alike) == len(ours) == len(theirs):
            return self._branch.head, []
        fork, last = (it.number for it in alike[-1]) if alike else (self._base, self._base)
        later = [it for it in self._their_own if it.number > last]
        return self._branch.head if len(alike) == len(ours) else fork, later

    def _new_to_us(self, intake: Intake) -> list[Entry]:
        known = {it.identity: it for it in self._our_own}
        declined = {it for merge in _merges(self._our_own) for it in merge.left_out}
        new = []
        for entry in self._their_own:
            if entry.procedure == MERGE or _version(entry) in declined:
                continue
            if entry.identity not in known and entry.number > self._parted_after:
                new.append(entry)
            elif entry.identity in known and _amendments(entry) > _amendments(
                known[entry.identity]
            ):
                reason = (
                    f"It changes a roll of e{known[entry.identity].number}, which stands as it was."
                )
                intake.lapses.append(Lapse(entry.number, entry.year, entry.procedure, reason, True))
        return new

    def _places(self, ours: Sequence[Entry]) -> "_Places":
        numbers = {it.identity: it.number for it in ours}
        return _Places(
            [(it.number, numbers[it.identity]) for it in self._their_own if it.identity in numbers],
            self._base,
        )

    def _keep_their_history(self, called: str) -> str:
        refs = self._ours.refs
        taken = {plain(it) for it in (*refs.tags, *(it.name for it in refs.branches.values()))}
        names = (f"{called}-{number}".removesuffix("-1") for number in count(1))
        created = new_branch(
            refs, next(it for it in names if plain(it) not in taken), self._branch, self._base
        )
        keeping = Intake(self._ours, created.branch, self._base, self._theirs)
        keeping.copy(self._their_own)
        keeping.commit(before=[created])
        return created.name

    def _what_is_left(self, was: int) -> Merged:
        ours, theirs = self._ours.refs, self._theirs.refs
        still_theirs = {it.identity for it in self._their_own}
        line = ours.line_to(self._branch.head)
        our_names = {*ours.tags, *(it.name for it in ours.branches.values())}
        their_names = (*(it.name for it in theirs.branches.values()), *theirs.tags)
        return Merged(
            was=was,
            taken_back=[
                it
                for it in self._our_own
                if it.number <= self._parted_after
                and it.identity not in still_theirs
                and it.number in line
                and it.events
            ],
            left_waiting=[
                it.question for it in self._their_branch.pending if it not in self._branch.pending
            ],
            left_branches=[it for it in their_names if it not in our_names],
        )


class _Places(Struct, frozen=True):
    pairs: Sequence[tuple[int, int]]
    """The number of each of their entries that we have, with ours."""
    base: int

    def of(self, theirs: int) -> int:
        """Ours for that entry, or else for the last one before it."""
        place = bisect_right(self.pairs, theirs, key=lambda it: it[0])
        return self.pairs[place - 1][1] if place else min(theirs, self.base)


def _merges(entries: Sequence[Entry]) -> list[Merge]:
    return [json.decode(it.request, type=Merge) for it in entries if it.procedure == MERGE]


def _amendments(entry: Entry) -> int:
    return sum(len(it.amendments) for it in entry.events if isinstance(it, DiceRolled))


def _version(entry: Entry) -> str:
    return f"{entry.identity}/{_amendments(entry)}"


def _all_seen(entries: Sequence[Entry]) -> set[str]:
    played = (_version(it) for it in entries if it.procedure != MERGE)
    return {*played, *(it for merge in _merges(entries) for it in merge.left_out)}
