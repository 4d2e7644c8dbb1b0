"""The one append-only stream, kept by eventsourcing's SQLite recorder."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore
from msgspec import DecodeError, Struct, json

from rollbook.domain.events import tag_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.ruleset import Ruleset
from rollbook.journal import database
from rollbook.journal.chain import NO_HASH, Damaged, Link, Reader, seal_up
from rollbook.journal.privacy import Model
from rollbook.journal.records import Record

STREAM = "campaign"
BATCH = 500

_SCHEMA = (
    f"PRAGMA application_id = {database.APPLICATION_ID}",
    f"PRAGMA user_version = {database.FORMAT_VERSION}",
    "CREATE TABLE seal (count INTEGER NOT NULL, hash TEXT NOT NULL)",
    f"INSERT INTO seal VALUES (0, '{NO_HASH}')",
    "CREATE INDEX notes ON stored_events (originator_version) WHERE topic GLOB 'Note*'",
    *(
        f"CREATE TRIGGER no_{action.lower()} BEFORE {action} ON stored_events "
        "BEGIN SELECT RAISE(ABORT, 'a Rollbook record never changes'); END"
        for action in ("UPDATE", "DELETE")
    ),
    """CREATE VIEW events AS SELECT
        json_extract(CAST(state AS TEXT), '$.record.number') AS entry,
        json_extract(CAST(state AS TEXT), '$.record.year') AS year,
        json_extract(event.value, '$.type') AS type,
        json_extract(event.value, '$.subject') AS subject,
        event.value AS data
    FROM stored_events, json_each(CAST(state AS TEXT), '$.record.events') AS event
    WHERE topic = 'Entry'""",
)


class Seal(Struct, frozen=True):
    """The length of the stream and its last hash, which expose a lost tail."""

    count: int = 0
    hash: str = NO_HASH


class Snapshot(Struct, frozen=True):
    kind: str
    number: int
    stored: bytes


class Store:
    def __init__(self, path: Path, rules: Ruleset) -> None:
        self.path = path
        self.reader = Reader(rules)
        self._file = path.absolute()
        self.keeps_snapshots = not self._obstacle

    @cached_property
    def _connection(self) -> tuple[SQLiteDatastore, database.Unwritable | None]:
        return database.connect(self._file)

    @property
    def _datastore(self) -> SQLiteDatastore:
        return self._connection[0]

    @property
    def _obstacle(self) -> database.Unwritable | None:
        return self._connection[1]

    @property
    def _recorder(self) -> SQLiteApplicationRecorder:
        return SQLiteApplicationRecorder(self._datastore)

    @property
    def _snapshots(self) -> SQLiteAggregateRecorder:
        return SQLiteAggregateRecorder(self._datastore, "snapshots")

    @classmethod
    def open(cls, path: Path, rules: Ruleset) -> "Store":
        database.check_header(path)
        return cls(path, rules)

    @classmethod
    @contextmanager
    def create(cls, path: Path, rules: Ruleset, like: Model | None = None) -> Iterator["Store"]:
        """An empty store, which appears at `path` only if the block ends well."""
        with database.new_file(path, like) as scratch, closing(cls(scratch, rules)) as store:
            store.path = path
            with database.plain_errors(path), store._datastore.transaction(commit=True) as cursor:
                for recorder in (store._recorder, store._snapshots):
                    for statement in recorder.create_table_statements:
                        cursor.execute(statement)
                for statement in _SCHEMA:
                    cursor.execute(statement)
            yield store
            store._checkpoint()

    def close(self) -> None:
        """Let go of the file, so that it can be moved or restored. Any use opens it again."""
        if "_connection" in vars(self):
            self._datastore.close()
            del self._connection

    def seal(self) -> Seal:
        rows = self.query(
            "SELECT count, hash, (SELECT max(originator_version) FROM stored_events "
            "WHERE originator_id = ?) FROM seal",
            STREAM,
        )
        if len(rows) != 1 or not isinstance(rows[0][0], int):
            raise Damaged("its seal is missing")
        count, last_hash, last = rows[0]
        if count != (last or 0):
            raise Damaged(f"its seal counts {count} records, and the last is number {last}")
        return Seal(count, last_hash)

    def append(self, records: Iterable[Record], after: Seal) -> Seal:
        """All or nothing. Raises Raced if the stream has moved on from `after`."""

        def sealed() -> Iterator[tuple[Link[Record], bytes]]:
            previous = after.hash
            for position, record in enumerate(records, start=after.count + 1):
                try:
                    previous, stored = seal_up(record, position, previous)
                    yield self.reader.decode(stored), stored
                except (DecodeError, TypeError, ValueError) as error:
                    raise Refusal(f"That could not be read back once stored: {error}.") from None

        return self.insert(sealed(), after)

    def insert(self, records: Iterable[tuple[Link[Record], bytes]], after: Seal) -> Seal:
        if self._obstacle:
            raise self._obstacle
        seal, records = after, iter(records)
        with database.plain_errors(self.path), self._datastore.transaction(commit=True) as cursor:
            claim = "UPDATE seal SET count = ?, hash = ? WHERE count = ? AND hash = ?"
            while batch := [*islice(records, BATCH)]:
                last = batch[-1][0]
                cursor.execute(claim, (last.position, last.hash, seal.count, seal.hash))
                if not cursor.sqlite_cursor.rowcount:
                    raise database.Raced
                seal = Seal(last.position, last.hash)
                rows = [
                    StoredEvent(STREAM, link.position, tag_of(link.record), stored)
                    for link, stored in batch
                ]
                self._recorder._insert_events(cursor, rows)
        # The commit stands even if this fails, and the next connection to close tries again.
        with suppress(Refusal):
            self._checkpoint()
        return seal

    def _checkpoint(self) -> None:
        """Players copy the one file, so nothing may stay in the write-ahead log beside it."""
        with database.plain_errors(self.path), self._datastore.get_connection(commit=True) as it:
            it.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def links(self, first: int, last: int, *, skim: bool = False) -> Iterator[Link[Record]]:
        """No lock is held between batches."""
        for start in range(first, last + 1, BATCH):
            yield from self.links_at(range(start, min(start + BATCH, last + 1)), skim=skim)

    def links_at(self, positions: Sequence[int], *, skim: bool = False) -> Iterator[Link[Record]]:
        """Each is checked against its hash and, where that is read too, the one before."""
        if positions[-1] - positions[0] < len(positions):
            rows = self.stored(positions[0], positions[-1])
        else:
            rows = self._select(
                "IN (SELECT value FROM json_each(?))", json.encode(positions).decode()
            )
        read, previous = self.reader.read, None
        for position, stored in zip(positions, rows, strict=False):
            link = read(stored, position, skim)
            if previous and previous.position == position - 1 and link.after != previous.hash:
                raise Damaged(f"record {position} does not follow the one before it")
            previous = link
            yield link
        if len(rows) < len(positions):
            raise Damaged(f"record {positions[len(rows)]} is missing")

    def link(self, position: int) -> Link[Record]:
        return next(self.links_at([position]))

    def hash_at(self, position: int) -> str:
        return next(self.links_at([position], skim=True)).hash

    def stored(self, first: int, last: int) -> list[bytes]:
        return self._select("BETWEEN ? AND ?", first, last)

    def _select(self, which: str, *parameters: object) -> list[bytes]:
        rows = self.query(
            "SELECT CAST(state AS BLOB) FROM stored_events WHERE originator_id = ? "
            f"AND originator_version {which} ORDER BY originator_version",
            STREAM,
            *parameters,
        )
        return [row[0] or b"" for row in rows]

    def note_links(self, last: int) -> list[Link[Record]]:
        rows = self.query(
            "SELECT originator_version, CAST(state AS BLOB) FROM stored_events "
            "WHERE topic GLOB 'Note*' AND originator_version <= ? ORDER BY originator_version",
            last,
        )
        return [self.reader.read(stored or b"", position) for position, stored in rows]

    def latest_snapshot(self, kind: str, last: int) -> Snapshot | None:
        with database.plain_errors(self.path):
            found = self._snapshots.select_events(kind, lte=last, desc=True, limit=1)
        return Snapshot(kind, found[0].originator_version, found[0].state) if found else None

    def snapshot_numbers(self, kind: str) -> set[int]:
        rows = self.query("SELECT originator_version FROM snapshots WHERE originator_id = ?", kind)
        return {row[0] for row in rows}

    def save_snapshots(self, snapshots: Iterable[Snapshot], *, replacing: str = "") -> None:
        with database.plain_errors(self.path), self._datastore.transaction(commit=True) as cursor:
            cursor.execute("DELETE FROM snapshots WHERE originator_id = ?", (replacing,))
            cursor.executemany(
                "INSERT OR REPLACE INTO snapshots VALUES (?, ?, 'Snapshot', ?)",
                [(it.kind, it.number, it.stored) for it in snapshots],
            )

    def copy_to(self, scratch: Path) -> None:
        with (
            self._datastore.transaction(commit=False) as cursor,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            cursor.sqlite_cursor.connection.backup(copy)

    def query(self, statement: str, *parameters: object) -> list[Any]:
        with database.plain_errors(self.path), self._datastore.transaction(commit=False) as cursor:
            cursor.execute(statement, parameters)
            rows: list[Any] = cursor.fetchall()
            return rows
