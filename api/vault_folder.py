"""Brings a vault's folder into step with its pages, around the files that are the user's."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from rollbook.api.hints import Exporting
from rollbook.api.saving import Origin, discard, make_folder, receipt_for, save_text
from rollbook.domain.refusal import Refusal
from rollbook.journal.notes import notes_on
from rollbook.projections import controls
from rollbook.projections.story.vault import FOLDERS, HOME, Vault

SECRET_MARK = "*Secret:*"
FEWEST_TELLING_WORDS = 3
"""A shorter secret, such as a name, may stand on a page in all innocence."""


class Saved(Struct):
    """Pages are named from the vault's folder."""

    written: int = 0
    kept: list[str] = []
    """Not written, because the user's own text is there."""
    removed: list[str] = []
    telling: list[str] = []
    """The user's to change, and holding a secret that this export leaves out."""


def save_vault(vault: Vault, folder: Path, origin: Origin, force: bool) -> Saved:
    """`force` takes over the pages of another campaign's vault, but never the user's own."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file. Name a folder for the vault.")
    ours, theirs = _sorted_out(folder, origin, force)
    saved, fresh = Saved(), set()
    make_folder(folder, origin)
    for page, text in vault.files():
        path = folder / page
        if os.path.lexists(path) and not receipt_for(path):
            saved.kept.append(str(page))
            continue
        make_folder(path.parent, origin)
        save_text(path, map(controls.replaced, text), origin, force=True)
        fresh.add(_identity(path))
        saved.written += 1
    for name in ours:
        if (folder / name).exists() and _identity(folder / name) not in fresh:
            discard(folder / name)
            saved.removed.append(name)
    if theirs and not vault.book.teller.secrets:
        secrets = _secrets(vault)
        saved.telling = [it for it in theirs if _tells(folder / it, secrets)]
    return saved


def _sorted_out(folder: Path, origin: Origin, force: bool) -> tuple[list[str], list[str]]:
    """Of the pages that are there: those that a vault's export left, and the rest."""
    ours, theirs = [], []
    found = (path for it in FOLDERS for path in sorted((folder / it).glob("*.md")))
    for path in filter(Path.is_file, (folder / f"{HOME}.md", *found)):
        name, receipt = path.relative_to(folder).as_posix(), receipt_for(path)
        if receipt is None or receipt.kind not in ("", origin.kind):
            theirs.append(name)
        elif receipt.kind and not force and (other := origin.mismatch(receipt)):
            raise Refusal(f"{folder} holds {other}.", Exporting.BY_FORCE_OVER_A_VAULT)
        else:
            ours.append(name)
    return ours, theirs


def _identity(path: Path) -> tuple[int, int]:
    """Two names can be one file, through a link or on a disk that ignores case."""
    found = path.stat()
    return found.st_dev, found.st_ino


def _secrets(vault: Vault) -> set[str]:
    notes = notes_on(vault.book.journal, vault.book.branch)
    secrets = (_words(it.text) for it in notes if it.secret)
    return {it for it in secrets if len(it.split()) >= FEWEST_TELLING_WORDS}


def _tells(page: Path, secrets: Iterable[str]) -> bool:
    text = page.read_text("utf-8", errors="replace")
    words = _words(text)
    return SECRET_MARK in text or any(it in words for it in secrets)


def _words(text: str) -> str:
    """Without the punctuation, which a page escapes."""
    return " ".join(re.findall(r"[^\W_]+", text))
