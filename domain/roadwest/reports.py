"""A report's way from draft to canon, and the keeper's hand on the map."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest import canon_events as events
from rollbook.domain.roadwest import hexes
from rollbook.domain.roadwest.coin import GP
from rollbook.domain.roadwest.hero_events import BountyPaid
from rollbook.domain.roadwest.land import land_of
from rollbook.domain.roadwest.party import expedition_of
from rollbook.domain.roadwest.state import HexId, Report, RoadWest
from rollbook.domain.state import NOBODY, State

BOUNTY = 100 * GP
LONGEST_TALE = 4000
LARGEST_COUNT = 1_000_000
Count = Annotated[int, Meta(ge=1, le=LARGEST_COUNT)]


def report_of(state: State, number: int) -> Report:
    reports = state.of(RoadWest).reports
    if not reports:
        raise Refusal("There is no report yet. One is drafted by: rollbook expedition end")
    if number not in reports:
        raise Refusal(f"There is no report {number}. See them all with: rollbook report list")
    return reports[number]


def own_report(state: State, number: int) -> Report:
    report = report_of(state, number)
    if report.campaign:
        raise Refusal(
            f"Report {number} came from {report.author}, and only its author can do that."
        )
    return report


def mark_of(state: State, number: int) -> str:
    """What a request knows a report by, since a what-if can give its number to another.

    A received report is the very file that was read. An own one is its author's, however it went.
    """
    report, receipt = report_of(state, number), state.of(RoadWest).receipts.get(number)
    return receipt.file if receipt else report.author


def _meant(state: State, number: int, mark: str) -> int:
    """The number of the marked report in this history."""
    game = state.of(RoadWest)
    if not mark or (number in game.reports and mark_of(state, number) == mark):
        return number
    for other, receipt in game.receipts.items():
        if receipt.file == mark:
            return other
    raise Refusal(f"What was report {number} is not in this history.")


def _open_report(state: State, number: int) -> Report:
    report = own_report(state, number)
    if report.status == "accepted":
        raise Refusal(f"Report {number} is accepted, and is canon as it stands.")
    return report


def _must_keep_the_canon(state: State) -> None:
    if state.of(RoadWest).keeper:
        raise Refusal(
            "This campaign follows a keeper's canon, and only the keeper rules on it. "
            "Send reports with: rollbook report send"
        )


def _must_await_a_verdict(state: State, number: int) -> None:
    report = report_of(state, number)
    _must_keep_the_canon(state)
    if report.status != "submitted":
        way_out = {
            "draft": f"Hand it in first: rollbook report submit {number}",
            "rejected": "Its author must revise it and hand it in again.",
            "accepted": "To take a find out of the canon: rollbook hex strike",
        }
        standing = "a draft" if report.status == "draft" else report.status
        raise Refusal(f"Report {number} is {standing}, not submitted. {way_out[report.status]}")


def _must_be_short(prose: str) -> None:
    if len(prose) > LONGEST_TALE:
        raise Refusal(f"That can have {LONGEST_TALE:,} characters at most. Put the rest in a note.")


def pay_bounty(play: Play, number: int) -> None:
    """Once, in the campaign that has the author."""
    if author := play.state.of(RoadWest).bounties.get(number):
        play.record(BountyPaid(author, BOUNTY, number))


class Submit(Request, frozen=True, tag="roadwest.submit-report"):
    number: Count
    mark: str = ""

    def perform(self, play: Play) -> None:
        number = _meant(play.state, self.number, self.mark)
        report = _open_report(play.state, number)
        if report.status == "submitted":
            raise Refusal(f"Report {number} is submitted already, and waits for a verdict.")
        if report.status == "rejected":
            Revise(NOBODY, number).perform(play)
        play.record(events.ReportSubmitted(NOBODY, number))


class Revise(Request, frozen=True, tag="roadwest.revise-report"):
    number: Count
    mark: str = ""

    def perform(self, play: Play) -> None:
        """A draft has not been seen, so it keeps its revision."""
        number = _meant(play.state, self.number, self.mark)
        report = _open_report(play.state, number)
        revision = report.revision + (report.status != "draft")
        play.record(events.ReportRevised(NOBODY, number, revision))


class Accept(Request, frozen=True, tag="roadwest.accept-report"):
    number: Count
    why: str = ""
    mark: str = ""

    def perform(self, play: Play) -> None:
        number = _meant(play.state, self.number, self.mark)
        _must_await_a_verdict(play.state, number)
        _must_be_short(self.why)
        play.record(events.ReportAccepted(NOBODY, number, self.why))
        pay_bounty(play, number)


class Reject(Request, frozen=True, tag="roadwest.reject-report"):
    number: Count
    why: str = ""
    mark: str = ""

    def perform(self, play: Play) -> None:
        number = _meant(play.state, self.number, self.mark)
        _must_await_a_verdict(play.state, number)
        _must_be_short(self.why)
        play.record(events.ReportRejected(NOBODY, number, self.why))


class NameFind(Request, frozen=True, tag="roadwest.name-find"):
    report: Count | None
    """None for the expedition under way."""
    number: Count
    text: str
    """What the find is, so that a what-if cannot give its tale to another."""
    name: str = ""
    tale: str = ""

    def perform(self, play: Play) -> None:
        _must_be_short(self.tale)
        if self.report is None:
            finds = tuple(expedition_of(play.state).finds)
        else:
            report = _open_report(play.state, self.report)
            finds = report.finds
            if report.status != "draft":
                Revise(NOBODY, self.report).perform(play)
        if not 1 <= self.number <= len(finds) or (find := finds[self.number - 1]).text != self.text:
            raise Refusal(f"Find {self.number} is no {self.text} in this history.")
        name, tale = self.name or find.name, self.tale or find.tale
        play.record(events.FindNamed(NOBODY, self.report, self.number, find.text, name, tale))


class StrikeFind(Request, frozen=True, tag="roadwest.strike-find"):
    report: Count
    number: Count
    text: str
    why: str

    def perform(self, play: Play) -> None:
        _must_keep_the_canon(play.state)
        if not self.why.strip():
            raise Refusal("A find is struck out with a reason: add --why TEXT.")
        _must_be_short(self.why)
        report = report_of(play.state, self.report)
        find = report.finds[self.number - 1] if 1 <= self.number <= len(report.finds) else None
        if report.status != "accepted" or not find or find.struck or find.text != self.text:
            raise Refusal(f"No such {self.text} is canon in this history.")
        play.record(
            events.FindStruck(NOBODY, self.report, self.number, find.text, find.hex, self.why)
        )


class RecordRoad(Request, frozen=True, tag="roadwest.record-road"):
    hexes: tuple[HexId, ...]
    laid: bool = True

    def perform(self, play: Play) -> None:
        _must_keep_the_canon(play.state)
        if len(self.hexes) < 2:
            raise Refusal("A road runs through two hexes or more: rollbook hex road 0810 0710")
        for start, end in pairwise(self.hexes):
            if hexes.distance(start, end) != 1:
                raise Refusal(f"{end} is not adjacent to {start}. Name every hex along the road.")
            if not self.laid and not land_of(play.state).has_road(start, end):
                raise Refusal(f"No road runs from {start} to {end}.")
            play.record(events.RoadRecorded(NOBODY, hexes.stretch(start, end), self.laid))
