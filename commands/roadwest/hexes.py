"""Reading the map, and the keeper's changes to it."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.output import Force, Output
from rollbook.commands.framework.output import write_chunks as write_export
from rollbook.commands.framework.parameters import Why
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import find, listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.hexes import read_hex
from rollbook.domain.roadwest.land import land_of, road_west
from rollbook.domain.roadwest.reports import RecordRoad, StrikeFind
from rollbook.domain.roadwest.state import RoadWest
from rollbook.domain.state import NOBODY
from rollbook.projections.layout import hanging
from rollbook.projections.roadwest import maps
from rollbook.projections.roadwest.canon import canon_of, hex_json, hex_of


@command(READING, "hex show 1011")
def show(
    desk: Desk,
    typed: Annotated[str, Argument(metavar="[XXYY]", help="The default is the party's.")] = "",
) -> None:
    """Show a hex's canon, and what is unconfirmed."""
    expedition = desk.state.of(RoadWest).expedition
    id = read_hex(typed) if typed else expedition.hex if expedition else land_of(desk.state).home
    hex = hex_of(desk.state, id)
    roads = f", road to {listed(hex.roads)}" if hex.roads else ""
    desk.say(f"{id}: {hex.standing}{roads}", bold=True)
    parts = {"Canon": hex.canon, "Unconfirmed": hex.unconfirmed, "Struck out": hex.struck}
    for title, finds in parts.items():
        if finds:
            desk.say(title)
        for place, it in enumerate(finds, start=1):
            words = filter(None, (str(it), it.find.struck or it.find.tale))
            lead = f"{place:>3}  " if finds is hex.canon else "  -  "
            desk.say_lines(hanging(lead, "\n".join(words), desk.width))
    if not any(parts.values()):
        desk.say("Nothing has been found here.")
    desk.give(lambda: hex_json(hex))


@command(READING, "hex map")
def show_map(desk: Desk) -> None:
    """Draw the map in the terminal."""
    canon, land = canon_of(desk.state), land_of(desk.state)
    desk.say_lines(maps.terminal_map(canon, desk.width))
    desk.say(maps.LEGEND)
    house = road_west(land.home, land.range)
    if roads := [it + " (house)" * (it in house) for it in land.roads]:
        desk.say(f"Roads: {', '.join(roads)}")
    desk.give(lambda: [hex_json(it) for it in canon.values()])


@command(READING, "export map -o elmhearth.svg")
def export_map(
    desk: Desk,
    form: Annotated[
        str, Option("--format", metavar="FORM", help="svg, or text-mapper as a .txt file is.")
    ] = "",
    output: Output = None,
    force: Force = False,
) -> None:
    """Write the Road West map, as SVG or for Text Mapper."""
    usual = "text-mapper" if output and output.suffix.lower() == ".txt" else "svg"
    canon = canon_of(desk.state)
    is_svg = find(form or usual, ("svg", "text-mapper"), "format") == "svg"
    write_export(desk, [maps.svg_map(canon)] if is_svg else maps.text_mapper(canon), output, force)


@command(PLAYING, "hex road 0810 0710 0610")
def road(
    top: TableTop,
    along: Annotated[list[str], Argument(metavar="XXYY XXYY...")],
    remove: Annotated[bool, Option("--remove", help="Take it off the map.")] = False,
) -> None:
    """Record a road, as the keeper."""
    top.play(RecordRoad(NOBODY, tuple(map(read_hex, along)), not remove))


@command(PLAYING, 'hex strike 1011 Dungeon --why "It is under the lake"')
def strike(
    top: TableTop,
    typed: Annotated[str, Argument(metavar="XXYY")],
    which: Annotated[
        list[str], Argument(metavar="FIND", help="Its number in `hex show`, or name.")
    ],
    why: Why = "",
) -> None:
    """Strike a find out of the canon, as the keeper."""
    from rollbook.commands.roadwest.expeditions import place_among

    id = read_hex(typed)
    if not (finds := hex_of(top.state, id).canon):
        raise Refusal(f"Nothing in {id} is canon.")
    labels = [f"{at} {it.find.name} {it.find.text}" for at, it in enumerate(finds, start=1)]
    it = finds[place_among(" ".join(which), labels) - 1]
    top.play(StrikeFind(NOBODY, it.number or 0, it.place, it.find.text, why.strip()))
