"""What is known of each hex: its canon, and apart from that, what is unconfirmed."""

from collections.abc import Iterator

from msgspec import Struct

from rollbook.domain.roadwest import hexes
from rollbook.domain.roadwest.land import SURVEYS_TO_BE_SAFE, land_of
from rollbook.domain.roadwest.state import Find, HexId, Report, RoadWest
from rollbook.domain.state import State
from rollbook.projections.roadwest.words import credit


class Credited(Struct, frozen=True):
    find: Find
    place: int
    """Among its report's finds, from 1."""
    report: Report
    number: int | None
    """The report's number here. None for one under way, or known only from the keeper."""

    def __str__(self) -> str:
        find, report = self.find, self.report
        when = f"day {find.day}, watch {find.watch}"
        filed = f", report {self.number}" if self.number else ""
        status = "" if report.status == "accepted" else f", {report.status}"
        return f"{find_words(find)}. {find.by}, {when} of {credit(report)}{filed}{status}."


class Hex(Struct):
    id: HexId
    is_home: bool
    in_range: bool
    surveys: int
    roads: list[HexId]
    has_party: bool
    canon: list[Credited] = []
    unconfirmed: list[Credited] = []
    struck: list[Credited] = []

    @property
    def safe(self) -> bool:
        return self.surveys >= SURVEYS_TO_BE_SAFE

    @property
    def standing(self) -> str:
        """`Safe`, or how far it is from that."""
        surveys = "Safe" if self.safe else f"{self.surveys} of {SURVEYS_TO_BE_SAFE} surveys"
        marks = ("Elmhearth" * self.is_home, surveys, "" if self.in_range else "out of range")
        return ", ".join(filter(None, marks))


def find_words(find: Find) -> str:
    what = f"{find.name} ({find.text})" if find.name else find.text
    return f"{what}, home to {find.inhabitants}" if find.inhabitants else what


def short_name(it: Credited) -> str:
    return it.find.name or it.find.text


def canon_of(state: State, *also: HexId) -> dict[HexId, Hex]:
    """Every hex that is in range or has anything in it, in order."""
    game, land, finds = state.of(RoadWest), land_of(state), [*_credited(state)]
    party = [game.expedition.hex] if game.expedition else []
    on_roads = (end for road in land.roads for end in hexes.ends_of(road))
    ids = {*hexes.within(land.home, land.range), *land.surveys, *on_roads, *party, *also}
    found = {
        it: Hex(
            it,
            it == land.home,
            land.in_range(it),
            land.surveys.get(it, 0),
            land.roads_from(it),
            it in party,
        )
        for it in sorted(ids | {it.find.hex for it in finds})
    }
    for it in finds:
        hex = found[it.find.hex]
        if it.find.struck:
            hex.struck.append(it)
        else:
            (hex.canon if it.report.status == "accepted" else hex.unconfirmed).append(it)
    return found


def _credited(state: State) -> Iterator[Credited]:
    """In an order that is the same in every campaign that shares the canon."""
    game = state.of(RoadWest)
    reports: list[tuple[int | None, Report]] = [*game.reports.items()]
    reports += [(None, it) for it in game.borrowed]
    if it := game.expedition:
        author = state.name_of(it.author)
        reports.append((None, Report(it.number, author, state.year, {}, tuple(it.finds))))
    reports.sort(key=lambda pair: (pair[1].author, pair[1].expedition, repr(pair[1].finds)))
    for number, report in reports:
        for place, find in enumerate(report.finds, start=1):
            yield Credited(find, place, report, number)


def find_json(it: Credited) -> dict[str, object]:
    """Without the report's number, so that campaigns with the same canon print the same."""
    find = it.find
    return {
        "text": find.text,
        "name": find.name or None,
        "tale": find.tale or None,
        "inhabitants": find.inhabitants or None,
        "by": find.by,
        "year": it.report.year,
        "day": find.day,
        "watch": find.watch,
        "report": credit(it.report),
        **({"reason": find.struck} if find.struck else {}),
    }


def hex_json(hex: Hex) -> dict[str, object]:
    return {
        "hex": hex.id,
        "elmhearth": hex.is_home,
        "in_range": hex.in_range,
        "surveys": hex.surveys,
        "safe": hex.safe,
        "roads": hex.roads,
        "canon": [find_json(it) for it in hex.canon],
        "unconfirmed": [find_json(it) for it in hex.unconfirmed],
        "struck": [find_json(it) for it in hex.struck],
    }


def report_json(number: int, report: Report) -> dict[str, object]:
    return {
        "number": number,
        "author": report.author,
        "expedition": report.expedition,
        "revision": report.revision,
        "status": report.status,
        "reason": report.reason or None,
        "received": bool(report.campaign),
        "surveys": report.surveys,
        "finds": len(report.finds),
    }
