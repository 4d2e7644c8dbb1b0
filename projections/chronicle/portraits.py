"""Each main character's sheet and facts at each of the slider's stops."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from rollbook.domain.state import State, SubjectId
from rollbook.journal.journal import apply_entry
from rollbook.journal.records import Entry
from rollbook.projections.chronicle.timeline import Stop
from rollbook.projections.view import Fact, Sheet, Views


class Portrait(Struct, frozen=True):
    sheet: Sheet
    facts: Mapping[str, Fact]


Gallery = Mapping[SubjectId, Mapping[int, Portrait]]
"""By the stop's place. Whoever has gone is portrayed once more, as they ended."""

MOST_OF_THE_GONE = 200
"""Of those who have left the story, only the last to join it are kept."""


def portraits(
    history: Iterable[Entry], stops: Sequence[Stop], final: State, views: Views
) -> Gallery:
    main = [who for who, member in final.cast.items() if not member.minor]
    forgotten = set([who for who in main if final.cast[who].gone][:-MOST_OF_THE_GONE])
    gallery: dict[SubjectId, dict[int, Portrait]] = {it: {} for it in main if it not in forgotten}
    places = {stop.entry: place for place, stop in enumerate(stops)}
    ended: dict[SubjectId, Portrait] = {}
    state: State = State()
    for entry in history:
        apply_entry(state, entry)
        if (place := places.get(entry.number)) is None:
            continue
        for who in filter(state.cast.__contains__, gallery):
            view = views[state.cast[who].game]
            portrait = Portrait(view.sheet(state, who), view.facts(state, who))
            if not state.cast[who].gone or who not in ended or ended[who].sheet != portrait.sheet:
                gallery[who][place] = portrait
            if state.cast[who].gone:
                ended[who] = portrait
    return gallery


class Reel(Struct, frozen=True):
    """One character's sheets, for the page's script."""

    name: str
    gone_at: int | None
    frames: Mapping[int, Sequence[int]]
    """At each stop where the sheet changed: its title and parts, as places among the pieces."""


class Reels(Struct, frozen=True):
    characters: Sequence[Reel]
    pieces: Sequence[Sequence[str]]
    """A label and its items. Most stay the same from year to year, so each is stored once."""


def reels(gallery: Gallery, final: State) -> Reels:
    pieces: dict[tuple[str, ...], int] = {}
    characters = []
    for who, its in gallery.items():
        frames, before = {}, None
        for place, portrait in its.items():
            if (sheet := portrait.sheet) != before:
                parts = [(sheet.title,), *((it.label, *it.items) for it in sheet.parts if it.items)]
                frames[place] = [pieces.setdefault(it, len(pieces)) for it in parts]
            before = sheet
        characters.append(
            Reel(final.name_of(who), max(its) if final.cast[who].gone else None, frames)
        )
    return Reels(characters, list(pieces))
