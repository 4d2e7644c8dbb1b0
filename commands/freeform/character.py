from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, assignments
from rollbook.commands.framework.parameters import From, Sets
from rollbook.domain.names import listed


@command(PLAYING, "character add Kira --set Edge=3 --set Momentum=2 --set coin=40")
def add(
    console: Console,
    name: Annotated[str, Argument(metavar="NAME")],
    source: From = None,
    sets: Sets = None,
) -> None:
    """Add a character with any statistics, counters and coin."""
    values = dict(assignments(sets, "--set", "Edge=3"))
    added = console.play(console.campaign.freeform.add_character, name, values, source=source)
    console.keys["not_understood"] = added.not_understood
    if added.not_understood:
        console.say(f"Not understood, so left out: {listed(added.not_understood)}.")
