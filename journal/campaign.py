"""An open campaign: its entries, tables and state at any point."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from rollbook.domain.names import find
from rollbook.domain.refusal import Refusal
from rollbook.domain.ruleset import Ruleset
from rollbook.domain.state import State
from rollbook.domain.tables.table import Table
from rollbook.journal import snapshots
from rollbook.journal.chain import Damaged, Link
from rollbook.journal.records import Entry, Record, TableStored
from rollbook.journal.refs import Line, Refs
from rollbook.journal.snapshots import Cadence
from rollbook.journal.store import BATCH, Seal, Store

SNAPSHOTS_A_SAVE = 100

Progress = Callable[[int, int], None]
"""Told how much is done, of how much, as long work goes on."""


class Campaign:
    def __init__(self, store: Store, rules: Ruleset) -> None:
        self.store = store
        self.rules = rules
        self.progress: Progress = lambda done, total: None
        self.new_tables: dict[str, Table] = {}
        """Tables that the next entry to use or adopt them will store, by digest."""
        self._tables: dict[str, Table] = {}
        self._refs_saved_at = 0
        self.refs = Refs()
        self._seal = Seal()
        self.catch_up()

    @classmethod
    def open(cls, path: Path, rules: Ruleset, *, forgiving: bool = False) -> "Campaign":
        """Replay is forgiving, so that it can name the event that was altered. It saves nothing."""
        store = Store.open(path, rules)
        if forgiving:
            store.reader.forgiven, store.keeps_snapshots = set(), False
        try:
            return cls(store, rules)
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.store.close()

    def catch_up(self) -> None:
        """Take in whatever other writers have appended."""
        seal = self.store.seal()
        if not self.refs.position:
            self._restore_refs(seal)
        for link in self.store.links(self.refs.position + 1, seal.count):
            self.refs.apply(link.record)
        if seal.count and self.store.link(seal.count).hash != seal.hash:
            raise Damaged("its last record does not match its seal")
        self._seal = seal
        self._save_refs()

    def append(self, records: Sequence[Record]) -> list[Link[Record]]:
        """Raises Raced if another writer has appended since we last caught up."""
        links = self.store.append(records, self._seal)
        for record in records:
            self.refs.apply(record)
        self._seal = Seal(links[-1].position, links[-1].hash)
        self._save_refs()
        return links

    def _restore_refs(self, seal: Seal) -> None:
        if found := snapshots.latest(self.store, snapshots.REFS, range(1, seal.count + 1)):
            if body := snapshots.unpack(found, self.store.link(found.number).hash):
                with suppress(DecodeError):
                    self.refs = json.decode(body, type=Refs)
            self._refs_saved_at = self.refs.position

    def _save_refs(self) -> None:
        count = self._seal.count
        if count - self._refs_saved_at >= snapshots.RECORDS_BETWEEN:
            snapshot = snapshots.pack(
                snapshots.REFS, count, self._seal.hash, json.encode(self.refs)
            )
            snapshots.save(self.store, [snapshot], replacing=snapshots.REFS)
            self._refs_saved_at = count

    def entry(self, number: int) -> Entry:
        return self._locate(number)[1]

    def start_of_command(self, number: int) -> Entry:
        return self.entry(self.entry(number).command)

    def _locate(self, number: int) -> tuple[Link[Record], Entry]:
        """Other records lie between entries, so count back from the end, where most reads are."""
        position = self.refs.position - (self.refs.entries - number)
        while 0 < number <= position <= self.refs.position:
            link = self.store.link(position)
            if not isinstance(link.record, Entry):
                position -= 1
            elif link.record.number > number:
                position -= link.record.number - number
            else:
                return link, link.record
        raise Damaged(f"entry e{number} is missing")

    def entries(self, line: Line) -> Iterator[Entry]:
        return (entry for _, entry in self._hashed_entries(line))

    def _hashed_entries(self, line: Line) -> Iterator[tuple[str, Entry]]:
        done, total = 0, len(line)
        for run in line.runs:
            start = 1 if run.start == 1 else self._locate(run.start)[0].position
            last = run[-1]
            for link in self.store.links(start, self.refs.position, min(len(run) + 8, BATCH)):
                if type(entry := link.record) is Entry:
                    yield link.hash, entry
                    if not (done := done + 1) % BATCH:
                        self.progress(done, total)
                    if entry.number == last:
                        break

    def state_at(self, head: int) -> State:
        return self.load(head)[0]

    def load(self, head: int) -> tuple[State, Cadence]:
        """The state after an entry, and when its next snapshot is due. Missing ones are made."""
        line = self.refs.line_to(head)
        state, saved_at, size = self._latest_snapshot(line)
        cadence, made = Cadence(size), []
        for digest, entry in self._hashed_entries(line.after(saved_at)):
            apply_entry(state, entry)
            if body := cadence.body_if_due(state, len(entry.events)):
                made.append(snapshots.pack(snapshots.STATE, entry.number, digest, body))
            if len(made) == SNAPSHOTS_A_SAVE or (made and entry.number == head):
                snapshots.save(self.store, made)
                made.clear()
        return state, cadence

    def rebuild(self, head: int) -> State:
        """The state from the first event, with no snapshot."""
        state: State = State()
        for _, entry in self._hashed_entries(self.refs.line_to(head)):
            apply_entry(state, entry)
        return state

    def _latest_snapshot(self, line: Line) -> tuple[State, int, int]:
        """The state, its entry and its size."""
        for run in reversed(line.runs):
            while found := snapshots.latest(self.store, snapshots.STATE, run):
                if body := snapshots.unpack(found, self._locate(found.number)[0].hash):
                    with suppress(DecodeError):
                        return self.rules.read_state(body), found.number, len(body)
                run = range(run.start, found.number)
        return State(), 0, 0

    def end_of_year(self, year: int, line: Line) -> int:
        """The last entry up to the end of a year, or 0 if the line starts later."""
        index = bisect_right(line, year, key=lambda number: self.entry(number).year)
        return line[index - 1] if index else 0

    def point(self, when: str, head: int) -> int:
        """The entry that a year, an entry's name or a tag means, on the line to `head`."""
        when = when.strip()
        if numbered := re.fullmatch(r"[eE]([0-9]{1,12})", when):
            if not 1 <= int(numbered[1]) <= self.refs.entries:
                raise Refusal(
                    f"There is no entry {when}. They run from e1 to e{self.refs.entries}."
                )
            return int(numbered[1])
        if not re.fullmatch(r"-?[0-9]{1,12}", when):
            return self.refs.tags[find(when, self.refs.tags, "year, entry or tag")]
        first, last = self.entry(1).year, self.state_at(head).year
        if not first <= int(when) <= last:
            raise Refusal(
                f"There is no year {when} here. This history runs from {first} to {last}."
            )
        return self.end_of_year(int(when), self.refs.line_to(head))

    def table(self, state: State, name: str, played_with: Mapping[str, str] | None = None) -> Table:
        """The group's own table, else the one an old entry was played with, else the built-in."""
        digest = state.tables.get(name) or (played_with or {}).get(name)
        return self.stored_table(digest) if digest else self.rules.built_in(name)

    def stored_table(self, digest: str) -> Table:
        if digest in self.new_tables:
            return self.new_tables[digest]
        if digest not in self._tables:
            position = self.refs.tables.get(digest)
            record = self.store.link(position).record if position else None
            if not isinstance(record, TableStored):
                raise Damaged("a table that it names is missing")
            try:
                self._tables[digest] = self.rules.read_table(record.table)
            except DecodeError as error:
                raise Refusal(f"A table needs a newer Rollbook ({error}). Upgrade it.") from None
        return self._tables[digest]


def apply_entry(state: State, entry: Entry) -> None:
    try:
        for event in entry.events:
            event.apply(state)
    except (LookupError, ValueError):
        raise Damaged(f"entry e{entry.number} does not fit the entries before it") from None
