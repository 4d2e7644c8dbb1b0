"""Each other branch, beside the one that is being told."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from rollbook.domain.state import State
from rollbook.journal.refs import Branch, Line
from rollbook.projections.diff import changes, shown
from rollbook.projections.story.chapters import Storyteller
from rollbook.projections.story.composing import turning_points
from rollbook.projections.story.excerpts import Book

MOST_BRANCHES = 8
MOST_SUBJECTS = 40
MOST_TURNING_POINTS = 12


class Side(Struct, frozen=True):
    name: str
    year: int
    turning_points: Sequence[tuple[int, str]]
    """With their years: those that the other side does not have."""
    more: int


class Comparison(Struct, frozen=True):
    parted_in: int
    sides: tuple[Side, Side]
    differences: Sequence[tuple[str, Sequence[tuple[str, str, str]]]]
    """For each subject: a fact, and its value on each side."""
    more: int


def comparisons(book: Book) -> list[Comparison]:
    others = [it for it in book.campaign.refs.branches.values() if it.id != book.branch.id]
    return [_comparison(book, it) for it in others[-MOST_BRANCHES:]]


def _comparison(book: Book, other: Branch) -> Comparison:
    campaign = book.campaign
    line, state = campaign.refs.line_to(other.head), campaign.state_at(other.head)
    shared = line.last_shared_with(book.line)
    here, there = (
        _turns(book, book.line, shared, book.teller.final),
        _turns(book, line, shared, state),
    )
    sides = (
        _side(book.branch.name, book.last_year, here, there),
        _side(other.name, state.year, there, here),
    )
    found = changes(book.teller.final, state, book.teller.views)
    differences = [
        (subject, [(it.fact, shown(it.before), shown(it.after)) for it in its])
        for subject, its in groupby(found, key=lambda it: it.subject)
    ]
    more = max(len(differences) - MOST_SUBJECTS, 0)
    return Comparison(campaign.state_at(shared).year, sides, differences[:MOST_SUBJECTS], more)


def _turns(book: Book, line: Line, shared: int, final: State) -> list[tuple[int, str]]:
    entries, before = book.campaign.entries(line.after(shared)), book.campaign.state_at(shared)
    chapters = Storyteller(book.teller.views, final).chapters(entries, before)
    return [(its.year, it.text) for its in chapters for it in turning_points(its.moments)]


def _side(
    name: str, year: int, own: Sequence[tuple[int, str]], others: Sequence[tuple[int, str]]
) -> Side:
    in_both = set(others)
    only = [it for it in own if it not in in_both]
    return Side(name, year, only[:MOST_TURNING_POINTS], len(only[MOST_TURNING_POINTS:]))
