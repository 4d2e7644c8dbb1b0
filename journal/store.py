"""The one append-only stream, kept by eventsourcing's SQLite recorder."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteCursor
from msgspec import Struct

from rollbook.domain.events import tag_of
from rollbook.domain.ruleset import Ruleset
from rollbook.journal import database
from rollbook.journal.chain import NO_HASH, Damaged, Link, Reader, seal_up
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


class _SealingRecorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        positions = super()._insert_events(c, stored_events)
        c.execute(
            "UPDATE seal SET count = ?, hash = ?", (kwargs["seal"].count, kwargs["seal"].hash)
        )
        return positions


class Store:
    def __init__(self, path: Path, rules: Ruleset) -> None:
        self.path = path
        self.reader = Reader(rules)
        self._datastore, self._obstacle = database.connect(path)
        self.keeps_snapshots = not self._obstacle
        self._recorder = _SealingRecorder(self._datastore)
        self._snapshots = SQLiteAggregateRecorder(self._datastore, "snapshots")

    @classmethod
    def open(cls, path: Path, rules: Ruleset) -> "Store":
        database.check_header(path)
        return cls(path, rules)

    @classmethod
    @contextmanager
    def create(cls, path: Path, rules: Ruleset) -> Iterator["Store"]:
        """An empty store, which appears at `path` only if the block ends well."""
        with database.new_file(path) as scratch, closing(cls(scratch, rules)) as store:
            store.path = path
            with database.plain_errors(path), store._datastore.transaction(commit=True) as cursor:
                for recorder in (store._recorder, store._snapshots):
                    for statement in recorder.create_table_statements:
                        cursor.execute(statement)
                for statement in _SCHEMA:
                    cursor.execute(statement)
            yield store
            # Closing checkpoints too, but keeps quiet if the disk is full.
            with database.plain_errors(path), store._datastore.get_connection(commit=True) as it:
                it.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """The last connection to close folds the WAL into the file, so a plain copy is whole."""
        self._datastore.close()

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

    def append(self, records: Iterable[Record], after: Seal) -> list[Link[Record]]:
        """All or nothing. Raises Raced if the stream has moved on from `after`."""
        links, stored = [], []
        previous = after.hash
        for position, record in enumerate(records, start=after.count + 1):
            digest, state = seal_up(record, position, previous)
            links.append(Link(digest, previous, position, record))
            stored.append(state)
            previous = digest
        self.insert(links, stored)
        return links

    def insert(self, links: Sequence[Link[Record]], stored: Sequence[bytes]) -> None:
        if self._obstacle:
            raise self._obstacle
        rows = [
            StoredEvent(STREAM, link.position, tag_of(link.record), state)
            for link, state in zip(links, stored, strict=True)
        ]
        with database.plain_errors(self.path):
            self._recorder.insert_events(rows, seal=Seal(links[-1].position, links[-1].hash))

    def links(self, first: int, last: int, batch: int = BATCH) -> Iterator[Link[Record]]:
        """Each is checked against its hash and the one before. No lock is held between batches."""
        read, previous = self.reader.read, None
        for start in range(first, last + 1, batch):
            stop = min(start + batch - 1, last)
            rows = self.stored(start, stop)
            for position, stored in enumerate(rows, start):
                link = read(stored, position)
                if previous is not None and link.after != previous:
                    raise Damaged(f"record {position} does not follow the one before it")
                previous = link.hash
                yield link
            if len(rows) != stop - start + 1:
                raise Damaged(f"record {start + len(rows)} is missing")

    def link(self, position: int) -> Link[Record]:
        return next(self.links(position, position))

    def stored(self, first: int, last: int) -> list[bytes]:
        rows = self.query(
            "SELECT CAST(state AS BLOB) FROM stored_events WHERE originator_id = ? "
            "AND originator_version BETWEEN ? AND ? ORDER BY originator_version",
            STREAM,
            first,
            last,
        )
        return [row[0] or b"" for row in rows]

    def note_links(self, last: int) -> list[Link[Record]]:
        rows = self.query(
            "SELECT originator_version, CAST(state AS BLOB) FROM stored_events "
            "WHERE topic GLOB 'Note*' AND originator_version <= ? ORDER BY originator_version",
            last,
        )
        return [self.reader.read(stored or b"", position) for position, stored in rows]

    def latest_snapshot(self, kind: str, first: int, last: int) -> Snapshot | None:
        with database.plain_errors(self.path):
            found = self._snapshots.select_events(kind, gt=first - 1, lte=last, desc=True, limit=1)
        return Snapshot(kind, found[0].originator_version, found[0].state) if found else None

    def save_snapshots(self, snapshots: Iterable[Snapshot], *, replacing: str = "") -> None:
        with database.plain_errors(self.path), self._datastore.transaction(commit=True) as cursor:
            cursor.execute("DELETE FROM snapshots WHERE originator_id = ?", (replacing,))
            cursor.executemany(
                "INSERT OR REPLACE INTO snapshots VALUES (?, ?, 'Snapshot', ?)",
                [(it.kind, it.number, it.stored) for it in snapshots],
            )

    def back_up(self, destination: Path) -> None:
        with (
            database.new_file(destination) as scratch,
            database.plain_errors(destination),
            self._datastore.transaction(commit=False) as cursor,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            cursor.sqlite_cursor.connection.backup(copy)

    def query(self, statement: str, *parameters: object) -> list[Any]:
        with database.plain_errors(self.path), self._datastore.transaction(commit=False) as cursor:
            cursor.execute(statement, parameters)
            rows: list[Any] = cursor.fetchall()
            return rows
