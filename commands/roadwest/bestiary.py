"""The bestiary, which holds only what the player puts in it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument

from rollbook.api.readers.documents import Value, read_sheet
from rollbook.commands import lookup
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.parameters import From, Sets
from rollbook.commands.roadwest.monster_sheets import read_monster, sheets_in
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import listed, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.bestiary import RecordMonsters
from rollbook.domain.roadwest.state import Monster, RoadWest
from rollbook.domain.state import NOBODY
from rollbook.projections.layout import columns


@command(PLAYING, 'bestiary add Wolf --set HP=11 --set "Melee=Bite 50 1d6"')
def add(
    top: TableTop,
    words: Annotated[list[str], Argument(metavar="CREATURE")],
    source: From = None,
    sets: Sets = None,
) -> None:
    """Add a creature, or change its values.

    HP, DEX, Armour, Dodge, Parry, Save and CV are numbers. Melee, Ranged, Spell, Special and Ward
    each take a name, a skill and damage, with a semicolon between one and the next. A Special
    is used once a fight, unless it ends like "(3 uses)".
    """
    name = tidy_name(" ".join(words))
    given: dict[str, Value] = dict(lookup.assignment(it, "--set", "HP=11") for it in sets or ())
    if not (source or given):
        raise Refusal("Give some of its values, like --set HP=11, or a sheet with --from FILE.")
    page = top.state.of(RoadWest).monster(name)
    page, strange = read_monster(page, read_sheet(source, name) if source else {})
    page, mistyped = read_monster(page, given)
    if mistyped:
        raise Refusal(f'A creature has no "{mistyped[0]}". See: rollbook bestiary add --help')
    _record(top, {page: strange})


@command(PLAYING, "bestiary import monsters.csv")
def import_monsters(top: TableTop, source: Annotated[Path, Argument(metavar="FILE")]) -> None:
    """Read many creatures from CSV, TOML, YAML or JSON."""
    game = top.state.of(RoadWest)
    _record(
        top, dict(read_monster(game.monster(name), it) for name, it in sheets_in(source).items())
    )


def _record(top: TableTop, pages: Mapping[Monster, list[str]]) -> None:
    top.command.do(RecordMonsters(NOBODY, tuple(pages)))
    top.commit(quietly=True)
    top.say_lines(columns([(it.name, _statistics(it)) for it in pages], top.width))
    if strange := [*dict.fromkeys(key for keys in pages.values() for key in keys)]:
        top.say(f"Not understood, and left out: {listed(strange)}.")
    top.result.update(monsters=[*pages], not_understood=strange)


@command(READING, "bestiary list")
def list_monsters(desk: Desk) -> None:
    """List the creatures, with their values."""
    pages = [page for _, page in sorted(desk.state.of(RoadWest).bestiary.items())]
    desk.say_lines(columns([(it.name, _statistics(it)) for it in pages], desk.width))
    if not pages:
        desk.say("The bestiary is empty. A fight asks for what it needs, or: rollbook bestiary add")
    desk.give(lambda: pages)


def _statistics(it: Monster) -> str:
    values = {"CV": it.cv, "HP": it.hp, "DEX": it.dex, "Armour": it.armour, "Dodge": it.dodge}
    values |= {"Parry": it.parry, "Save": it.save}
    words = [f"{label} {value}" for label, value in values.items() if value is not None]
    for action in it.actions:
        uses = f"({action.uses} uses)" if action.uses > 1 else None
        parts = (f"{action.kind}:", action.name, action.skill, action.damage or None, uses)
        words.append(" ".join(str(part) for part in parts if part is not None))
    return ", ".join(words) or "nothing known"
