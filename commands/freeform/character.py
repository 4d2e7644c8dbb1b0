from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.newcomers import DryRun, say_report, say_sheet
from rollbook.commands.framework.options import PLAYING, assignments
from rollbook.commands.framework.parameters import From, Sets


@command(PLAYING, "character add Kira --set Edge=3 --set Momentum=2 --set coin=40")
def add(
    console: Console,
    name: Annotated[str, Argument(metavar="NAME")],
    source: From = None,
    sets: Sets = None,
    dry_run: DryRun = False,
) -> None:
    """Add a character with any statistics, counters and coin."""
    values = dict(assignments(sets, "--set", "Edge=3"))
    added = console.play(
        console.campaign.freeform.add_character, name, values, source=source, dry_run=dry_run
    )
    if dry_run:
        say_sheet(console, added.sheet)
    say_report(console, added)
