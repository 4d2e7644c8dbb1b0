"""A living campaign across files: reports go to the keeper, and the canon comes back."""

from pathlib import Path
from time import time_ns
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import MOVING, PLAYING
from rollbook.commands.framework.output import Force, Output, write_text
from rollbook.commands.framework.output import write_chunks as write_export
from rollbook.commands.roadwest.audit import Audit
from rollbook.commands.roadwest.packing import own_plays, packed
from rollbook.commands.roadwest.parcel import SentReport, unwrapped, wrapped
from rollbook.commands.roadwest.reports import Which, chosen, say_cautions
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.exchange import Canon, ReceiveCanon, Unwanted, canon_to_send
from rollbook.domain.roadwest.reports import Submit, mark_of, report_of
from rollbook.domain.state import NOBODY


@command(PLAYING, "report send 1 -o tamsin-1.json")
def send(top: TableTop, number: Which = None, output: Output = None, force: Force = False) -> None:
    """Submit a report, and write it as a file for the keeper.

    For a report that came to you as its keeper, this is `report reply`.
    """
    number = chosen(top.state, number)
    if (report := report_of(top.state, number)).campaign:
        if report.status == "submitted":
            raise Refusal(
                f"Report {number} has no verdict to send back. "
                f"Give one with `report accept {number}` or `report reject {number}`."
            )
        _write_the_canon(top, output, force)
        return
    if report.status in ("draft", "rejected"):
        top.command.do(Submit(NOBODY, number, mark_of(top.state, number)))
    text = wrapped(packed(top, number))
    if output:
        write_text(output, [text], force)
        top.commit()
        top.say(f"Wrote {output}. The keeper takes it in with: rollbook report receive FILE")
        top.result["file"] = str(output)
    else:
        top.commit(quietly=True)
        top.result["text"] = text
        if not top.options.json:
            write_export(top, [text], None, force)


@command(MOVING, "report reply -o canon.json")
def reply(desk: Desk, output: Output = None, force: Force = False) -> None:
    """Write the keeper's verdicts and canon as a file for every player."""
    _write_the_canon(desk, output, force)


def _write_the_canon(desk: Desk, output: Path | None, force: bool) -> None:
    # The edition is the time, since any count in the file goes back when a backup is restored.
    edition = time_ns() // 1000
    canon = canon_to_send(desk.state, desk.campaign.refs.campaign_id, edition, own_plays(desk))
    write_export(desk, [wrapped(canon)], output, force)


@command(PLAYING, "report receive tamsin-1.json")
def receive(
    top: TableTop,
    source: Annotated[Path, Argument(metavar="FILE")],
    allow: Annotated[
        bool, Option("--allow", help="Take an older or another keeper's canon.")
    ] = False,
) -> None:
    """Check and queue a player's report, or take in the keeper's canon."""
    parcel = unwrapped(source)
    if isinstance(parcel, Canon):
        campaign = top.campaign.refs.campaign_id
        _receive_canon(top, ReceiveCanon(NOBODY, parcel, campaign, allow, own_plays(top)))
    else:
        _receive_report(top, parcel)


def _receive_canon(top: TableTop, request: ReceiveCanon) -> None:
    try:
        top.result["changed"] = changed = bool(request.news(top.state))
    except Unwanted as refusal:
        raise Refusal(f"{refusal} To follow it all the same, add --allow.") from None
    if changed:
        top.play(request)
    else:
        top.say("This campaign has that canon already. Nothing changes.")
    top.result["missing"] = missing = request.forgotten(top.state)
    for number in missing:
        top.say(f"The keeper's canon lacks your report {number}: rollbook report send {number}")


def _receive_report(top: TableTop, sent: SentReport) -> None:
    if sent.campaign == top.campaign.refs.campaign_id and sent.play in own_plays(top).values():
        raise Refusal("That report is this campaign's own. Judge it with: rollbook report accept")
    audit = Audit(top, sent)
    request = audit.request()
    if changed := request.is_news(top.state):
        top.play(request)
    number = request.number(top.state) or 0
    top.result.update(changed=changed, report=number, cautions=request.cautions)
    if not changed:
        held = report_of(top.state, number)
        top.say(
            f"Report {number} is here, as revision {held.revision}, {held.status}. Nothing changes."
        )
        return
    of_all = f"{len(sent.steps) - len(audit.older)} of its" if audit.older else "Its"
    top.say(f"{of_all} {counted(len(sent.steps), 'step')} came out the same when played again.")
    for member in audit.party:
        top.say(f"  {member}")
    say_cautions(top, request.cautions)
    if not request.cautions:
        top.say("It has no typed dice, rerolls or overrides, and its tables and map are yours.")
    top.say(f"Next: report show {number}, then report accept {number} or report reject {number}.")
