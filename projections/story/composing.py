"""Chapters arranged for reading: headings, paragraphs, and what leads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.names import counted
from rollbook.domain.state import NOBODY, SubjectId
from rollbook.projections.story.chapters import Chapter, Kind, Moment
from rollbook.projections.story.excerpts import worth_telling
from rollbook.projections.view import Names

SENTENCES_IN_A_PARAGRAPH = 5
SENTENCES_IN_A_LEAD = 3
_NUMBERS = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


class Section(Struct, frozen=True):
    chapter: Chapter
    opens_year: bool
    is_interlude: bool
    """It has no title, yet is no part of the chapter above it."""
    lead: Sequence[Moment]
    """The turning points of a chapter that takes a while to reach them."""
    passages: Sequence[Sequence[Moment]]
    """Each is a paragraph of sentences, a run of dice, one note or one amendment."""


class Lull(Struct, frozen=True):
    """Years with nothing to tell."""

    first: int
    last: int

    def __str__(self) -> str:
        years = self.last - self.first + 1
        if years == 1:
            return f"The year {self.first} passed quietly."
        many = f"{_NUMBERS[years - 2]} years" if years <= 10 else counted(years, "year")
        return f"{many} passed quietly, from {self.first} to {self.last}."


def composed(
    chapters: Iterable[Chapter], names: Names, past: range = range(0)
) -> Iterator[Section | Lull]:
    """`past` holds the finished years to account for, even before and after all the chapters."""
    untold = past.start if past else None
    year = None
    for chapter in worth_telling(chapters):
        if untold is not None and chapter.year > untold:
            yield Lull(untold, chapter.year - 1)
        opens_year, year, untold = chapter.year != year, chapter.year, chapter.year + 1
        moments = chapter.moments if chapter.game else _by_character(chapter.moments)
        is_interlude = not (opens_year or chapter.title or chapter.runs_on)
        passages = _passages(moments, names)
        yield Section(chapter, opens_year, is_interlude, _lead(passages), passages)
    if untold is not None and untold in past:
        yield Lull(untold, past[-1])


def _by_character(moments: Iterable[Moment]) -> list[Moment]:
    """One command plays everyone's winter at once. Whoever's life turned is told first."""
    arranged: list[Moment] = []
    for _, together in groupby(moments, key=lambda it: it.command):
        threads: dict[SubjectId, list[Moment]] = {}
        for moment in together:
            threads.setdefault(moment.subject if moment.command else NOBODY, []).append(moment)
        for thread in sorted(threads.values(), key=lambda its: not turning_points(its)):
            arranged += thread
    return arranged


def turning_points(moments: Iterable[Moment]) -> list[Moment]:
    return [it for it in moments if it.kind is Kind.TURNING_POINT]


def _lead(passages: Sequence[Sequence[Moment]]) -> list[Moment]:
    told = [it for it in passages if it[0].kind is not Kind.DICE]
    if not told or turning_points(told[0]) or sum(map(len, told)) < SENTENCES_IN_A_LEAD + 1:
        return []
    return turning_points(chain(*told))[-SENTENCES_IN_A_LEAD:]


def _passages(moments: Iterable[Moment], names: Names) -> list[list[Moment]]:
    passages: list[list[Moment]] = []
    sentences: list[Moment] = []
    dice: list[Moment] = []

    def end_paragraph() -> None:
        passages.extend(filter(None, (sentences.copy(), dice.copy())))
        sentences.clear()
        dice.clear()

    for moment in _without_repeats(moments):
        if moment.kind is Kind.DICE:
            dice.append(moment)
        elif not moment.is_sentence:
            end_paragraph()
            passages.append([moment])
        elif sentences and (both := _joined(sentences[-1], moment, names)):
            sentences[-1] = both
        else:
            if _is_full(sentences, moment):
                end_paragraph()
            sentences.append(moment)
    end_paragraph()
    return passages


def _without_repeats(moments: Iterable[Moment]) -> Iterator[Moment]:
    """One command that does the same thing three times gets one sentence."""
    for _, of_one_command in groupby(moments, key=lambda it: it.command):
        told = list(of_one_command)
        repeats = Counter(it.text for it in told if it.is_sentence and it.text.endswith("."))
        for moment in told:
            times = repeats.get(moment.text, 1) if moment.is_sentence else 1
            if times == 1:
                yield moment
            elif times:
                repeats[moment.text] = 0
                often = "twice" if times == 2 else f"{times} times"
                yield replace(moment, text=f"{moment.text[:-1]}, {often} over.")


def _is_full(sentences: Sequence[Moment], coming: Moment) -> bool:
    """A paragraph would rather end where the story moves on to someone else."""
    if len(sentences) < SENTENCES_IN_A_PARAGRAPH:
        return False
    return coming.subject != sentences[-1].subject or len(sentences) > 2 * SENTENCES_IN_A_PARAGRAPH


def _joined(first: Moment, second: Moment, names: Names) -> Moment | None:
    """`Elaine married Bleddyn and bore a son`, where the first is plain enough to run on."""
    name = f"{names(first.subject)} "
    opening, stop = first.text[:-1], first.text[-1]
    if (
        (first.kind, first.subject) == (second.kind, second.subject)
        and not (first.house or second.house)
        and opening.startswith(name)
        and second.text.startswith(name)
        and stop == "."
        and first.text != second.text
        and not any(mark in opening for mark in (":", ", ", ". ", " and "))
        and " and " not in second.text
    ):
        text = f"{opening} and {second.text.removeprefix(name)}"
        return replace(first, text=text, mentions=(*first.mentions, *second.mentions))
    return None
