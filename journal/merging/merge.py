"""Joins two copies of a campaign that have been played apart.

What the other has done since they parted is played on top of ours. If it has merged all of ours
already, we take its history as it is, so that merging back makes both the same.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from rollbook.domain.events import DiceRolled
from rollbook.domain.names import plain
from rollbook.domain.requests import Merge
from rollbook.domain.state import NOBODY
from rollbook.journal.journal import Journal
from rollbook.journal.merging.copies import entries_within, shared_records
from rollbook.journal.merging.merged import Merged
from rollbook.journal.merging.notes import NoteMerge
from rollbook.journal.merging.sides import MERGE, Side, amendments_in, version_of
from rollbook.journal.merging.steps import Intake
from rollbook.journal.moves import new_branch
from rollbook.journal.records import Entry
from rollbook.journal.refs import Branch


class Merger:
    def __init__(self, ours: Journal, branch: Branch, theirs: Journal) -> None:
        namesakes = (it for it in theirs.refs.branches.values() if it.name == branch.name)
        their_branch = next(namesakes, theirs.refs.branch_named(None))
        records = shared_records(ours, theirs)
        self._parted_after = entries_within(ours, records)
        self._has_stood_still = records == ours.refs.position
        line = ours.refs.line_to(branch.head)
        shared = line.last_shared_with(theirs.refs.line_to(their_branch.head))
        self._base = line[bisect_right(line, min(shared, self._parted_after)) - 1]
        self._ours = Side(ours, branch, self._base, self._parted_after)
        self._theirs = Side(theirs, their_branch, self._base, self._parted_after)

    def merge(self, called: str) -> Merged:
        """`called` names the branch that keeps their history, if one is needed."""
        ours, theirs, was = self._ours, self._theirs, self._ours.branch.head
        fork, to_copy = self._what_they_have_instead() if self._they_have_seen_all() else (was, [])
        intake = Intake(ours.journal, ours.branch.id, fork, theirs.journal)
        if to_copy or fork != was:
            intake.supersedes = was if fork != was else 0
            intake.copy(to_copy)
        else:
            intake.beware(ours, theirs)
            intake.play(self._new_to_us(intake))
        notes = NoteMerge(ours, theirs, fork, intake.namesakes)
        report = self._what_is_left(was, fork)
        skipped = {it.entry for it in intake.lapses if it.skipped}
        if not (intake.uncommitted or skipped or notes.new or notes.revised or fork != was):
            return report
        left_out = tuple(version_of(it) for it in theirs.entries if it.number in skipped)
        intake.do(Merge(NOBODY, theirs.last_hash, left_out))
        kept = [it for it in ours.entries if it.number <= fork]
        place_of = self._places([*kept, *intake.uncommitted])
        landed = intake.commit(after=[*notes.records(place_of, intake.head)])
        known = {*map(version_of, ours.entries)}
        return replace(
            report,
            entries=[it for it in landed if it.procedure != MERGE and version_of(it) not in known],
            is_reordered=fork != was,
            notes=len(notes.new),
            revised_notes=[*notes.revised],
            hidden_notes=notes.hidden,
            lapses=intake.lapses,
            undone_rolls=self._rolls_that_they_undid(),
            kept_as=self._keep_their_history(called) if left_out else "",
        )

    def _they_have_seen_all(self) -> bool:
        """They have merged our last entry, or we have done nothing since they changed the past."""
        ours, theirs = self._ours, self._theirs
        if self._has_stood_still:
            return ours.branch.head != self._base
        if not theirs.merges or ours.undone.keys() & theirs.steps.keys():
            return False
        # Each may have merged the other at the same time, and so have the same in another order.
        return ours.last_hash in (it.seen for it in theirs.merges) or ours.seen == theirs.seen

    def _what_they_have_instead(self) -> tuple[int, list[Entry]]:
        """Our last entry that they have in the same place, and theirs from there on."""
        ours, theirs, head = self._ours.steps, self._theirs.steps, self._ours.branch.head
        pairs = zip(ours.values(), theirs.values(), strict=False)
        alike = [*takewhile(lambda it: _are_alike(*it), pairs)]
        if len(alike) == len(ours) == len(theirs):
            return head, []
        fork, last = (it.number for it in alike[-1]) if alike else (self._base, self._base)
        later = [it for it in self._theirs.entries if it.number > last]
        return head if len(alike) == len(ours) else fork, later

    def _new_to_us(self, intake: Intake) -> list[Entry]:
        ours, new = self._ours, []
        for identity, entry in self._theirs.steps.items():
            if version_of(entry) in ours.declined:
                continue
            if own := ours.steps.get(identity):
                if amendments_in(entry) > amendments_in(own):
                    reason = f"It changes a roll of e{own.number}, which stands as it was."
                    intake.leave_out(entry, reason)
            elif identity in ours.undone:
                intake.leave_out(entry, "It came from this copy, which has since taken it back.")
            elif entry.number > self._parted_after:
                new.append(entry)
        return new

    def _places(self, ours: Sequence[Entry]) -> Callable[[int], int]:
        """For one of their entries, our number for it, or else for the last one before it."""
        own = {it.identity: it.number for it in ours}
        common = [it for it in self._theirs.entries if it.identity in own]

        def place_of(theirs: int) -> int:
            place = bisect_right(common, theirs, key=lambda it: it.number)
            return own[common[place - 1].identity] if place else min(theirs, self._base)

        return place_of

    def _keep_their_history(self, called: str) -> str:
        ours, refs = self._ours, self._ours.journal.refs
        taken = {*map(plain, _names_in(ours.journal))}
        names = (called if number == 1 else f"{called}-{number}" for number in count(1))
        name = next(it for it in names if plain(it) not in taken)
        created = new_branch(refs, name, ours.branch, self._base)
        keeping = Intake(ours.journal, created.branch, self._base, self._theirs.journal)
        keeping.copy(self._theirs.entries)
        keeping.commit(before=[created])
        return created.name

    def _rolls_that_they_undid(self) -> list[int]:
        """Since the last step of theirs that we have, so that each is told once."""
        ours, theirs = self._ours, self._theirs
        known = [it.number for it in theirs.entries if it.identity in ours.steps]
        return [
            it.number
            for it in theirs.undone.values()
            if it.number > max(known, default=0)
            and it.identity not in ours.steps
            and any(isinstance(event, DiceRolled) for event in it.events)
        ]

    def _what_is_left(self, was: int, fork: int) -> Merged:
        ours, theirs = self._ours, self._theirs
        only_ours = [it for key, it in ours.steps.items() if key not in theirs.steps and it.events]
        waiting = (it for it in theirs.branch.pending if it not in ours.branch.pending)
        our_names = {*_names_in(ours.journal)}
        return Merged(
            was=was,
            dropped=[it.number for it in only_ours if it.number > fork],
            taken_back=[
                it.number
                for it in only_ours
                if it.number <= fork
                and (it.number <= self._parted_after or it.identity in theirs.undone)
            ],
            left_waiting=[it.question for it in waiting],
            left_branches=[it for it in _names_in(theirs.journal) if it not in our_names],
        )


def _are_alike(ours: Entry, theirs: Entry) -> bool:
    return (ours.identity, ours.events) == (theirs.identity, theirs.events)


def _names_in(journal: Journal) -> list[str]:
    return [*(it.name for it in journal.refs.branches.values()), *journal.refs.tags]
