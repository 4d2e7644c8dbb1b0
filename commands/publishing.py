"""The story, for others to read: as Markdown, as an Obsidian vault, and as one web page."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace
from typer import Option

from rollbook.api.games import VIEWS
from rollbook.api.readers.documents import called, read_text
from rollbook.api.saving import Origin
from rollbook.api.vault_folder import save_vault
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.commands.framework.output import Force, Output, Secrets, this_export, write_chunks
from rollbook.commands.framework.parameters import For
from rollbook.domain.names import counted, listed
from rollbook.domain.refusal import Refusal
from rollbook.journal.refs import MAIN
from rollbook.projections.layout import hanging
from rollbook.projections.story.chapters import Chapter, Storyteller
from rollbook.projections.story.excerpts import Book, concerning
from rollbook.projections.story.narrative import Narrator, Page, built_in_source
from rollbook.projections.story.sandbox import LONGEST_TEMPLATE, Template
from rollbook.projections.story.vault import Vault

Title = Annotated[str, Option(metavar="TEXT", help="The default is the campaign file's name.")]


@command(READING, "export narrative --session last -o recap.md")
def export_narrative(
    desk: Desk,
    output: Output = None,
    year: Annotated[int | None, Option(metavar="Y", help="Only this year.")] = None,
    session: Annotated[
        str | None, Option(metavar="N", help='Only this session: a number, or "last".')
    ] = None,
    name: For = None,
    with_dice: Annotated[bool, Option("--with-dice", help="List every roll too.")] = False,
    secrets: Secrets = False,
    title: Title = "",
    vault: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write linked pages for Obsidian.")
    ] = None,
    template: Annotated[
        Path | None, Option(metavar="FILE", help="Use your own Jinja template.")
    ] = None,
    show_template: Annotated[
        bool, Option("--show-template", help="Give the built-in template, to start from.")
    ] = False,
    force: Force = False,
) -> None:
    """Tell the story in Markdown, or as an Obsidian vault."""
    if show_template:
        write_chunks(desk, [built_in_source()], output, force, Origin("--show-template"))
        return
    book, layout = _book(desk, secrets, dice=with_dice), _template(template)
    if vault is None:
        page = _page(desk, book, _title(desk, title), year, session, name)
        text = Narrator(layout, desk.state.name_of).markdown(page)
        is_read_here = output is None and sys.stdout.isatty() and not desk.options.json
        write_chunks(desk, _wrapped(text, desk.width) if is_read_here else text, output, force)
    elif output or name or year is not None or session is not None:
        raise Refusal("A vault holds the whole story. Leave out -o, --year, --session and --for.")
    else:
        _write_vault(desk, Vault(book, layout, _title(desk, title)), vault, force)


@command(READING, "export chronicle -o chronicle.html")
def export_chronicle(
    desk: Desk,
    output: Output = None,
    title: Title = "",
    secrets: Annotated[
        bool, Option("--secrets", help="Include secret notes, and the seed.")
    ] = False,
    with_branch: Annotated[
        list[str] | None,
        Option("--with-branch", metavar="NAME", help="Show this branch beside it. Repeatable."),
    ] = None,
    force: Force = False,
) -> None:
    """Write one web page: story, sheets, charts, family and map."""
    from rollbook.projections.chronicle.branches import Cut, comparisons
    from rollbook.projections.chronicle.page import chronicle

    book = _book(desk, secrets)
    others = [desk.campaign.refs.branch_named(it) for it in with_branch or ()]
    at = (desk.options.at or "").strip()
    beside = comparisons(book, others, Cut.YEAR if at.isdecimal() else Cut.ENTRY if at else None)
    write_chunks(desk, chronicle(book, _title(desk, title), beside), output, force)


def _book(desk: Desk, secrets: bool, *, dice: bool = False) -> Book:
    teller = Storyteller(VIEWS, desk.state, dice=dice, secrets=secrets)
    return Book(desk.campaign, desk.branch, desk.head if desk.options.at else None, teller)


def _title(desk: Desk, given: str) -> str:
    words = re.split(r"[-_\s]+", desk.path.stem)
    return given.strip() or " ".join(word[:1].upper() + word[1:] for word in words).strip()


def _template(path: Path | None) -> Template:
    if path is None:
        return Template(built_in_source(), "The built-in template", trusted=True)
    return Template(read_text(path, LONGEST_TEMPLATE), called(path))


def _page(
    desk: Desk, book: Book, title: str, year: int | None, session: str | None, name: str | None
) -> Page:
    if year is not None and session is not None:
        raise Refusal("Give --year or --session, not both.")
    years = range(book.first_year, book.last_year + 1)
    if year is not None and year not in years:
        raise Refusal(
            f"There is no year {year} here. This history runs from {years[0]} to {years[-1]}."
        )
    number = None if session is None else _session_number(session, desk.state.sessions)
    who = desk.find(name) if name else None

    def chapters() -> Iterator[Chapter]:
        part = book.session(number) if number else book.year(year) if year else book.whole()
        return (concerning(it, who, desk.state) for it in part) if who else part

    told = range(0) if number or (who and not year) else range(year, year + 1) if year else years
    past = range(told.start, min(told.stop, desk.state.year))
    heading = ", ".join(filter(None, (desk.state.name_of(who) if who else title, str(year or ""))))
    branch = "" if desk.branch.name == MAIN else f"As it went on the branch {desk.branch.name}"
    return Page(heading, chapters, past, year, subtitle=branch)


def _wrapped(chunks: Iterable[str], width: int) -> Iterator[str]:
    begun: list[str] = []
    for chunk in chunks:
        *ends, rest = chunk.split("\n")
        for end in ends:
            yield from (f"{line}\n" for line in hanging("", "".join((*begun, end)), width))
            begun.clear()
        begun.append(rest)
    yield "".join(begun)


def _session_number(typed: str, sessions: int) -> int:
    if not sessions:
        raise Refusal("No session has been played. Begin one with: rollbook session start")
    if typed.strip().lower() == "last":
        return sessions
    if re.fullmatch(r"[0-9]{1,9}", typed.strip()) and 1 <= int(typed) <= sessions:
        return int(typed)
    raise Refusal(f'There is no session {typed.strip()}. Give 1 to {sessions}, or "last".')


def _write_vault(desk: Desk, vault: Vault, folder: Path, force: bool) -> None:
    origin = replace(this_export(), kind="export narrative --vault", branch="")
    saved = save_vault(vault, folder, origin, force)
    if saved.telling:
        raise Refusal(
            f"{folder} is up to date, but is not safe to share: secret notes remain in "
            f"{listed(saved.telling)}, and Rollbook did not write what is there now. "
            "Move or delete each, and export again."
        )
    desk.say(f"Wrote {counted(saved.written, 'page')} in {folder}. Open it in Obsidian as a vault.")
    if saved.removed:
        desk.say(f"Removed {_some(saved.removed)}, which this story does not have.")
    if saved.kept:
        desk.say(
            f"Left {_some(saved.kept)} alone, as Rollbook did not write what is there. "
            "Move or delete a page to have it written afresh."
        )
    pages = {"written": saved.written, "kept": saved.kept, "removed": saved.removed}
    desk.give(lambda: {"folder": str(folder), **pages})


def _some(pages: list[str]) -> str:
    return listed([*pages[:5], *[f"{len(pages) - 5:,} more"] * (len(pages) > 5)])
