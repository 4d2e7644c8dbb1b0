from typing import Annotated

from msgspec.structs import asdict
from typer import Argument, Option

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, joined
from rollbook.commands.framework.parameters import (
    STATISTIC,
    Modifier,
    Who,
)
from rollbook.domain.refusal import Refusal


@command(PLAYING, "test Rodric Sword --modifier -5")
def test(
    console: Console,
    name: Who,
    stat: Annotated[
        list[str], Argument(metavar="STAT", help="Any unambiguous part of it."), STATISTIC
    ],
    modifier: Modifier = 0,
    easy: Annotated[bool, Option("--easy", help="Road West: double the skill.")] = False,
    difficult: Annotated[bool, Option("--difficult", help="Road West: halve the skill.")] = False,
) -> None:
    """Roll against a statistic."""
    if easy and difficult:
        raise Refusal("A roll is --easy or --difficult, not both.")
    tested = console.play(
        console.campaign.test,
        name,
        joined(stat),
        modifier=modifier,
        difficulty="easy" if easy else "difficult" if difficult else "normal",
    )
    console.keys.update(asdict(tested.details))
