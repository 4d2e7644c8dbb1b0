"""The shape of the history: its branches, and what was undone."""

from collections.abc import Iterator

from rollbook.domain.names import counted
from rollbook.journal.campaign import Campaign
from rollbook.journal.records import Entry
from rollbook.journal.refs import Branch, Line


def branches_json(campaign: Campaign) -> list[dict[str, object]]:
    refs = campaign.refs
    return [
        {
            "name": branch.name,
            "current": branch.id == refs.current,
            "head": branch.head,
            "year": campaign.state_at(branch.head).year,
            "from": refs.branches[branch.source].name if branch.source else None,
            "fork": branch.fork or None,
        }
        for branch in refs.branches.values()
    ]


def graph_lines(campaign: Campaign, current: Branch) -> Iterator[str]:
    """Each branch under the one that it came from, with its tags and forks in order."""
    refs = campaign.refs

    def place(number: int) -> str:
        return f"e{number} ({campaign.state_at(number).year})"

    def draw(branch: Branch, lead: str, indent: str) -> Iterator[str]:
        own = refs.line_to(branch.head).after(branch.fork)
        start = f"from {place(branch.fork)}, " if branch.source else ""
        mark = "  <- you are here" if branch.id == current.id else ""
        size = counted(len(own), "entry", "entries")
        yield f"{lead}{branch.name}: {start}{size}, to {place(branch.head)}{mark}"
        twigs: list[tuple[int, str | Branch]] = [
            *((entry, name) for name, entry in refs.tags.items() if entry in own),
            *((it.fork, it) for it in refs.branches.values() if it.source == branch.id),
        ]
        twigs.sort(key=lambda twig: twig[0])
        for index, (entry, twig) in enumerate(twigs, start=1):
            joint, stem = ("└─ ", "   ") if index == len(twigs) else ("├─ ", "│  ")
            if isinstance(twig, str):
                yield f"{indent}{joint}tag {twig}: {place(entry)}"
            else:
                yield from draw(twig, indent + joint, indent + stem)

    return draw(refs.branches[1], "", "")


def undone_entries(campaign: Campaign, branch: Branch) -> Iterator[Entry]:
    """Entries that were once on this branch, and were undone, rerolled or overridden."""
    refs = campaign.refs
    standing, inherited = refs.line_to(branch.head), refs.line_to(branch.fork)
    everything = Line((range(1, refs.entries + 1),))
    for entry in campaign.entries(everything):
        if (
            entry.branch == branch.id or entry.number in inherited
        ) and entry.number not in standing:
            yield entry
