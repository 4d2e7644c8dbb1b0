from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, assignments, joined
from rollbook.commands.framework.parameters import STATISTIC, From, Sets, Who
from rollbook.domain.names import listed
from rollbook.projections.layout import sheet_lines

MOST_NAMED = 20


@command(PLAYING, "hero add Tamsin --set Survival=65 --set CON=14")
def add(
    console: Console,
    name: Annotated[str, Argument(metavar="NAME")],
    source: From = None,
    sets: Sets = None,
    ally: Annotated[bool, Option("--ally", help="A companion, who writes no report.")] = False,
) -> None:
    """Add a hero, with house starting values or from a sheet."""
    values = dict(assignments(sets, "--set", "Survival=65"))
    added = console.play(
        console.campaign.roadwest.add_hero, name, source=source, values=values, ally=ally
    )
    console.say_lines(sheet_lines(added.sheet, console.width))
    if not source:
        console.say("The starting values are house ones. Change any with: rollbook set")
    if strange := added.not_understood:
        more = [f"{len(strange) - MOST_NAMED} more"] if len(strange) > MOST_NAMED else []
        console.say(f"Not understood, and left out: {listed([*strange[:MOST_NAMED], *more])}.")
    if added.lacking:
        console.say(f"Not on the sheet, and so 0 until you set them: {listed(added.lacking)}.")
    console.say_status(added, "roadwest")
    console.keys.update(not_understood=strange, lacking=added.lacking)


@command(PLAYING, 'hero craft Tamsin "Snowshoes"')
def craft(
    console: Console,
    name: Who,
    item: Annotated[list[str] | None, Argument(metavar="[ITEM]")] = None,
    skill: Annotated[
        str, Option("--skill", metavar="SKILL", help="Another than Craft."), STATISTIC
    ] = "",
) -> None:
    """Craft something in Elmhearth, which takes no watch."""
    console.play(console.campaign.roadwest.craft_in_downtime, name, joined(item), skill=skill)
