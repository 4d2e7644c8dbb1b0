"""The story as Markdown. Templates get plain values, whose text is already escaped."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from msgspec import Struct

from rollbook.domain.state import SubjectId
from rollbook.projections.markdown import escaped
from rollbook.projections.story.chapters import Chapter, Kind, Moment
from rollbook.projections.story.composing import Lull, Section, composed
from rollbook.projections.story.sandbox import Plain, Template
from rollbook.projections.view import Names, Sheet


class Page(Struct, frozen=True):
    title: str
    chapters: Callable[[], Iterable[Chapter]] = tuple
    past: range = range(0)
    """The finished years that it must account for, quiet or not."""
    year: int | None = None
    """The year that the title names, which needs no heading."""
    subtitle: str = ""
    sheet: Sheet | None = None
    links: Mapping[str, Sequence[str]] = {}
    """Markdown, under labels."""
    counts_lulls: bool = True


def built_in_source() -> str:
    return (files(__package__) / "templates" / "narrative.md.jinja").read_text(encoding="utf-8")


class Narrator:
    """`links` has the Markdown that stands for each year and subject with a page of its own."""

    def __init__(
        self, template: Template, names: Names, links: Mapping[SubjectId | int, str] | None = None
    ) -> None:
        self.template = template
        self.names = names
        self.links = links or {}

    def markdown(self, page: Page) -> Iterator[str]:
        def chapters() -> Iterator[Plain]:
            for section in composed(page.chapters(), self.names, page.past):
                if page.counts_lulls or isinstance(section, Section):
                    yield self._chapter(section, page)

        parts = page.sheet.parts if page.sheet else ()
        values: dict[str, Plain] = {
            "title": _line(page.title),
            "subtitle": _line(page.subtitle),
            "sheet": [
                {"label": _line(it.label), "entries": [*map(_line, it.items)]}
                for it in parts
                if it.items
            ],
            "links": [
                {"label": label, "entries": [*its]} for label, its in page.links.items() if its
            ],
        }
        return self.template.render(values, chapters)

    def _chapter(self, section: Section | Lull, page: Page) -> Plain:
        if isinstance(section, Lull):
            return {**_NO_CHAPTER, "year": section.first, "quiet": str(section)}
        chapter = section.chapter
        heading = self.links.get(chapter.year, str(chapter.year))
        return {
            **_NO_CHAPTER,
            "year": chapter.year,
            "year_heading": heading if section.opens_year and chapter.year != page.year else "",
            "title": _line(chapter.title),
            "level": 2 + (page.year is None) + bool(chapter.session and chapter.game),
            "session": chapter.session,
            "interlude": section.is_interlude,
            "lead": [*map(self._sentence, section.lead)],
            "passages": [*map(self._passage, section.passages)],
        }

    def _passage(self, moments: Sequence[Moment]) -> Plain:
        first = moments[0]
        if first.is_sentence:
            return {"kind": "story", "sentences": [*map(self._sentence, moments)]}
        if first.kind is Kind.AMENDMENT:
            return {"kind": "amendment", "text": self._linked(first)}
        if first.kind is Kind.DICE:
            steps: list[Plain] = [
                {"title": _line(it.text), "rolls": [*map(_line, it.rolls)]} for it in moments
            ]
            return {"kind": "dice", "steps": steps}
        name = self.links.get(first.subject) or _line(self.names(first.subject))
        return {
            "kind": "note",
            "lines": _prose(first.text),
            "name": name,
            "in_character": first.in_character,
            "secret": first.secret,
        }

    def _sentence(self, moment: Moment) -> Plain:
        return {
            "text": self._linked(moment),
            "turning_point": moment.kind is Kind.TURNING_POINT,
            "house": moment.house,
        }

    def _linked(self, moment: Moment) -> str:
        text = _line(moment.text)
        links = {
            _line(self.names(it)): self.links[it] for it in moment.mentions if it in self.links
        }
        if not links:
            return text
        names = "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
        # After a backslash the link would be escaped, and after a ! it would be an embed.
        return re.sub(rf"(?<![\w\\!])(?:{names})(?!\w)", lambda found: links[found[0]], text)


_NO_CHAPTER: dict[str, Plain] = {
    "year_heading": "",
    "quiet": "",
    "title": "",
    "level": 0,
    "session": 0,
    "interlude": False,
    "lead": [],
    "passages": [],
}


def _line(text: str) -> str:
    return escaped(" ".join(text.split()))


def _prose(text: str) -> list[Plain]:
    """Two spaces keep a line's break, which Markdown would otherwise close up."""
    lines = [*map(_line, text.splitlines())]
    return [
        f"{line}  " if line and following else line
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    ]
