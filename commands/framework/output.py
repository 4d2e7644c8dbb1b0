"""Where exports go: the screen, a script or a file."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from rollbook.api.export import Export
from rollbook.api.saving import Origin, save_text
from rollbook.commands.desk import Desk
from rollbook.commands.framework import terminal
from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import RUNNING
from rollbook.projections import controls

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to the screen.")
]
Force = Annotated[
    bool, Option("--force", help="Replace a file that is not an earlier copy of this export.")
]
Secrets = Annotated[bool, Option("--secrets", help="Include secret notes.")]
WithSeed = Annotated[bool, Option("--secrets", help="Include secret notes and the seed.")]

_JSON_OR_TOML = ("export events", "export sheet", "table export", "report send", "report reply")


def write_export(console: Console, export: Export, output: Path | None, force: bool) -> None:
    if output is not None:
        export.save(output, force)
        console.say(f"Wrote {output}.")
        console.give(lambda: {"file": str(output)})
    elif console.options.json:
        console.give(export.as_json)
    else:
        for chunk in export:
            terminal.PROGRESS.clear()
            sys.stdout.write(chunk.replace("\r\n", "\n"))


def write_chunks(
    desk: Desk,
    chunks: Iterable[str],
    destination: Path | None,
    force: bool,
    origin: Origin | None = None,
) -> None:
    """Chunks carry their own line ends."""
    if destination is None and desk.options.json:
        desk.give(lambda: {"text": "".join(chunks)})
    elif destination is None:
        for chunk in _disarmed(chunks):
            terminal.PROGRESS.clear()
            sys.stdout.write(chunk.replace("\r\n", "\n"))
    else:
        write_text(destination, chunks, force, origin)
        desk.say(f"Wrote {destination}.")
        desk.give(lambda: {"file": str(destination)})


def write_text(
    destination: Path, chunks: Iterable[str], force: bool, origin: Origin | None = None
) -> None:
    save_text(destination, _disarmed(chunks), origin or this_export(), force)


def this_export() -> Origin:
    words, desk, shared = RUNNING.get()
    return Origin(words, desk.path, desk.campaign, desk.branch.name if "branch" in shared else "")


def _disarmed(chunks: Iterable[str]) -> Iterator[str]:
    is_data = RUNNING.get().words in _JSON_OR_TOML
    return map(controls.escaped if is_data else controls.replaced, chunks)
