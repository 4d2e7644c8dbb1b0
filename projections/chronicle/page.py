"""The chronicle: one web page that needs nothing else."""

from base64 import b64encode
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import to_builtins

from rollbook.projections.chronicle.branches import Comparison
from rollbook.projections.chronicle.charts import charts
from rollbook.projections.chronicle.lineages import lineage
from rollbook.projections.chronicle.portraits import portraits, reels
from rollbook.projections.chronicle.timeline import Timeline
from rollbook.projections.story.chapters import Chapter, Kind
from rollbook.projections.story.composing import Lull, composed, turning_points
from rollbook.projections.story.excerpts import Book


def chronicle(book: Book, title: str, comparisons: Sequence[Comparison]) -> Iterator[str]:
    final, views = book.teller.final, book.teller.views
    told = Timeline(book)
    gallery = portraits(book.journal.entries(book.line), told.stops, final, views)
    played = {member.game for member in final.cast.values()}
    founders = [
        founder
        for game in views.games
        if game in played
        for founder in views[game].families(book.journal.entries(book.line))
        if founder.spouses or founder.offshoots
    ]

    def stop_of(chapter: Chapter) -> int:
        """The first stop by which the chapter has happened."""
        ends = (chapter.year, chapter.last_entry)
        place = bisect_left(told.stops, ends, key=lambda stop: (stop.year, stop.entry))
        return min(place, len(told.stops) - 1)

    turns = Counter(stop_of(its) for its in told.chapters for _ in turning_points(its.moments))
    script = _asset("chronicle.js")
    jinja = Environment(
        loader=PackageLoader(str(__package__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.tests["lull"] = lambda section: isinstance(section, Lull)
    past = range(book.first_year, min(book.last_year + 1, final.year))
    return jinja.get_template("chronicle.html.jinja").generate(
        title=title,
        book=book,
        seed=final.seed if book.teller.secrets else "",
        names=final.name_of,
        Kind=Kind,
        told=told,
        sections=composed(told.chapters, final.name_of, past),
        stop_of=stop_of,
        turns=turns,
        sheets=[its[max(its)].sheet for its in gallery.values()],
        charts=charts(gallery, told.stops, final, views),
        lineages=[lineage(it, book.last_year) for it in founders],
        atlases=[*filter(None, (view.atlas(final) for view in views))],
        comparisons=comparisons,
        data=to_builtins({"stops": told.stops, "reels": reels(gallery, final)}, str_keys=True),
        style=_asset("base.css") + _asset("chronicle.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
