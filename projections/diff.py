"""How two states differ, in the games' own terms."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct

from rollbook.domain.events import tag_of
from rollbook.domain.state import State, SubjectId
from rollbook.journal.journal import Journal
from rollbook.journal.records import Entry
from rollbook.projections.layout import Title, flowed, paragraph
from rollbook.projections.tracks import track_facts
from rollbook.projections.view import Fact, Views, bare, shown

THE_CAMPAIGN = "The campaign"
YEAR = "Year"
PRESENCE = "In the story"


class Change(Struct, frozen=True):
    subject: str
    fact: str
    before: Fact | None
    after: Fact | None

    def as_json(self) -> dict[str, object]:
        return {
            "subject": self.subject,
            "fact": self.fact,
            "a": bare(self.before),
            "b": bare(self.after),
        }


def changes(before: State, after: State, views: Views) -> list[Change]:
    found = list(_compared(THE_CAMPAIGN, _campaign_facts(before), _campaign_facts(after)))
    found += _compared(THE_CAMPAIGN, track_facts(before), track_facts(after))
    shares = {**before.games, **after.games}
    differing = [
        tag_of(it) for key, it in shares.items() if before.games.get(key) != after.games.get(key)
    ]
    for game in (it for it in views.games if it in differing):
        old, new = views.subjects(before, game), views.subjects(after, game)
        for who, name in {**old, **new}.items():
            if who in old and who in new:
                facts = views[game].facts
                found += _compared(name, facts(before, who), facts(after, who))
            else:
                found.append(Change(name, PRESENCE, *(_yes_no(who, it) for it in (old, new))))
    return found


def _yes_no(who: SubjectId, subjects: Mapping[SubjectId, str]) -> str:
    return "yes" if who in subjects else "no"


def _campaign_facts(state: State) -> dict[str, Fact]:
    tables = {f"Table {name}": f"own ({digest[:6]})" for name, digest in state.tables.items()}
    rules = {f"Rules {name}": f"file {it.digest[:6]}" for name, it in state.rules.items()}
    answers = {
        f"{state.name_of(who)}'s standing {key}": answer
        for who, saved in state.preferences.items()
        for key, answer in saved.items()
    }
    return {YEAR: str(state.year), **state.settings, **tables, **rules, **answers}


def dropped_rules(before: State, after: State) -> list[str]:
    """The group's own settings, tables and standing answers that are not the same afterwards."""
    old, new = _campaign_facts(before), _campaign_facts(after)
    return [
        f"{rule}, which was {value}"
        for rule, value in old.items()
        if rule != YEAR and new.get(rule) != value
    ]


def _compared(name: str, old: Mapping[str, Fact], new: Mapping[str, Fact]) -> Iterator[Change]:
    for fact in {**old, **new}:
        if old.get(fact, "") != new.get(fact, ""):
            yield Change(name, fact, old.get(fact), new.get(fact))


def change_words(fact: str, before: Fact | None, after: Fact | None) -> str:
    """A list, such as gear, shows only what came and went."""
    if isinstance(before, str) and isinstance(after, str):
        old, new = before.split(", "), after.split(", ")
        if set(old) & set(new) and set(old) != set(new):
            came = (f"+{it}" for it in new if it not in old)
            went = (f"-{it}" for it in old if it not in new)
            return " ".join((fact, *went, *came))
    return f"{fact} {shown(before)} -> {shown(after)}"


def change_lines(found: Sequence[Change], sides: tuple[str, str], width: int) -> Iterator[str]:
    """`sides` label those who are only in the first state, and only in the second."""
    of_values = [it for it in found if it.fact != PRESENCE]
    for subject, its in groupby(of_values, key=lambda it: it.subject):
        words = [change_words(it.fact, it.before, it.after) for it in its]
        yield from flowed(f"  {subject}: ", words, width, indent=4)
    for side, was_there in zip(sides, ("yes", "no"), strict=True):
        if names := [it.subject for it in found if it.fact == PRESENCE and it.before == was_there]:
            yield from flowed(f"  {side}: ", names, width, indent=4)


def parting(journal: Journal, one: int, other: int) -> tuple[Entry, Entry | None]:
    """The last entry that two lines share, and the first after it where their events differ."""
    lines = journal.refs.line_to(one), journal.refs.line_to(other)
    shared = lines[0].last_shared_with(lines[1])
    pairs = zip_longest(*(journal.entries(line.after(shared)) for line in lines))
    first = next((b or a for a, b in pairs if not (a and b and a.events == b.events)), None)
    return journal.entry(shared), first


class Comparison(Struct, frozen=True):
    labels: tuple[str, str]
    changes: Sequence[Change]
    shared: Entry
    """The last entry that both have."""
    is_one_line: bool
    """One point leads to the other."""
    first_difference: Entry | None
    what_differs_first: str
    same_seed: bool

    def lines(self, width: int) -> Iterator[str]:
        yield Title("{} -> {}".format(*self.labels))
        shared, first = f"e{self.shared.number} ({self.shared.year})", self.first_difference
        if self.is_one_line:
            yield f"They share everything up to {shared}."
        else:
            yield f"They part after {shared}."
        if first and not self.is_one_line:
            words = f"Play first differs at e{first.number}: {self.what_differs_first}."
            yield from paragraph(words, width)
        if not self.same_seed:
            yield "Their dice have different seeds."
        if not self.changes:
            yield "No differences" + " in how things stand" * bool(first) + "."
        one, other = self.labels
        yield from change_lines(self.changes, (f"Only in {one}", f"Only in {other}"), width)

    def as_json(self) -> dict[str, object]:
        first = self.first_difference
        return {
            "identical": not self.changes,
            "parted": {"entry": self.shared.number, "year": self.shared.year},
            "first_difference": first and {"entry": first.number, "year": first.year},
            "differences": [change.as_json() for change in self.changes],
        }


def compare(
    journal: Journal, views: Views, heads: tuple[int, int], labels: tuple[str, str]
) -> Comparison:
    before, after = map(journal.state_at, heads)
    shared, first = parting(journal, *heads)
    names = State(cast=before.cast | after.cast).name_of
    what = first and (str(views.of_entry(first).heading(first, names)) or first.procedure)
    found, same_seed = changes(before, after, views), before.seed == after.seed
    return Comparison(labels, found, shared, shared.number in heads, first, what or "", same_seed)
