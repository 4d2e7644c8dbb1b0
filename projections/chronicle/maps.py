"""Each game's map through time. A thing on it is kept once, with the stops that it lasts for."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import sqrt
from typing import Generic, TypeVar

from msgspec import Struct

from rollbook.domain.state import State, SubjectId
from rollbook.projections.view import Atlas, Tile, View, Views

T = TypeVar("T", bound=Hashable)

HEX_WIDTH, HEX_HEIGHT = 2, sqrt(3)


class Span(Struct, Generic[T]):
    value: T
    since: int
    until: int | None = None
    """The first stop without it."""


class Spans(Generic[T]):
    def __init__(self) -> None:
        self.all: list[Span[T]] = []
        self._standing: dict[T, Span[T]] = {}

    def take(self, place: int, values: Iterable[T]) -> None:
        present = dict.fromkeys(values)
        for value in self._standing.keys() - present:
            self._standing.pop(value).until = place
        for value in present:
            if value not in self._standing:
                self._standing[value] = Span(value, place)
                self.all.append(self._standing[value])


class Hex:
    def __init__(self) -> None:
        self.tiles: Spans[Tile] = Spans()
        self.titles: Spans[str] = Spans()
        self.parts: dict[str, Spans[tuple[int, str]]] = defaultdict(Spans)
        """Items that read the same are told apart by a count."""

    def take(self, place: int, atlas: Atlas, id: SubjectId) -> None:
        sheet = atlas.places.get(id)
        self.tiles.take(place, [atlas.tiles[id]] if sheet else [])
        self.titles.take(place, [sheet.title] if sheet else [])
        items = {it.label: Counter(it.items) for it in sheet.parts} if sheet else {}
        for label in {**self.parts, **items}:
            counts = items.get(label, Counter()).items()
            self.parts[label].take(place, ((n, it) for it, count in counts for n in range(count)))


class Map:
    def __init__(self, since: int, first: Atlas) -> None:
        self.since, self.grounds, self.key = since, first.grounds, first.key
        self.hexes: dict[SubjectId, Hex] = defaultdict(Hex)

    def take(self, place: int, atlas: Atlas) -> None:
        for id in {**self.hexes, **atlas.tiles}:
            self.hexes[id].take(place, atlas, id)

    def box(self) -> tuple[float, float, float, float]:
        """The least of the centres across and down, and the size of all that it ever shows."""
        xs, ys = zip(*(it.tiles.all[0].value.centre for it in self.hexes.values()), strict=True)
        return min(xs), min(ys), max(xs) - min(xs) + HEX_WIDTH, max(ys) - min(ys) + HEX_HEIGHT


class Maps:
    def __init__(self, final: State, views: Views) -> None:
        self._views = [view for view in views if view.places(final)]
        self._maps: dict[View, Map] = {}

    @property
    def charted(self) -> list[Map]:
        return list(self._maps.values())

    def take(self, place: int, state: State) -> None:
        for view in self._views:
            if atlas := view.atlas(state):
                self._maps.setdefault(view, Map(place, atlas)).take(place, atlas)
