"""A character's sheet as TOML that `--from` reads back."""

import tomli_w
from msgspec import to_builtins

from rollbook.api.games import VIEWS
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.commands.framework.output import Force, Output, write_chunks
from rollbook.commands.framework.parameters import Who


@command(READING, "export sheet Rodric -o rodric.toml")
def export_sheet(desk: Desk, name: Who, output: Output = None, force: Force = False) -> None:
    """Write a sheet as TOML, which --from reads back."""
    who = desk.find(name)
    document = VIEWS[desk.state.cast[who].game].sheet_document(desk.state, who)
    write_chunks(desk, [tomli_w.dumps(to_builtins(document))], output, force)
