"""Where exports go. A file is replaced only if it is exactly as an earlier export left it."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path
from typer import Option

from rollbook.commands import terminal
from rollbook.commands.desk import Desk
from rollbook.domain.refusal import Refusal
from rollbook.journal.database import is_campaign

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to the screen.")
]
Force = Annotated[bool, Option("--force", help="Replace a file that Rollbook did not write.")]
Secrets = Annotated[bool, Option("--secrets", help="Include secret notes.")]


def write_export(desk: Desk, chunks: Iterable[str], destination: Path | None, force: bool) -> None:
    """Chunks carry their own line ends."""
    if destination is None and desk.options.json:
        desk.give(lambda: {"text": "".join(chunks)})
    elif destination is None:
        for chunk in chunks:
            terminal.PROGRESS.clear()
            sys.stdout.write(terminal.printable(chunk))
    else:
        write_text(destination, chunks, force)
        desk.say(f"Wrote {destination}.")
        desk.give(lambda: {"file": str(destination)})


def write_text(destination: Path, chunks: Iterable[str], force: bool) -> None:
    with (
        replacing(destination, force) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(chunks)


@contextmanager
def replacing(destination: Path, force: bool) -> Iterator[Path]:
    """A scratch path, which takes the destination's place once the block ends well."""
    must_be_replaceable(destination, force)
    scratch = destination.with_name(f".{os.urandom(8).hex()}.part")
    try:
        yield scratch
        scratch.replace(destination)
    except OSError as error:
        raise Refusal(f"Cannot write {destination}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    with suppress(OSError):  # Without its receipt, the next export merely asks for --force.
        _receipt(destination).parent.mkdir(parents=True, exist_ok=True)
        _receipt(destination).write_bytes(_digest(destination))


def must_be_replaceable(destination: Path, force: bool) -> None:
    if is_campaign(destination) or destination.suffix.startswith(".rollbook"):
        raise Refusal(f"{destination} is a campaign's name, and an export never takes that.")
    if not os.path.lexists(destination):
        return
    if not destination.is_file():
        raise Refusal(f"{destination} is not an ordinary file. Name a file to write.")
    receipt = _receipt(destination)
    if not force and not (receipt.exists() and receipt.read_bytes() == _digest(destination)):
        raise Refusal(
            f"{destination} exists, and Rollbook did not write what is in it. "
            "Choose another name, or add --force to replace it."
        )


def _receipt(path: Path) -> Path:
    name = blake2b(os.fsencode(path.resolve()), digest_size=16).hexdigest()
    return user_cache_path("rollbook") / "exports" / name


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "blake2b").digest()
