from pathlib import Path
from typing import Annotated

from typer import Argument

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import MOVING


@command(MOVING, "merge ~/Downloads/salisbury.rollbook")
def merge(
    console: Console, copy: Annotated[Path, Argument(metavar="FILE", help="It is never changed.")]
) -> None:
    """Take in what was played on another copy."""
    report = console.campaign.merge(copy)
    console.show(report)
    if report.merged.is_news:
        console.say("To take it back: rollbook undo")
