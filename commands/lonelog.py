"""The history in the notation that solo players share."""

from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.commands.framework.output import Force, Output, Secrets, write_chunks
from rollbook.commands.ledger import Year
from rollbook.projections.log import Filter
from rollbook.projections.lonelog import lonelog


@command(READING, "export lonelog --year 512 -o 512.md")
def export_lonelog(
    desk: Desk,
    year: Year = None,
    secrets: Secrets = False,
    output: Output = None,
    force: Force = False,
) -> None:
    """Write the history in Lonelog notation."""
    campaign = desk.campaign
    end = desk.head if year is None else campaign.point(str(year), desk.head)
    story = Filter(year, secrets=secrets).applied(desk.story())
    lines = lonelog(desk.path.stem, story, campaign.state_at(end), desk.teller)
    write_chunks(desk, lines, output, force)
