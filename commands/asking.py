"""Questions put to the read model: by words, in SQL, or in another program."""

import sqlite3
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollbook.api.saving import replacing
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.commands.framework.output import Force, Secrets, this_export, write_chunks
from rollbook.commands.modelling import read_model
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.projections import query, search
from rollbook.projections.spreadsheet import csv_lines

LONGEST_SEARCH = 1_000
_TABLES_AND_COLUMNS = """
    SELECT name AS "table",
        (SELECT group_concat(name, ', ') FROM pragma_table_info(it.name)) AS columns
    FROM sqlite_master AS it WHERE type = 'table' AND name NOT GLOB '*_fts*' ORDER BY name"""

WithSeed = Annotated[bool, Option("--secrets", help="Include secret notes and the seed.")]


@command(READING, "search white hart")
def find_words(
    desk: Desk,
    words: Annotated[list[str], Argument(metavar="TEXT", help="Words, or the starts of words.")],
    last: Annotated[
        int, Option("--last", "-n", metavar="N", min=1, max=10**9, help="Show at most N.")
    ] = 30,
    secrets: Secrets = False,
) -> None:
    """Find words in the notes and in what happened."""
    text = " ".join(" ".join(words).replace("\0", " ").split())
    if not 0 < len(text) <= LONGEST_SEARCH:
        raise Refusal(f"Give some words to look for, in {LONGEST_SEARCH:,} characters at most.")
    with read_model(desk, secrets) as model:
        hits, total = search.search(model, text, last)
    if hits:
        desk.say_lines(search.hit_lines(hits, text, desk.width))
    else:
        desk.say("Nothing matches.")
    if total > len(hits):
        desk.say(f"These are {len(hits):,} of {total:,}. Add a word, or see all with -n {total}.")
    desk.give(lambda: {"total": total, "hits": hits})


@command(READING, 'sql "select subject, avg(total) from rolls group by 1"')
def sql(
    desk: Desk,
    words: Annotated[list[str] | None, Argument(metavar="[QUERY]", help="One SELECT.")] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    seconds: Annotated[
        int, Option(metavar="N", min=1, max=3600, help="Stop the query after this long.")
    ] = 5,
    secrets: WithSeed = False,
) -> None:
    """Ask a question in SQL. It cannot change anything.

    With no query, lists the tables and their columns.
    """
    with read_model(desk, secrets) as model:
        answer = query.ask(model, " ".join(words or ()).strip() or _TABLES_AND_COLUMNS, seconds)
    if desk.options.json:
        desk.give(lambda: [dict(zip(answer.columns, row, strict=True)) for row in answer.rows])
    elif as_csv:
        write_chunks(desk, csv_lines((answer.columns, *answer.rows)), None, force=False)
    elif answer.rows:
        desk.say_lines(query.answer_lines(answer, desk.width))
    else:
        desk.say("No rows.")


@command(READING, "export sqlite -o salisbury.db")
def export_sqlite(
    desk: Desk,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="By default, the campaign's name with .db."),
    ] = None,
    secrets: WithSeed = False,
    force: Force = False,
) -> None:
    """Write the history as SQLite tables, ready for Datasette."""
    from rollbook.api.database_copy import copy_model

    output = output or Path(f"{desk.path.stem}.db")
    with replacing(output, this_export(), force) as scratch, read_model(desk, secrets) as model:
        try:
            copy_model(model, scratch)
        except sqlite3.OperationalError as error:
            raise Refusal(f"Cannot write {output}: {error}.") from None
    desk.say(f"Wrote {output}, with {counted(len(desk.line), 'entry', 'entries')}.")
    desk.give(lambda: {"file": str(output)})
