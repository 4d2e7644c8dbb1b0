from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import MOVING


@command(MOVING, "redo")
def redo(console: Console) -> None:
    """Put back what was last undone."""
    console.show(console.campaign.redo())
