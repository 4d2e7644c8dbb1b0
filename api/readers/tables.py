"""From a user's file, in any format that Rollbook reads, to checked tables."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, ValidationError
from msgspec.structs import replace

from rollbook.api import games
from rollbook.api.catalogue import Catalogue
from rollbook.api.hints import Remark, WithTables
from rollbook.api.pastes import PASTE
from rollbook.api.readers import datasworn, documents, foundry, grid, native, prose
from rollbook.api.readers.documents import Value, called
from rollbook.api.readers.found import Found, FoundRow
from rollbook.api.readers.linking import Linker
from rollbook.api.readers.markup import from_plain
from rollbook.api.readers.naming import key_of, names_for
from rollbook.api.readers.plain_rows import effects_meant
from rollbook.api.readers.uses import vet_uses
from rollbook.api.readers.vetting import doubts, vet
from rollbook.domain.names import plain
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.draft import D66, Draft, DraftRow
from rollbook.domain.tables.table import Row, Table

LARGEST_PACKAGE = 20_000_000
LARGEST_TEXT = 2_000_000
MOST_TABLES = 1000


class Reading(Struct, frozen=True):
    tables: list[Table]
    remarks: list[str]
    """What was guessed or left out, for the player to check."""


def read_tables(path: Path, catalogue: Catalogue) -> list[Table]:
    """Every table in the file, named, linked and checked; or a refusal."""
    return read_with_remarks(path, catalogue).tables


def read_with_remarks(path: Path, catalogue: Catalogue, name: str = "", dice: str = "") -> Reading:
    found = _found_in(path)
    if not 1 <= len(found) <= MOST_TABLES:
        raise Refusal(
            f"{called(path)} holds {len(found) or 'no'} tables. An import takes from 1 to "
            f'{MOST_TABLES:,}, with rows like "1-3 Rain".'
        )
    if found[1:] and dice:
        raise Refusal(f"{called(path)} holds {len(found)} tables.", WithTables.LEAVING_OUT_DICE)
    for table in found:
        _settle(table, path, name, dice, alone=not found[1:])
    names = names_for(found, catalogue)
    linker = Linker(found, names, catalogue.names)
    remarks = [table.doubt for table in found if table.doubt]
    tables = {
        it: _built(table, it, linker, remarks) for table, it in zip(found, names, strict=True)
    }
    known = {*catalogue.names, *tables}

    def named(name: str) -> Table:
        return tables.get(name) or catalogue.get(name)

    vet([*tables.values()], known, named)
    remarks += vet_uses(tables, known, named)
    for table, chosen in zip(found, names, strict=True):
        if key_of(chosen) != key_of(table.name) and key_of(table.name) in map(
            key_of, catalogue.names
        ):
            said = f'There is already a table "{table.name}", so this is "{chosen}".'
            remarks.append(
                said if found[1:] else Remark(said, WithTables.REPLACING, name=table.name)
            )
    remarks += [*linker.remarks, *(it for table in tables.values() for it in doubts(table))]
    return Reading([*tables.values()], remarks)


def _found_in(path: Path) -> list[Found]:
    text = documents.read_text(path, LARGEST_PACKAGE)
    kind = documents.kind_of_text(text, path)
    if kind != ".json" and len(text) > LARGEST_TEXT:
        raise Refusal(f"{called(path)} is too large: the limit is {LARGEST_TEXT:,} characters.")
    if kind in documents.NESTED_KINDS:
        try:
            return _found_in_document(documents.parse(text, path), path)
        except ValidationError as error:
            raise Refusal(
                f"{called(path)} is not a table that Rollbook can read: {error}."
            ) from None
    if kind in documents.CELL_KINDS:
        return [grid.table_in(documents.cells(text, path), from_plain)]
    return prose.tables_in(text)


def _found_in_document(document: Value, path: Path) -> list[Found]:
    if isinstance(document, list):
        if all(isinstance(item, str) for item in document):
            return [native.table_in({"rows": document})]
        return [table for item in document for table in _found_in_document(item, path)]
    if datasworn.is_package(document):
        return datasworn.tables_in(document)
    if foundry.is_roll_table(document):
        return [foundry.table_in(document)]
    if isinstance(document, dict) and "rows" in document:
        return [native.table_in(document)]
    raise Refusal(
        f"{called(path)} holds no table: it has no `rows` (Rollbook), `oracles` (Datasworn) "
        "or `results` (Foundry)."
    )


def _settle(table: Found, path: Path, name: str, dice: str, alone: bool) -> None:
    """Fill in what the table does not say of itself, from its file and what came with it."""
    stem = "" if path == PASTE or not plain(path.stem) else path.stem
    names = (table.name, stem * alone, table.column, stem)
    table.name = next(filter(plain, names), "")
    if table.name and not (table.insists or table.credit):
        table.credit = f'Imported from "{stem}".' if stem else "Pasted in."
    table.name = table.name or "Pasted"
    table.aliases += (*(f"{stem}^{it}" for it in table.aliases), stem * alone)
    table.group = table.group or stem
    if not (table.title or table.insists or name) and key_of(table.group) not in key_of(table.name):
        table.title = f"{table.group}: {table.name}"
    if name:
        table.aliases += (table.name,)
        table.name, table.insists = (name if alone else f"{name} {table.name}"), alone
    table.dice = _usual_notation(dice or table.dice, table.rows)


def _usual_notation(dice: str, rows: Sequence[FoundRow]) -> str:
    dice = re.sub(r"^d", "1d", dice.strip().lower()).replace("d%", "d100").replace("d00", "d100")
    counts_from_one = any(re.match(r"0?1\b", str(row.roll)) for row in rows)
    return D66 if dice == "1d66" and not counts_from_one and len(rows) != 66 else dice


def _built(found: Found, name: str, linker: Linker, remarks: list[str]) -> Table:
    if found.rows and not any(row.wording.text for row in found.rows):
        raise Refusal(f'"{name}" has ranges but no results. Write each result beside its range.')
    effects = [linker.effects(found, name, row) for row in found.rows]
    if name in games.built_in_tables():
        built_in = games.built_in_table(name)
        found.dice = found.dice or built_in.dice
        effects = effects_meant(built_in, found.rows, effects, remarks)
    rows = [
        DraftRow(row.wording.text or "(blank)", row.roll, does)
        for row, does in zip(found.rows, effects, strict=True)
    ]
    note = "\n".join(filter(None, (found.credit, found.note)))
    draft = Draft(rows, name, found.title, found.dice, "user", note)
    table = _with_zero_as_ten(draft.table(), guessed=not found.dice)
    if any(row.roll is not None for row in rows):
        for row, span in zip(rows, draft.ranges(), strict=True):
            if row.roll is None:
                fate = "takes the totals that its neighbours leave" if span else "is left out"
                remarks.append(f'In "{name}", "{row.text}" has no range, and {fate}.')
        if not found.dice and (table.rows[0].low != 1 or table.rows[-1].high is None):
            said = f'"{name}" names no dice, so it rolls {table.dice}.'
            remarks.append(Remark(said, WithTables.GIVING_DICE))
    return table


def _with_zero_as_ten(table: Table, guessed: bool) -> Table:
    """On a table that runs from 0 to 9 or 99, the die's 0 is its highest face."""
    first, *others = table.rows
    sides = (table.rows[-1].high or 0) + 1
    if first.low != 0 or sides not in (10, 100) or not (guessed or table.dice == f"1d{sides}"):
        return table
    rest: list[Row] = [replace(first, low=1)] if first.high else []
    rows = (*rest, *others, replace(first, low=sides, high=sides))
    return replace(table, dice=f"1d{sides}", rows=rows)
