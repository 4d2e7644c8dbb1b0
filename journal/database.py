"""The SQLite file: making it, opening it safely, and putting its errors in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteDatastore

from rollbook.domain.refusal import Refusal
from rollbook.journal.chain import Damaged
from rollbook.journal.hints import Mend
from rollbook.journal.privacy import Model, make_no_more_open

APPLICATION_ID = int.from_bytes(b"Roll")
FORMAT_VERSION = 1
LOCK_TIMEOUT_SECONDS = 30


class Unwritable(Refusal):
    """The campaign can be read, and nothing can be recorded."""


class Raced(Exception):
    """Another writer took this place in the stream first."""


def _header(path: Path) -> bytes:
    """Read the first bytes ourselves, since opening a database can change it."""
    with path.open("rb") as file:
        return file.read(100)


def is_campaign(path: Path) -> bool:
    header = _header(path) if path.is_file() else b""
    return header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID.to_bytes(4)


def check_header(path: Path) -> None:
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}.", Mend.BY_STARTING_ONE)
    if not is_campaign(path):
        raise Refusal(f"{path} is not a Rollbook campaign, or its first bytes are damaged.")
    if (version := int.from_bytes(_header(path)[60:64])) > FORMAT_VERSION:
        raise Refusal(
            f"{path} is in format {version}, and this Rollbook reads up to {FORMAT_VERSION}. "
            "Upgrade Rollbook to open it."
        )


def missing_bytes(path: Path) -> int:
    """How far the file falls short of the size in its header. A live WAL may hold the rest."""
    if _has_live_wal(path):
        return 0
    header = _header(path)
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return max(0, page_size * pages - path.stat().st_size)


def connect(path: Path) -> tuple[SQLiteDatastore, Unwritable | None]:
    """The database and, if it could only be opened for reading, why."""
    if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        obstacle = _read_only(path)
    else:
        try:
            return _connect(path, "mode=rw"), None
        except Unwritable as no_room:
            obstacle = no_room
    # Even reading makes side files, unless the file is immutable, which would hide a live WAL.
    return _connect(path, "mode=ro" if _has_live_wal(path) else "immutable=1"), obstacle


def _connect(path: Path, mode: str) -> SQLiteDatastore:
    datastore = SQLiteDatastore(
        f"{path.resolve().as_uri()}?{mode}",
        lock_timeout=LOCK_TIMEOUT_SECONDS,
        originator_id_type="text",
    )
    datastore.pool.is_journal_mode_wal = mode != "mode=rw"
    with plain_errors(path), datastore.get_connection(commit=False) as connection:
        for pragma in ("trusted_schema = OFF", "synchronous = FULL", "fullfsync = ON"):
            connection.cursor().execute(f"PRAGMA {pragma}")
    return datastore


def _has_live_wal(path: Path) -> bool:
    try:
        return Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


@contextmanager
def new_file(path: Path, like: Model | None = None) -> Iterator[Path]:
    """A scratch file that becomes `path` once it is whole. Never overwrites.

    It is open to nobody who cannot read the file that it is `like`.
    """
    taken = Refusal(f"{path} already exists, and Rollbook never overwrites. Choose another name.")
    if os.path.lexists(path) or Path(f"{path}-wal").exists():
        raise taken
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    scratch = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        make_no_more_open(scratch, [like] if like else [])
        yield scratch
        path.touch(exist_ok=False)
        scratch.replace(path)
        _sync_folder(path.parent)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        for suffix in ("", "-wal", "-shm"):
            if (leftover := Path(f"{scratch}{suffix}")).exists():
                leftover.unlink()


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error, UnicodeDecodeError) as error:
        raise _translated(error.__cause__ or error, path) from None


def _translated(error: BaseException, path: Path) -> Exception:
    code = getattr(error, "sqlite_errorcode", 0)
    match code & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return Unwritable(
                f"The disk that holds {path} is full or failing. What was saved before is whole. "
                "Free some space and try again."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return _read_only(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return Refusal(f"Another program has {path} locked. Close it and try again.")
    return Damaged(f"SQLite reports: {error}")


def _read_only(path: Path) -> Unwritable:
    return Unwritable(
        f"{path} or its folder is read-only, so nothing can be recorded.", Mend.BY_PLAYING_ON_A_COPY
    )
