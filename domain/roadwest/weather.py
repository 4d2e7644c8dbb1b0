"""House rule: the weather moves over a hex flower, a cell a day."""

from functools import lru_cache

from rollbook.domain.play import Play
from rollbook.domain.roadwest import hexes
from rollbook.domain.roadwest.effects import IsBadWeather
from rollbook.domain.roadwest.state import Expedition, HexId
from rollbook.domain.roadwest.trail_events import WeatherTurned
from rollbook.domain.state import NOBODY

FLOWER = hexes.within(HexId("0303"), 2)
CENTRE = 10


@lru_cache
def next_cell(cell: int, face: int) -> int:
    """A 1 moves north, and so on clockwise. At the edge, the weather holds."""
    onward = hexes.neighbour(FLOWER[cell - 1], (face - 1) % 6)
    return FLOWER.index(onward) + 1 if onward in FLOWER else cell


def roll_weather(play: Play, expedition: Expedition) -> None:
    roll = play.roll("1d6", NOBODY, "weather")
    cell = next_cell(expedition.weather_cell or CENTRE, roll.total)
    row = play.look_up("weather-hex", roll, cell)
    play.record(WeatherTurned(NOBODY, cell, row.text, any(row.each(IsBadWeather)), cause=roll.key))
