"""Where a party may go and what it may survey."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from msgspec import Struct

from rollbook.domain.names import listed
from rollbook.domain.roadwest import hexes
from rollbook.domain.roadwest.game import HOME, RANGE
from rollbook.domain.roadwest.state import HexId, Report, RoadWest
from rollbook.domain.state import State

SURVEYS_TO_BE_SAFE = 8


class Land(Struct, frozen=True):
    """All that an expedition needs to know of the canon."""

    home: HexId
    range: int
    roads: tuple[str, ...]
    surveys: dict[HexId, int]
    """Successful surveys in accepted reports."""

    def in_range(self, hex: HexId) -> bool:
        return hexes.distance(self.home, hex) <= self.range

    def is_safe(self, hex: HexId) -> bool:
        return self.surveys.get(hex, 0) >= SURVEYS_TO_BE_SAFE

    def has_road(self, start: HexId, end: HexId) -> bool:
        return hexes.stretch(start, end) in self.roads

    def roads_from(self, hex: HexId) -> list[HexId]:
        return [it for it in hexes.neighbours(hex) if self.has_road(hex, it)]

    def steps_from(self, start: HexId) -> list[HexId]:
        return [it for it in hexes.neighbours(start) if self._may_step(start, it)]

    def _may_step(self, start: HexId, end: HexId) -> bool:
        homeward = hexes.distance(self.home, end) < hexes.distance(self.home, start)
        return self.in_range(end) or homeward or self.has_road(start, end)

    def bar_to_travel(self, start: HexId, end: HexId) -> str | None:
        if end == start:
            return f"The party is already in {end}."
        if hexes.distance(start, end) == 1:
            return None if self._may_step(start, end) else self._out_of_range(end)
        too_far = "" if self.in_range(end) else f" {self._out_of_range(end)}"
        return (
            f"{end} is not adjacent to {start}, and a watch's travel is one hex: "
            f"go to {listed(self.steps_from(start), 'or')}.{too_far}"
        )

    def bar_to_survey(self, hex: HexId) -> str | None:
        if self.is_safe(hex):
            return (
                f"{hex} is Safe, after {SURVEYS_TO_BE_SAFE} surveys in accepted reports, and solo "
                "play only explores hexes that are not. See which are left with: rollbook hex map"
            )
        return None if self.in_range(hex) else self._out_of_range(hex)

    def _out_of_range(self, hex: HexId) -> str:
        return (
            f"{hex} is out of range: solo play explores within {self.range} of Elmhearth "
            f"({self.home}). The range is a house rule: rollbook setting {RANGE.key} N"
        )


def land_of(state: State, reports: Iterable[Report] | None = None) -> Land:
    """With the surveys of every report, unless only some matter."""
    game = state.of(RoadWest)
    home, reach = HexId(HOME.value_in(state)), int(RANGE.value_in(state))
    roads = dict.fromkeys(road_west(home, reach), True) | game.roads
    surveys: dict[HexId, int] = {}
    for report in (*game.reports.values(), *game.borrowed) if reports is None else reports:
        for hex, count in report.surveys.items() if report.status == "accepted" else ():
            surveys[hex] = surveys.get(hex, 0) + count
    return Land(home, reach, tuple(sorted(it for it in roads if roads[it])), surveys)


@cache
def road_west(home: HexId, reach: int) -> tuple[str, ...]:
    """House rule: a road runs west from Elmhearth to the edge of the range."""
    column, row = hexes.column_and_row(home)
    along = (hexes.hex_at(column - step, row) for step in range(reach + 1))
    return tuple(hexes.stretch(*pair) for pair in pairwise(it for it in along if it))
