"""Facts over time, as lines in a box that is 100 wide and 100 high."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from rollbook.domain.state import State, SubjectId
from rollbook.projections.chronicle.portraits import Gallery
from rollbook.projections.chronicle.timeline import Stop, spread
from rollbook.projections.diff import shown
from rollbook.projections.view import View, Views

MOST_LINES = 8
"""As many as there are colours. The latest characters are the ones drawn."""
MOST_GAPS = 4

Values = Mapping[int, int]
"""By the stop's place."""


class Line(Struct, frozen=True):
    name: str
    colour: int
    points: str
    readings: Mapping[int, str]
    latest: str


class Chart(Struct, frozen=True):
    title: str
    first: int
    last: int
    """The places of the stops at its two edges."""
    lines: Sequence[Line]
    levels: Sequence[tuple[float, str]]
    """How far down each rule lies, and its label."""
    dates: Sequence[tuple[float, str]]


def charts(gallery: Gallery, stops: Sequence[Stop], final: State, views: Views) -> list[Chart]:
    return [
        _chart(title, lines, stops)
        for game in views.games
        if (cast := [who for who in gallery if final.cast[who].game == game])
        for title, lines in _subjects(views[game], cast, gallery, final)
        if any(len(values) > 1 for _, _, values in lines)
    ]


def _subjects(
    view: View, cast: Sequence[SubjectId], gallery: Gallery, final: State
) -> Iterator[tuple[str, list[tuple[str, int, Values]]]]:
    """Each chart's title, with each line's name, colour and values."""

    def values(who: SubjectId, fact: str) -> Values:
        found = ((place, it.facts.get(fact)) for place, it in gallery[who].items())
        return {place: value for place, value in found if isinstance(value, int)}

    latest = sorted(cast, key=lambda who: not final.cast[who].gone)
    for title, facts in view.charts().items():
        drawn = [who for who in latest if any(values(who, it) for it in facts)][-MOST_LINES:]
        drawn.sort(key=cast.index)
        if len(facts) == 1:
            yield title, [(final.name_of(it), n, values(it, *facts)) for n, it in enumerate(drawn)]
            continue
        for who in drawn:
            lines = [(fact, n, its) for n, fact in enumerate(facts) if (its := values(who, fact))]
            yield f"{title}: {final.name_of(who)}", lines


def _chart(title: str, lines: Sequence[tuple[str, int, Values]], stops: Sequence[Stop]) -> Chart:
    first = min(min(values) for _, _, values in lines)
    last = max(max(values) for _, _, values in lines)
    levels = round_levels([value for _, _, values in lines for value in values.values()])

    def across(place: int) -> float:
        return round(100 * (place - first) / (last - first), 1)

    def down(value: int) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 1)

    drawn = []
    for name, colour, values in lines:
        points = [f"{across(place):g},{down(value):g}" for place, value in values.items()]
        readings = {place: shown(value) for place, value in values.items()}
        # A lone point shows as a dot only if a line runs from it to itself.
        path = " ".join(points if len(points) > 1 else points * 2)
        drawn.append(Line(name, colour, path, readings, readings[max(readings)]))
    dates = [(across(it), str(stops[it].year)) for it in spread(range(first, last + 1), 5)]
    if stops[first].year == stops[last].year:
        dates = [(across(it), stops[it].detail.partition(":")[0]) for it in (first, last)]
    return Chart(title, first, last, drawn, [(down(it), shown(it)) for it in levels], dates)


def round_levels(values: Sequence[int]) -> list[int]:
    """Round levels that span the values and zero. Money gets those that are shortest to write."""
    unit = type(values[0])
    low, high = min(0, *values), max(1, *values)

    def levels_by(step: int) -> list[int]:
        return [unit(it * step) for it in range(low // step, -(-high // step) + 1)]

    powers = [10**power for power in range(len(str(high - low)) + 1)]
    multiples = (1, 2, 5) if unit is int else (1, 2, 5, 12, 24, 48)
    steps = sorted({it * power for it in multiples for power in powers})
    fitting = [it for it in steps if -(-high // it) - low // it <= MOST_GAPS]
    near = [it for it in fitting if it <= 2 * fitting[0]]
    return levels_by(min(near, key=lambda step: len(str(unit(step)).split())))
