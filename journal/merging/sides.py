"""What one copy has done since the two parted."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct, json

from rollbook.domain.cast import npcs_in
from rollbook.domain.events import DiceRolled, Event, TableAdopted, tag_of
from rollbook.domain.names import plain
from rollbook.domain.requests import Merge
from rollbook.domain.state import State, SubjectId
from rollbook.journal.journal import Journal, apply_entry
from rollbook.journal.records import Entry
from rollbook.journal.refs import Branch

MERGE = tag_of(Merge)


class Arrival(Struct, frozen=True):
    """How a character came into the story."""

    name: str
    is_principal: bool
    entry: str
    events: list[Event]
    """Of the whole command, since a sheet's values follow in entries of their own."""


class Side:
    def __init__(self, journal: Journal, branch: Branch, base: int, parted_after: int) -> None:
        """`base` is the last entry in both lines, and `parted_after` the last in both files."""
        self.journal, self.branch = journal, branch
        self._base, self._parted_after = base, parted_after
        self._line = journal.refs.line_to(branch.head)
        self.entries = [*journal.entries(self._line.after(base))]
        self.steps = {it.identity: it for it in self.entries if it.procedure != MERGE}
        self.merges = [
            json.decode(it.request, type=Merge) for it in self.entries if it.procedure == MERGE
        ]
        self.declined = {it for merge in self.merges for it in merge.left_out}

    @property
    def last_hash(self) -> str:
        return self.journal.hash_of(self.branch.head)

    @property
    def seen(self) -> set[str]:
        return {*map(version_of, self.steps.values()), *self.declined}

    @cached_property
    def undone(self) -> dict[str, Entry]:
        """Steps played here and taken back. Those of a merge that was undone may come again."""
        numbers = range(self._parted_after + 1, self.journal.refs.entries + 1)
        aside = [self.journal.entry(it) for it in numbers if it not in self._line]
        merges = {it.command for it in aside if it.procedure == MERGE}
        own = (it for it in aside if it.branch == self.branch.id and it.command not in merges)
        return {it.identity: it for it in own if it.identity not in self.steps}

    def namesakes_of(self, other: "Side") -> dict[SubjectId, str]:
        """The other's new characters whose id or name this side has given to someone else."""
        ours, theirs = self._arrivals(), other._arrivals()
        before, now = (self.journal.state_at(it) for it in (self._base, self.branch.head))
        unknown = {who: it for who, it in theirs.items() if it.entry not in self.steps}
        taken = _names_in_play(now).items() - _names_in_play(before).items()
        names = {name for who, name in taken if who not in theirs}

        def is_another(who: SubjectId, it: Arrival) -> bool:
            if who in ours:  # One who is alike, and still in play, is the same.
                return it.events != ours[who].events or now.cast[who].gone
            return it.is_principal and plain(it.name) in names

        return {who: it.name for who, it in unknown.items() if is_another(who, it)}

    def rival_tables(self, other: "Side") -> dict[str, str]:
        """By digest, the other's tables under a name that this side has given to one of its own."""
        ours = {it.table: it.digest for it in self._own_tables(other)}
        theirs = other._own_tables(self)
        return {it.digest: it.table for it in theirs if ours.get(it.table, it.digest) != it.digest}

    def _own_tables(self, other: "Side") -> Iterator[TableAdopted]:
        own = (it for key, it in self.steps.items() if key not in other.steps)
        return (it for entry in own for it in entry.events if isinstance(it, TableAdopted))

    def _arrivals(self) -> dict[SubjectId, Arrival]:
        state, found = self.journal.state_at(self._base), dict[SubjectId, Arrival]()
        known, commands = {*state.cast}, defaultdict[int, list[Event]](list)
        for entry in self.entries:
            apply_entry(state, entry)
            commands[entry.command] += entry.events
            for who in state.cast.keys() - known:
                name, is_principal = state.name_of(who), who in _names_in_play(state)
                found[who] = Arrival(name, is_principal, entry.identity, commands[entry.command])
                known.add(who)
        return found


def _names_in_play(state: State) -> dict[SubjectId, str]:
    """Of main characters and NPCs, no two of whom may share one."""
    npcs = npcs_in(state)
    present = ((who, it) for who, it in state.cast.items() if not it.gone)
    return {who: plain(it.name) for who, it in present if not it.minor or who in npcs}


def amendments_in(entry: Entry) -> int:
    return sum(len(it.amendments) for it in entry.events if isinstance(it, DiceRolled))


def version_of(entry: Entry) -> str:
    """A reroll keeps a step's identity, and changes this."""
    return f"{entry.identity}/{amendments_in(entry)}"
