from typing import Annotated

from typer import Option

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.domain.names import counted


@command(PLAYING, "resume --auto")
def resume(
    console: Console,
    drop: Annotated[bool, Option("--drop", help="Abandon the waiting steps instead.")] = False,
) -> None:
    """Go on with the steps that stopped at a question."""
    before = console.campaign.status()
    result = console.play(console.campaign.drop_waiting if drop else console.campaign.resume)
    if not before.waiting:
        console.say("Nothing is waiting.")
    elif drop:
        console.say(f"Dropped {counted(len(before.waiting), 'waiting step')}.")
    else:
        for game in before.games_waiting:
            for line in result.now.teller().views[game].what_next(result.now.state):
                console.say(line)
