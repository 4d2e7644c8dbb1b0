"""Taking in what another campaign sends: a player's report, or the keeper's canon."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Annotated

from msgspec import Meta, Struct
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
from rollbook.domain.roadwest.hints import Advice
from rollbook.domain.roadwest.land import land_of
from rollbook.domain.roadwest.reports import LARGEST_COUNT, LONGEST_TALE, Count, pay_bounty
from rollbook.domain.roadwest.settings import HOME, RANGE, WIDEST_RANGE
from rollbook.domain.roadwest.state import WATCHES_A_DAY, HexId, Receipt, Report, RoadWest
from rollbook.domain.state import NOBODY, State

Plays = Mapping[int, str]
"""The digest of each report's play, by its number. That is what tells expeditions apart: copies of
one file, its branches and an expedition played again all share an id, a seed and numbers."""


class Canon(Struct, frozen=True, forbid_unknown_fields=True):
    """The keeper's verdicts and map."""

    keeper: str
    edition: Annotated[int, Meta(ge=0, le=2**53 - 1)]
    """Greater in each later reply, so that an old one is known."""
    home: HexId
    range: Annotated[int, Meta(ge=1, le=WIDEST_RANGE)]
    roads: dict[str, bool]
    reports: tuple[Report, ...]
    plays: tuple[str, ...] = ()
    """Of each report in turn. The first release sent none."""


def canon_to_send(state: State, keeper: str, edition: int, own: Plays) -> Canon:
    """Of a rejected report, only the verdict travels."""
    game, land = state.of(RoadWest), land_of(state)
    if game.keeper:
        raise Refusal("This campaign follows a keeper's canon, so only that keeper can send it.")
    judged = {n: it for n, it in game.reports.items() if it.status in ("accepted", "rejected")}
    reports = tuple(
        replace(
            it if it.status == "accepted" else replace(it, surveys={}, finds=()),
            campaign=it.campaign or keeper,
        )
        for it in judged.values()
    )
    plays = tuple(_plays(game, own)[number] for number in judged)
    return Canon(keeper, edition, land.home, land.range, dict(game.roads), reports, plays)


def _plays(game: RoadWest, own: Plays) -> Plays:
    return {**own, **{number: it.play for number, it in game.receipts.items()}}


def versions_of(state: State, report: Report) -> dict[int, Receipt]:
    """The reports received under the same campaign id and expedition number."""
    game = state.of(RoadWest)
    return {
        number: receipt
        for number, receipt in game.receipts.items()
        if (game.reports[number].campaign, game.reports[number].expedition)
        == (report.campaign, report.expedition)
    }


def _substance(report: Report) -> object:
    """What its play decided, which no revision or verdict changes."""
    finds = [replace(it, name="", tale="", struck="") for it in report.finds]
    return report.author, report.year, report.surveys, finds


def _could_be(judged: Report, held: Report) -> bool:
    if judged.status == "rejected":
        held = replace(held, surveys={}, finds=())
    return judged.expedition == held.expedition and _substance(judged) == _substance(held)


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
    version = 2

    def number(self, state: State) -> int | None:
        """The number that this expedition goes by here, if it has come before."""
        versions = versions_of(state, self.report).items()
        return next((n for n, it in versions if it.play == self.receipt.play), None)

    def is_news(self, state: State) -> bool:
        game, report = state.of(RoadWest), self.report
        if (number := self.number(state)) is None:
            return True
        held = game.reports[number]
        if report.revision == held.revision and self.receipt != game.receipts[number]:
            raise Refusal(
                f"This differs from report {number}, yet both are revision {held.revision} of "
                f"{held.author}'s expedition {held.expedition}.",
                Advice.ASKING_FOR_A_REVISION,
            )
        return report.revision > held.revision and held.status != "accepted"

    def perform(self, play: Play) -> None:
        game, report = play.state.of(RoadWest), self.report
        if game.keeper:
            raise Refusal("This campaign follows a keeper's canon. Pass the file on to the keeper.")
        _must_be_sound(report)
        if not self.is_news(play.state):
            raise Refusal("That report has been received already.")
        number = self.number(play.state) or game.last_report + 1
        queued = replace(report, status="submitted")
        play.record(
            ReportReceived(NOBODY, number, queued, self.receipt, self.account, self.cautions)
        )


class Unwanted(Refusal):
    """A sound canon that is only taken in when the player allows it."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, Advice.FOLLOWING_IT_ANYWAY)


class ReceiveCanon(Request, frozen=True, tag="roadwest.receive-canon"):
    canon: Canon
    campaign: str
    """This campaign's id, by which the keeper knows its reports."""
    allow: bool = False
    plays: dict[Count, str] = {}
    """Of this campaign's own reports."""
    version = 2

    def perform(self, play: Play) -> None:
        if not (news := self.news(play.state)):
            raise Refusal("That canon has been received already.")
        for event in news:
            play.record(event)
            if isinstance(event, VerdictReceived) and event.report.status == "accepted":
                pay_bounty(play, event.number)

    def news(self, state: State) -> list[Event]:
        """What the canon changes here."""
        game, canon = state.of(RoadWest), self.canon
        self._must_be_well_formed()
        if not self.allow:
            self._must_be_wanted(game)
        news: list[Event] = [
            SettingChanged(NOBODY, setting.key, value)
            for setting, value in ((HOME, canon.home), (RANGE, str(canon.range)))
            if setting.value_in(state) != value
        ]
        numbers = self._numbers(game)
        news += self._verdicts(game, numbers)
        borrowed = tuple(
            it
            for place, it in enumerate(canon.reports)
            if it.status == "accepted" and place not in numbers
        )
        # A later edition is news in itself, or one between the two could still be taken in.
        held = (game.keeper, game.edition, game.borrowed, game.roads)
        if news or held != (canon.keeper, canon.edition, borrowed, canon.roads):
            news.append(CanonReceived(NOBODY, canon.keeper, canon.edition, borrowed, canon.roads))
        return news

    def forgotten(self, state: State) -> list[int]:
        """Own reports that are accepted here, and that the canon lacks."""
        game = state.of(RoadWest)
        judged = self._numbers(game).values()
        accepted = (n for n, it in game.reports.items() if it.status == "accepted")
        return [n for n in accepted if n not in judged and not game.reports[n].campaign]

    def _numbers(self, game: RoadWest) -> dict[int, int]:
        """The number here of each report of the canon that is held here, by its place there.

        In a what-if, `plays` may be of expeditions that have since come out otherwise, so the
        substance must agree too.
        """
        canon, plays = self.canon, _plays(game, self.plays)
        pairs = [
            (place, number)
            for place, judged in enumerate(canon.reports)
            for number, held in game.reports.items()
            if judged.campaign == (held.campaign or self.campaign) and _could_be(judged, held)
        ]
        same_play = [
            it for it in pairs if not canon.plays or canon.plays[it[0]] == plays.get(it[1])
        ]
        # A what-if can change the play of an accepted report, and leave its substance.
        settled = [
            (place, number)
            for place, number in pairs
            if game.reports[number].status == canon.reports[place].status == "accepted"
        ]
        numbers: dict[int, int] = {}
        for place, number in (*same_play, *settled):
            if place not in numbers and number not in numbers.values():
                numbers[place] = number
        return numbers

    def _verdicts(self, game: RoadWest, numbers: dict[int, int]) -> Iterator[VerdictReceived]:
        for place, number in sorted(numbers.items()):
            judged, held = self.canon.reports[place], game.reports[number]
            if judged.status == "accepted":
                ruled = replace(judged, campaign=held.campaign)
            elif judged.revision == held.revision:
                ruled = replace(held, status="rejected", reason=judged.reason)
            else:
                continue
            if ruled != held:
                yield VerdictReceived(NOBODY, number, ruled)

    def _is_its_own(self, game: RoadWest) -> bool:
        """A keeper who began from a copy of a player's file has that player's id."""
        if self.canon.keeper != self.campaign or self.canon.keeper == game.keeper:
            return False
        awaited = (game.reports[it].status == "submitted" for it in self._numbers(game).values())
        return bool(game.receipts) or not any(awaited)

    def _must_be_wanted(self, game: RoadWest) -> None:
        canon = self.canon
        if self._is_its_own(game):
            raise Unwanted("That file is this campaign's own canon, or that of a copy of it.")
        if canon.keeper == game.keeper and canon.edition < game.edition:
            raise Unwanted("That canon is older than the one that this campaign has.")
        if canon.keeper != game.keeper and (game.keeper or game.receipts):
            raise Unwanted(
                "That canon comes from a keeper that this campaign does not follow, and would "
                "replace its own."
            )

    def _must_be_well_formed(self) -> None:
        canon = self.canon
        for report in canon.reports:
            _must_be_sound(report)
        stretches = [hexes.ends_of(it) for it in canon.roads]
        plays = zip_longest(canon.reports, canon.plays[: len(canon.reports)])
        known_by = ((it.campaign, it.expedition, play) for it, play in plays)
        if not (
            0 < len(canon.keeper) <= LONGEST_NAME
            and all(map(hexes.is_hex, (canon.home, *(it for ends in stretches for it in ends))))
            and all(start < end and hexes.distance(start, end) == 1 for start, end in stretches)
            and all(it.status in ("accepted", "rejected") for it in canon.reports)
            and len(canon.plays) in (0, len(canon.reports))
            and len(set(known_by)) == len(canon.reports)
        ):
            raise Refusal("The file's map or its list of reports is not one that Rollbook writes.")
