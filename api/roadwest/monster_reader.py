"""Monsters from what a player types or keeps in a file."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import get_args
from unicodedata import normalize

from msgspec.structs import replace

from rollbook.api.readers import documents
from rollbook.api.readers.account import Account
from rollbook.api.readers.blocks import Grid
from rollbook.api.readers.documents import Value
from rollbook.api.readers.grids import blocks_in
from rollbook.api.roadwest.sheet_values import flattened, number
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.bestiary import MOST_USES, read_cv, read_damage
from rollbook.domain.roadwest.state import Action, ActionKind, Monster
from rollbook.domain.roadwest.statistics import FIELDS

MOST_MONSTERS = 1000
_NUMBERS = ("hp", "dex", "armour", "dodge", "parry", "save")
_SPELLINGS: dict[str, ActionKind] = {it: it for it in get_args(ActionKind)} | {"attack": "melee"}
_KINDS = {f"{name}{plural}": kind for name, kind in _SPELLINGS.items() for plural in ("", "s")}
_NAME_KEYS = ("name", "creature", "monster")
_ACTION = re.compile(
    r"(\D*?)[ ,:]*(?:([0-9]+) ?%?(?:[ ,]+|$))?\(?([0-9]*d[0-9][^)]*|[0-9]+)?\)?", re.I
)
# Not "x3", which after dice multiplies them.
_USES = re.compile(r"[ ,]+\(?([0-9]+) ?(?:uses?|(?:/|per|a) ?fight)\)?$", re.I)


def read_monster(page: Monster, sheet: Mapping[str, Value]) -> tuple[Monster, list[str]]:
    """The page with the sheet's values written over it, and the names not understood."""
    numbers: dict[str, int] = {}
    actions: dict[ActionKind, list[Action]] = {}
    cv, damage, uses, strange = page.cv, "", 0, []
    for _, key, value in flattened(sheet):
        field = FIELDS.get(plain(key), plain(key)).lower()
        if value in (None, "") or field in _NAME_KEYS:
            continue
        if field in _NUMBERS:
            numbers[field] = number(f"{page.name}'s {key}", value, low=int(field == "hp"))
        elif field in _KINDS:
            actions.setdefault(_KINDS[field], []).extend(_actions(_KINDS[field], value))
        elif field == "damage":
            damage = read_damage(str(value))
        elif field in ("uses", "special uses"):
            uses = number(f"{page.name}'s {key}", value, 1, MOST_USES)
        elif field == "cv":
            cv = read_cv(str(value))
        else:
            strange.append(key)
    kept = [it for it in page.actions if it.kind not in actions]
    every = [*kept, *(it for of_kind in actions.values() for it in of_kind)]
    if damage:
        every = [
            replace(it, damage=damage)
            if it.kind in ("melee", "ranged") and (not it.damage or not actions)
            else it
            for it in every or [Action("melee", "Attack")]
        ]
    if uses:
        if not any(it.kind == "special" for it in every):
            raise Refusal(f"{page.name} is given a number of uses, and has no Special to use.")
        every = [
            replace(it, uses=uses)
            if it.kind == "special" and (it.uses == 1 or "special" not in actions)
            else it
            for it in every
        ]
    return replace(page, **numbers, cv=cv, actions=tuple(every)), strange


def _actions(kind: ActionKind, value: Value) -> Iterator[Action]:
    for written in map(str, value if isinstance(value, list) else str(value).split(";")):
        text = " ".join(written.split())
        times = _USES.search(text) if len(text) <= 200 else None
        if len(text) > 200 or not (parts := _ACTION.fullmatch(text[: times and times.start()])):
            raise Refusal(f'"{written[:60]}" is not an attack. Write one like: Bite 50 1d6+1')
        name, skill, damage = parts.groups()
        yield Action(
            kind,
            tidy_name(name or "Attack"),
            number(name or kind, skill) if skill else None,
            read_damage(damage) if damage else "",
            number(f"{name or kind}'s uses", times[1], 1, MOST_USES) if times else 1,
        )


def sheets_in(path: Path) -> dict[str, Mapping[str, Value]]:
    """Each creature's sheet, by name: from a row each, a list, or a section each."""
    text = (
        None if documents.is_workbook(path) else documents.read_text(path, documents.LARGEST_SHEET)
    )
    account = Account()
    if text and documents.kind_of_text(text, path) in documents.NESTED_KINDS:
        found = [*_named_sheets(documents.parse(text, path))]
    else:
        grids = (it for it in blocks_in(path, account, text) if isinstance(it, Grid))
        found = [it for grid in grids for it in _rows(grid, account)]
    if not 1 <= len(found) <= MOST_MONSTERS:
        raise Refusal(
            f"A bestiary holds from 1 to {MOST_MONSTERS:,} creatures: a row each under a header "
            f"with Name in it, or a section each. {documents.called(path)} has {len(found):,}."
        )
    sheets: dict[str, tuple[str, Mapping[str, Value]]] = {}
    for name, sheet in found:
        if sheets.setdefault(plain(name), (tidy_name(normalize("NFC", name)), sheet))[1] != sheet:
            raise Refusal(f'"{name}" is given twice, with different values. Keep one.')
    # What belongs to no creature goes with the first, so that it is named as not understood.
    (first, sheet), *others = sheets.values()
    loose = {f"{it.text} ({it.place})": it.reason for it in account.left_out()}
    return {first: {**sheet, **loose}, **dict(others)}


def _name_in(sheet: Mapping[str, Value]) -> str:
    return next(
        (it for key, it in sheet.items() if plain(key) in _NAME_KEYS and isinstance(it, str)), ""
    )


def _named_sheets(document: Value) -> Iterator[tuple[str, Mapping[str, Value]]]:
    if isinstance(document, list):
        for item in document:
            yield from _named_sheets(item)
    elif isinstance(document, dict) and _name_in(document):
        yield _name_in(document), document
    elif isinstance(document, dict):
        for key, value in document.items():
            is_sheet = isinstance(value, dict) and not all(
                isinstance(it, dict) for it in value.values()
            )
            if isinstance(value, dict) and is_sheet:
                yield _name_in(value) or key, value
            else:
                yield from _named_sheets(value)


def _rows(grid: Grid, account: Account) -> Iterator[tuple[str, Mapping[str, Value]]]:
    """Titles may come above the header, and totals or remarks of one cell below it."""
    header: list[str] = []
    for row in grid.rows:
        texts = [it.text.strip("*") if grid.is_markdown else it.text for it in row]
        if texts == header or (not header and any(plain(it) in _NAME_KEYS for it in texts)):
            header = texts
            account.use(*row)
            continue
        sheet = {key: it for key, it in zip(header, texts, strict=False) if key and it}
        if (
            len(sheet) > 1
            and any(map(plain, sheet.values()))
            and plain(_name_in(sheet)) not in ("total", "totals")
        ):
            if not _name_in(sheet):
                raise Refusal(f'The row "{", ".join(sheet.values())[:60]}" has no name.')
            if any(texts[max(at for at, key in enumerate(header) if key) + 1 :]):
                raise Refusal(f'The row of "{_name_in(sheet)}" has more cells than the header.')
            # Under a label that is given twice, only the last cell is read.
            account.use(
                *{key: it for key, it in zip(header, row, strict=True) if key and it.text}.values()
            )
            yield _name_in(sheet), sheet
