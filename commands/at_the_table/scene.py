from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, joined
from rollbook.commands.framework.parameters import Prose


@command(PLAYING, "scene The ford at dusk")
def scene(console: Console, title: Annotated[list[str], Argument(metavar="TITLE"), Prose]) -> None:
    """Begin a scene, ending the one before."""
    console.play(console.campaign.scene, joined(title))
