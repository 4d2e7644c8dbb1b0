"""What a player has to change on a paper sheet, once the winter is over."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct, to_builtins

from rollbook.domain.pendragon.derived import derived
from rollbook.domain.pendragon.state import Knight, Pendragon
from rollbook.domain.pendragon.statistics import all_statistics
from rollbook.domain.pendragon.winter.steps import still_to_finish
from rollbook.domain.state import State, SubjectId
from rollbook.journal.journal import Journal
from rollbook.journal.lines import Line
from rollbook.journal.records import Entry
from rollbook.projections.layout import Title, flowed, hanging
from rollbook.projections.pendragon.sheets import facts
from rollbook.projections.view import Fact, shown

_OF_THE_WINTER = (
    "pendragon.winter",
    "pendragon.tend-the-dying",
    "pendragon.offer-succession",
    "pendragon.retire",
)


class Change(Struct, frozen=True):
    what: str
    was: Fact | None
    now: Fact | None

    def __str__(self) -> str:
        if self.what == "Checks" and not self.now:
            return "erase all checks"
        return f"{self.what} {shown(self.was)} → {shown(self.now)}"


class PaperSheet(Struct, frozen=True):
    name: str
    is_new: bool = False
    """An heir, whose whole sheet is to be copied."""
    changes: Sequence[Change] = ()
    household: Sequence[Change] = ()
    """Ages and statistics. One who has joined had no age, and one who is gone has none."""


class PaperChanges(Struct, frozen=True):
    sheets: Sequence[PaperSheet]
    winters: int

    def lines(self, width: int) -> Iterator[str]:
        if self.sheets:
            yield Title("For paper sheets" + f", after {self.winters} winters" * (self.winters > 1))
        for sheet in self.sheets:
            lead = f"  {sheet.name}: "
            if sheet.is_new:
                yield from hanging(lead, "a new sheet", width)
                continue
            yield from flowed(lead, [*map(str, sheet.changes)] or ["no change"], width, 4)
            if sheet.household and self.winters == 1:
                yield from flowed("    Household: ", [*map(_member, sheet.household)], width, 6)

    def as_json(self) -> object:
        """Sums are in pence."""
        return to_builtins(self.sheets, enc_hook=int)


def _member(it: Change) -> str:
    if it.now is None:
        return f"strike out {it.what}"
    return f"add {it.what} ({it.now})" if it.was is None else str(it)


def paper_changes(journal: Journal, line: Line, began_after: int, now: State) -> PaperChanges:
    """Each knight's changes run from the start of the winter, whichever command began it."""
    played = [it for it in journal.entries(line.after(began_after)) if _is_of_the_winter(it)]
    if not played:
        return PaperChanges((), 0)
    first_year, knights = played[0].year, now.of(Pendragon).knights
    starts: dict[SubjectId, int] = {}
    for entry in (*_earlier_that_year(journal, line, played[0]), played[0]):
        starts.setdefault(knights[entry.subject].line, entry.parent)
    unfinished = still_to_finish(now) if now.year == first_year else ()
    states: dict[int, State] = {}
    sheets = []
    for who in dict.fromkeys(it.subject for it in played):
        if who in unfinished or not knights[who].in_play:
            continue
        if (start := starts.get(knights[who].line, played[0].parent)) not in states:
            states[start] = journal.state_at(start)
        sheets.append(_sheet(who, states[start], now))
    return PaperChanges(sheets, played[-1].year - first_year + 1)


def _is_of_the_winter(entry: Entry) -> bool:
    return entry.procedure in _OF_THE_WINTER


def _earlier_that_year(journal: Journal, line: Line, first: Entry) -> list[Entry]:
    def year_at(place: int) -> int:
        return next(journal.entries(Line([range(line[place], line[place] + 1)]))).year

    opening = bisect_left(range(len(line)), first.year, key=year_at)
    that_year = journal.entries(line.after(line[opening] - 1))
    earlier = takewhile(lambda it: it.number < first.number, that_year)
    return [it for it in earlier if _is_of_the_winter(it)]


def _sheet(who: SubjectId, before: State, now: State) -> PaperSheet:
    if who not in before.of(Pendragon).knights:
        return PaperSheet(now.name_of(who), is_new=True)
    was, is_now = _values(before, who), _values(now, who)
    changes = [Change(it, was.get(it), is_now.get(it)) for it in was | is_now]
    had, has = _ages(before, who), _ages(now, who)
    household = [Change(now.name_of(it), had.get(it), has.get(it)) for it in had | has]
    for member in (it for it in has if it in had):
        was, is_now = _statistics(before, member), _statistics(now, member)
        name = now.name_of(member)
        household += [Change(f"{name}'s {it}", was[it], is_now.get(it)) for it in was]
    moved = ([it for it in each if it.was != it.now] for each in (changes, household))
    return PaperSheet(now.name_of(who), False, *moved)


def _values(state: State, who: SubjectId) -> dict[str, Fact]:
    return facts(state, who) | _derived(state.of(Pendragon).knights[who])


def _statistics(state: State, member: SubjectId) -> dict[str, Fact]:
    it = state.of(Pendragon).dependants[member]
    return {stat: it.value(stat) for stat in all_statistics(it)}


def _derived(knight: Knight) -> dict[str, Fact]:
    return {key.replace("_", " ").capitalize(): value for key, value in derived(knight).items()}


def _ages(state: State, knight: SubjectId) -> dict[SubjectId, int]:
    return {who: it.age for who, it in state.of(Pendragon).dependants.items() if it.owner == knight}
