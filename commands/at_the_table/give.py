from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, joined
from rollbook.commands.framework.parameters import CHARACTER, Why


@command(PLAYING, "give Rodric Elaine hunting horn")
def give(
    console: Console,
    giver: Annotated[str, Argument(metavar="FROM"), CHARACTER],
    taker: Annotated[str, Argument(metavar="TO"), CHARACTER],
    what: Annotated[list[str], Argument(metavar="WHAT", help="A sum, gear or an animal.")],
    why: Why = "",
) -> None:
    """Hand something over to another character."""
    console.play(console.campaign.give, giver, taker, joined(what), why=why)
