"""Commands for a session at the table."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Who, Why
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import find, tidy_name
from rollbook.domain.pendragon.bounds import MOST_GLORY, MOST_POINTS
from rollbook.domain.pendragon.changes import living_knight, living_sheet
from rollbook.domain.pendragon.events.sheet import ContestDecided, StatTested
from rollbook.domain.pendragon.session import AwardGlory, GainPassion, LosePassion, Oppose
from rollbook.domain.pendragon.statistics import (
    HIGHEST_VALUE,
    find_or_name_statistic,
    find_statistic,
)
from rollbook.domain.pendragon.trade import GainGear, LoseGear
from rollbook.domain.pendragon.wounds import Heal, Wound
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY

Lose = Annotated[bool, Option("--lose", help="Lose it instead.")]


@command(PLAYING, 'glory Rodric 50 --why "Slew the boar"')
def glory(
    top: TableTop,
    name: Who,
    amount: Annotated[int, Argument(metavar="AMOUNT", min=-MOST_GLORY, max=MOST_GLORY)],
    why: Why = "",
) -> None:
    """Award glory. It joins the total in winter."""
    top.play(AwardGlory(top.find(name, "knight"), amount, why.strip()))


@command(PLAYING, "oppose Rodric Sword 14")
def oppose(
    top: TableTop,
    name: Who,
    stat: Annotated[str, Argument(metavar="STAT")],
    foe: Annotated[str, Argument(metavar="FOE", help="Another knight, or the foe's value.")],
    their_stat: Annotated[str | None, Argument(metavar="[STAT]", help="Default: the same.")] = None,
    modifier: Annotated[int, Option("--modifier", "-m", min=-999, max=999, help="Ours.")] = 0,
    foe_modifier: Annotated[int, Option(min=-999, max=999, help="The foe's.")] = 0,
) -> None:
    """Make an opposed roll."""
    who = top.find(name, "knight", "retainer")
    mine = find_statistic(living_sheet(top.state, who), stat)
    if foe.strip().lstrip("+-").isdigit():
        value = whole_number(foe, -HIGHEST_VALUE, HIGHEST_VALUE) + foe_modifier
        request = Oppose(who, mine, NOBODY, tidy_name(their_stat or "the foe"), modifier, value)
    else:
        other = top.find(foe, "knight", "retainer")
        theirs = find_statistic(living_sheet(top.state, other), their_stat or mine)
        request = Oppose(who, mine, other, theirs, modifier, foe_modifier)
    events = top.play(request).events
    top.result["outcomes"] = [it.outcome for it in events if isinstance(it, StatTested)]
    top.result["result"] = next(it.result for it in events if isinstance(it, ContestDecided))


def _number_or_dice(typed: str) -> int | str:
    return typed if "d" in typed.lower() else whole_number(typed, 0, MOST_POINTS)


@command(PLAYING, "wound Rodric 5d6 --armour 10")
def wound(
    top: TableTop,
    name: Who,
    damage: Annotated[str, Argument(metavar="DAMAGE", help="A number, or dice.")],
    armour: Annotated[int, Option("--armour", "--armor", min=0, help="Comes off it.")] = 0,
    why: Why = "",
) -> None:
    """Record a wound."""
    top.play(
        Wound(
            top.find(name, "knight"), _number_or_dice(damage), min(armour, MOST_POINTS), why.strip()
        )
    )


@command(PLAYING, "heal Rodric --weeks 2")
def heal(
    top: TableTop,
    name: Who,
    points: Annotated[str | None, Argument(metavar="[POINTS]", help="A number, or dice.")] = None,
    weeks: Annotated[
        int | None, Option(min=0, max=MOST_POINTS, help="Weeks at the healing rate.")
    ] = None,
    why: Why = "",
) -> None:
    """Heal wounds: by default, a week's rest."""
    rest = int(points is None) if weeks is None else weeks
    top.play(Heal(top.find(name, "knight"), _number_or_dice(points or "0"), rest, why.strip()))


@command(PLAYING, 'passion Rodric "Hate (Saxons)" 12')
def passion(
    top: TableTop,
    name: Who,
    called: Annotated[str, Argument(metavar="PASSION")],
    value: Annotated[int | None, Argument(metavar="[VALUE]", min=0, max=HIGHEST_VALUE)] = None,
    lose: Lose = False,
    why: Why = "",
) -> None:
    """Gain a passion, or lose one."""
    knight = living_knight(top.state, top.find(name, "knight"))
    if lose == (value is not None):
        raise Refusal("Give the new passion's value, or --lose.")
    if value is None:
        top.play(LosePassion(knight.id, find(called, knight.passions, "passion"), why.strip()))
    else:
        _, usual = find_or_name_statistic(knight, f"passion:{called}")
        top.play(GainPassion(knight.id, usual, value, why.strip()))


@command(PLAYING, 'gear Rodric "Saxon axe" --why "Taken at the ford"')
def gear(
    top: TableTop,
    name: Who,
    words: Annotated[list[str], Argument(metavar="ITEM")],
    lose: Lose = False,
    why: Why = "",
) -> None:
    """Gain gear, or lose it, with no money passing."""
    knight, item = living_knight(top.state, top.find(name, "knight")), tidy_name(" ".join(words))
    if lose:
        top.play(LoseGear(knight.id, find(item, dict.fromkeys(knight.gear), "gear"), why.strip()))
    else:
        top.play(GainGear(knight.id, item, why.strip()))
