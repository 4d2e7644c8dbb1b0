"""Reading, handing in and judging reports."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.output import Force, Output
from rollbook.commands.framework.output import write_chunks as write_export
from rollbook.commands.framework.parameters import Why
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import counted, find
from rollbook.domain.roadwest import reports
from rollbook.domain.roadwest.canon_events import Account, ReportReceived
from rollbook.domain.roadwest.state import RoadWest
from rollbook.domain.state import NOBODY, State
from rollbook.projections.layout import columns, hanging
from rollbook.projections.roadwest import posting
from rollbook.projections.roadwest.account import account_of, written_report
from rollbook.projections.roadwest.canon import report_json
from rollbook.projections.roadwest.excerpt import excerpt
from rollbook.projections.roadwest.words import credit
from rollbook.projections.view import because

Which = Annotated[int | None, Argument(metavar="[N]", help="The default is the latest report.")]


def chosen(state: State, number: int | None) -> int:
    number = state.of(RoadWest).last_report if number is None else number
    reports.report_of(state, number)
    return number


@command(READING, "report list")
def list_reports(desk: Desk) -> None:
    """List the reports, and where each stands."""
    filed = desk.state.of(RoadWest).reports
    rows = [
        (
            str(number),
            credit(it) + (f", revision {it.revision}" if it.revision > 1 else ""),
            counted(len(it.finds), "find"),
            because(it.status, it.reason),
        )
        for number, it in filed.items()
    ]
    desk.say_lines(columns(rows, desk.width) if rows else ["There is no report yet."])
    desk.give(lambda: [report_json(number, it) for number, it in filed.items()])


def _account(desk: Desk, number: int) -> tuple[Account, tuple[str, ...]]:
    """With what the keeper was told of it, if it came as a file."""
    report = reports.report_of(desk.state, number)
    if not report.campaign:
        story = excerpt(desk.story(), report.expedition, number)
        return account_of(story, desk.state.name_of), ()
    events = (event for entry in desk.history() for event in entry.events)
    *_, latest = (it for it in events if isinstance(it, ReportReceived) and it.number == number)
    return latest.account, latest.cautions


def say_cautions(desk: Desk, cautions: tuple[str, ...]) -> None:
    for caution in cautions:
        desk.say_lines(hanging("  ! ", caution, desk.width))


@command(READING, "report show 1")
def show(desk: Desk, number: Which = None) -> None:
    """Read a report, with anything that its keeper should know."""
    number = chosen(desk.state, number)
    report, (account, cautions) = reports.report_of(desk.state, number), _account(desk, number)
    for it in written_report(report, account):
        if it.style in ("title", "heading"):
            desk.say(it.text, bold=True)
        else:
            desk.say_lines(hanging("  - " if it.style == "item" else "    ", it.text, desk.width))
    desk.say(f"{because(f'Report {number} is {report.status}', report.reason)}.")
    say_cautions(desk, cautions)
    desk.give(lambda: {**report_json(number, report), "cautions": cautions})


@command(READING, "export report 1 --format discord")
def export_report(
    desk: Desk,
    number: Which = None,
    form: Annotated[str, Option("--format", metavar="FORM", help="Or discord.")] = "markdown",
    output: Output = None,
    force: Force = False,
) -> None:
    """Write an expedition's report, as Markdown or for Discord."""
    number = chosen(desk.state, number)
    passages = written_report(reports.report_of(desk.state, number), _account(desk, number)[0])
    if find(form, ("markdown", "discord"), "format") == "markdown":
        write_export(desk, [posting.markdown(passages)], output, force)
        return
    messages = posting.discord_messages(passages)
    if desk.options.json and output is None:
        desk.give(lambda: {"text": "".join(_parted(messages)), "messages": messages})
    else:
        write_export(desk, _parted(messages), output, force)


def _parted(messages: list[str]) -> Iterator[str]:
    for place, message in enumerate(messages, start=1):
        yield f"\n------ message {place} of {len(messages)} ------\n\n" * (place > 1)
        yield f"{message}\n"


@command(PLAYING, "report submit 1")
def submit(top: TableTop, number: Which = None) -> None:
    """Hand a report in, to wait for its verdict."""
    number = chosen(top.state, number)
    top.play(reports.Submit(NOBODY, number, reports.mark_of(top.state, number)))


@command(PLAYING, "report accept 1")
def accept(top: TableTop, number: Which = None, why: Why = "") -> None:
    """Make a submitted report canon, and pay its bounty."""
    number = chosen(top.state, number)
    if reports.report_of(top.state, number).status == "accepted":
        top.say(f"Report {number} is accepted already. Nothing changes.")
        return
    top.play(reports.Accept(NOBODY, number, why.strip(), reports.mark_of(top.state, number)))
    _remind_to_reply(top, number)


@command(PLAYING, 'report reject 1 --why "Name the tower"')
def reject(top: TableTop, number: Which = None, why: Why = "") -> None:
    """Turn a submitted report down. It can be revised."""
    number = chosen(top.state, number)
    top.play(reports.Reject(NOBODY, number, why.strip(), reports.mark_of(top.state, number)))
    _remind_to_reply(top, number)


def _remind_to_reply(top: TableTop, number: int) -> None:
    if reports.report_of(top.state, number).campaign:
        top.say("Send the verdicts back with: rollbook report reply -o canon.json")


@command(PLAYING, "report revise 1")
def revise(top: TableTop, number: Which = None) -> None:
    """Open a report again, for new names, tales and notes."""
    number = chosen(top.state, number)
    top.play(reports.Revise(NOBODY, number, reports.mark_of(top.state, number)))
    top.say(f"Write with `note` and `expedition name --report {number}`, then submit or send it.")
