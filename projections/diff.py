"""How two states differ, in the games' own terms."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct

from rollbook.domain.events import tag_of
from rollbook.domain.state import State, SubjectId
from rollbook.journal.campaign import Campaign
from rollbook.journal.records import Entry
from rollbook.projections.layout import flowed
from rollbook.projections.view import Fact, Views, bare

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
    answers = {
        f"{state.name_of(who)}'s standing {key}": answer
        for who, saved in state.preferences.items()
        for key, answer in saved.items()
    }
    return {YEAR: str(state.year), **state.settings, **tables, **answers}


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


def shown(value: Fact | None) -> str:
    if type(value) is int:
        return f"{value:,}"
    return "none" if value in (None, "") else str(value)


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


def parting(campaign: Campaign, one: int, other: int) -> tuple[Entry, Entry | None]:
    """The last entry that two lines share, and the first after it where their events differ."""
    lines = campaign.refs.line_to(one), campaign.refs.line_to(other)
    shared = lines[0].last_shared_with(lines[1])
    pairs = zip_longest(*(campaign.entries(line.after(shared)) for line in lines))
    first = next((b or a for a, b in pairs if not (a and b and a.events == b.events)), None)
    return campaign.entry(shared), first
