"""Playing an expedition."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.roadwest import steps
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import best_matches, find, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest import hexes, orders, party, watches
from rollbook.domain.roadwest.expedition import EndExpedition, StartExpedition
from rollbook.domain.roadwest.reports import NameFind, report_of
from rollbook.domain.roadwest.state import WATCHES_A_DAY, HexId, RoadWest
from rollbook.domain.state import NOBODY, SubjectId

Lookouts = Annotated[
    list[str] | None, Option("--watch", metavar="NAME", help="Who keeps watch. Repeatable.")
]
Skill = Annotated[str, Option("--skill", metavar="SKILL", help="Survey with this, not Survival.")]


def _heroes(top: TableTop, names: list[str] | None) -> tuple[SubjectId, ...]:
    return tuple(top.find(name, "hero") for name in names or ())


def _party_skill(top: TableTop, typed: str) -> str:
    known = (it for who in party.living(top.state) for it in party.hero_of(top.state, who).skills)
    return find(typed, dict.fromkeys(known), "skill") if typed else ""


@command(PLAYING, "expedition start Tamsin Odo")
def start(
    top: TableTop, names: Annotated[list[str] | None, Argument(metavar="[NAME]...")] = None
) -> None:
    """Set out from Elmhearth.

    The first hero named writes the report. With no names, everyone goes.
    """
    everyone = tuple(who for who, it in top.state.of(RoadWest).heroes.items() if not it.dead)
    steps.take(top, StartExpedition(NOBODY, _heroes(top, names) or everyone))


@command(PLAYING, "expedition travel 1011 --survey")
def travel(
    top: TableTop,
    to: Annotated[str, Argument(metavar="HEX", help="Adjacent: XXYY, or n, ne, se, s, sw, nw.")],
    survey: Annotated[bool, Option("--survey", help="Survey where the party ends up.")] = False,
    skill: Skill = "",
    lookouts: Lookouts = None,
) -> None:
    """Spend a watch moving one hex."""
    if skill and not survey:
        raise Refusal("--skill is for a survey. Add --survey.")
    hex = _destination(party.expedition_of(top.state).hex, to)
    request = watches.Travel(NOBODY, hex, survey, _party_skill(top, skill), _heroes(top, lookouts))
    steps.take(top, request)


def _destination(here: HexId, typed: str) -> HexId:
    if typed.lower() not in hexes.DIRECTIONS:
        return hexes.read_hex(typed)
    if (hex := hexes.neighbour(here, hexes.DIRECTIONS.index(typed.lower()))) is None:
        raise Refusal(f"The map ends at {here}.")
    return hex


@command(PLAYING, "expedition survey --watch Odo")
def survey(top: TableTop, skill: Skill = "", lookouts: Lookouts = None) -> None:
    """Spend a watch surveying this hex."""
    steps.take(top, watches.Survey(NOBODY, _party_skill(top, skill), _heroes(top, lookouts)))


@command(PLAYING, "expedition craft Snare --by Odo")
def craft(
    top: TableTop,
    item: Annotated[list[str] | None, Argument(metavar="[ITEM]")] = None,
    by: Annotated[str, Option(metavar="NAME", help="The default is the best at Craft.")] = "",
) -> None:
    """Spend a watch crafting, while the others keep watch."""
    made = tidy_name(" ".join(item)) if item else ""
    steps.take(top, watches.Craft(NOBODY, made, top.find(by, "hero") if by else None))


@command(PLAYING, "expedition rest")
def rest(top: TableTop, lookouts: Lookouts = None) -> None:
    """Spend a watch resting. Everyone keeps watch in turn."""
    steps.take(top, watches.Rest(NOBODY, _heroes(top, lookouts)))


@command(PLAYING, "expedition day 0911")
def day(
    top: TableTop,
    given: Annotated[
        str, Argument(metavar="[ORDERS]", help="For today: explore, stay, home or a hex.")
    ] = "",
) -> None:
    """Play the rest of the day by standing orders.

    Set them with `prefer NAME orders`, `duty`, `survey-skill` and `encounter`.
    """
    policy = top.command.policy
    today = orders.read_orders(given) if given else orders.standing_orders(top.state, policy)
    while True:
        steps.attempt(top, orders.next_watch(top.state, today))
        expedition = party.expedition_of(top.state)
        if expedition.watch == WATCHES_A_DAY or expedition.unfought:
            break
    steps.close(top)


@command(PLAYING, 'expedition name "The Widow" --tale "It hums when the wind is west."')
def name_find(
    top: TableTop,
    name: Annotated[list[str] | None, Argument(metavar="[NAME]")] = None,
    tale: Annotated[str, Option(metavar="TEXT", help="Its story, for the report.")] = "",
    which: Annotated[
        str, Option("--find", metavar="FIND", help="Its number or kind. The default is the last.")
    ] = "",
    report: Annotated[int | None, Option(metavar="N", help="A find of this report.")] = None,
) -> None:
    """Name a find, and write its tale."""
    if not (name or tale.strip()):
        raise Refusal("Give the find a name, or a tale with --tale TEXT.")
    game = top.state.of(RoadWest)
    if report is None and not game.expedition:
        report = max((number for number, it in game.reports.items() if not it.campaign), default=0)
    finds = game.under_way.finds if report is None else report_of(top.state, report).finds
    if not finds:
        raise Refusal("Nothing has been found yet. Finds come from: rollbook expedition survey")
    labels = [f"{at} {it.name} {it.text}" for at, it in enumerate(finds, start=1)]
    place = place_among(which, labels) if which else len(finds)
    given = tidy_name(" ".join(name)) if name else ""
    top.play(NameFind(NOBODY, report, place, finds[place - 1].text, given, tale.strip()))


def place_among(typed: str, labels: list[str]) -> int:
    """Of the find meant, from 1. Each label starts with that number."""
    labels = [" ".join(it.split()) for it in labels]
    fitting = [it for it in labels if it.split()[0] == typed.strip()] or best_matches(typed, labels)
    return labels.index(fitting[0] if len(fitting) == 1 else find(typed, labels, "find")) + 1


@command(PLAYING, "expedition end")
def end(top: TableTop) -> None:
    """Roll to improve marked skills, and draft the report."""
    steps.take(top, EndExpedition(NOBODY))
    top.result["report"] = top.state.of(RoadWest).last_report
