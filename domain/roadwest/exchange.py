"""Taking in what another campaign sends: a player's report, or the keeper's canon."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.events import Event, SettingChanged
from rollbook.domain.names import LONGEST_NAME
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.roadwest import hexes
from rollbook.domain.roadwest.canon_events import (
    Account,
    CanonReceived,
    ReportReceived,
    VerdictReceived,
)
from rollbook.domain.roadwest.game import HOME, RANGE, WIDEST_RANGE
from rollbook.domain.roadwest.land import land_of
from rollbook.domain.roadwest.reports import LONGEST_TALE, pay_bounty
from rollbook.domain.roadwest.state import WATCHES_A_DAY, HexId, Receipt, Report, RoadWest
from rollbook.domain.state import NOBODY, State

LARGEST_COUNT = 1_000_000


class Canon(Struct, frozen=True, forbid_unknown_fields=True):
    """The keeper's verdicts and map."""

    keeper: str
    edition: int
    """Grows with every record in the keeper's file, so that an old copy is known."""
    home: HexId
    range: int
    roads: dict[str, bool]
    reports: tuple[Report, ...]


def canon_to_send(state: State, keeper: str, edition: int) -> Canon:
    """Of a rejected report, only the verdict travels."""
    game, land = state.of(RoadWest), land_of(state)
    if game.keeper:
        raise Refusal("This campaign follows a keeper's canon, so only that keeper can send it.")
    judged = (it for it in game.reports.values() if it.status in ("accepted", "rejected"))
    reports = tuple(
        replace(
            it if it.status == "accepted" else replace(it, surveys={}, finds=()),
            campaign=it.campaign or keeper,
        )
        for it in judged
    )
    return Canon(keeper, edition, land.home, land.range, dict(game.roads), reports)


def number_of(state: State, campaign: str, expedition: int) -> int | None:
    """The number that a report goes by here."""
    reports = state.of(RoadWest).reports.items()
    return next(
        (n for n, it in reports if (it.campaign, it.expedition) == (campaign, expedition)), None
    )


def _must_be_sound(report: Report) -> None:
    """Whatever a stranger's file puts into the state is first seen to be of a sane shape."""
    finds = report.finds
    counts = (report.expedition, report.revision, report.year, *report.surveys.values())
    names = (report.author, report.campaign, *(it for find in finds for it in (find.by, find.name)))
    prose = (it for find in finds for it in (find.text, find.inhabitants, find.tale, find.struck))
    checks = {
        "a hex that is not XXYY": all(map(hexes.is_hex, report.surveys)),
        "a find in a hex that was not surveyed": all(it.hex in report.surveys for it in finds),
        "a number out of range": all(1 <= it <= LARGEST_COUNT for it in counts)
        and all(1 <= it.day <= LARGEST_COUNT and 1 <= it.watch <= WATCHES_A_DAY for it in finds),
        "a name that is missing, too long or of several lines": all(
            (report.author, report.campaign)
        )
        and all(len(it) <= LONGEST_NAME and it == " ".join(it.split()) for it in names),
        "a tale that is too long": all(len(it) <= LONGEST_TALE for it in (report.reason, *prose)),
    }
    for fault, passed in checks.items():
        if not passed:
            raise Refusal(f"The file holds {fault}. Ask for it to be sent again.")


class ReceiveReport(Request, frozen=True, tag="roadwest.receive-report"):
    """Queues what re-executing a report showed. The sender's events stay out of this campaign."""

    report: Report
    receipt: Receipt
    account: Account
    cautions: tuple[str, ...] = ()

    def is_news(self, state: State) -> bool:
        game, report = state.of(RoadWest), self.report
        if (number := number_of(state, report.campaign, report.expedition)) is None:
            return True
        held = game.reports[number]
        if report.revision == held.revision and self.receipt != game.receipts[number]:
            raise Refusal(
                f"This differs from report {number}, yet both are revision {held.revision} of "
                f"{held.author}'s expedition {held.expedition}. Its author should run "
                "`rollbook report revise` and send it again."
            )
        return report.revision > held.revision and held.status != "accepted"

    def perform(self, play: Play) -> None:
        game, report = play.state.of(RoadWest), self.report
        if game.keeper:
            raise Refusal("This campaign follows a keeper's canon. Pass the file on to the keeper.")
        _must_be_sound(report)
        if not self.is_news(play.state):
            raise Refusal("That report has been received already.")
        number = number_of(play.state, report.campaign, report.expedition) or game.last_report + 1
        queued = replace(report, status="submitted")
        play.record(
            ReportReceived(NOBODY, number, queued, self.receipt, self.account, self.cautions)
        )


class ReceiveCanon(Request, frozen=True, tag="roadwest.receive-canon"):
    canon: Canon
    campaign: str
    """This campaign's id, by which the keeper knows its reports."""
    allow: bool = False

    def perform(self, play: Play) -> None:
        if not (news := self.news(play.state)):
            raise Refusal("That canon has been received already.")
        for event in news:
            play.record(event)
            if isinstance(event, VerdictReceived) and event.report.status == "accepted":
                pay_bounty(play, event.number)

    def news(self, state: State) -> list[Event]:
        """What the canon changes here."""
        self._must_fit(state)
        game, canon = state.of(RoadWest), self.canon
        news: list[Event] = [
            SettingChanged(NOBODY, setting.key, value)
            for setting, value in ((HOME, canon.home), (RANGE, str(canon.range)))
            if setting.value_in(state) != value
        ]
        news += self._verdicts(state)
        borrowed = tuple(
            it for it in canon.reports if it.status == "accepted" and not self._number(state, it)
        )
        if news or (game.keeper, game.borrowed, game.roads) != (
            canon.keeper,
            borrowed,
            canon.roads,
        ):
            news.append(CanonReceived(NOBODY, canon.keeper, canon.edition, borrowed, canon.roads))
        return news

    def _number(self, state: State, report: Report) -> int | None:
        campaign = "" if report.campaign == self.campaign else report.campaign
        return number_of(state, campaign, report.expedition)

    def _verdicts(self, state: State) -> Iterator[VerdictReceived]:
        for judged in self.canon.reports:
            if (number := self._number(state, judged)) is None:
                continue
            held = state.of(RoadWest).reports[number]
            if judged.status == "accepted":
                ruled = replace(judged, campaign=held.campaign)
            elif judged.revision == held.revision:
                ruled = replace(held, status="rejected", reason=judged.reason)
            else:
                continue
            if ruled != held:
                yield VerdictReceived(NOBODY, number, ruled)

    def _must_fit(self, state: State) -> None:
        game, canon = state.of(RoadWest), self.canon
        if canon.keeper == self.campaign:
            raise Refusal("That file is this campaign's own canon. It is for your players.")
        if canon.keeper == game.keeper and canon.edition < game.edition:
            raise Refusal("That canon is older than the one that this campaign has.")
        if canon.keeper != game.keeper and (game.keeper or game.receipts) and not self.allow:
            raise Refusal(
                "That canon comes from a keeper that this campaign does not follow, and would "
                "replace its own. To follow that keeper from now on, add --allow."
            )
        for report in canon.reports:
            _must_be_sound(report)
        stretches = [hexes.ends_of(it) for it in canon.roads]
        if not (
            0 < len(canon.keeper) <= LONGEST_NAME
            and 0 <= canon.edition < 2**53
            and 1 <= canon.range <= WIDEST_RANGE
            and all(map(hexes.is_hex, (canon.home, *(it for ends in stretches for it in ends))))
            and all(start < end and hexes.distance(start, end) == 1 for start, end in stretches)
            and all(it.status in ("accepted", "rejected") for it in canon.reports)
            and len({(it.campaign, it.expedition) for it in canon.reports}) == len(canon.reports)
        ):
            raise Refusal("The file's map or its list of reports is not one that Rollbook writes.")
