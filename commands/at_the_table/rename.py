from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, joined
from rollbook.commands.framework.parameters import Who


@command(PLAYING, "rename Rodric Sir Rodric the Bold")
def rename(console: Console, name: Who, new: Annotated[list[str], Argument(metavar="NEW")]) -> None:
    """Give anyone another name, throughout the story."""
    console.play(console.campaign.rename, name, joined(new))
