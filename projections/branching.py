"""The shape of the history: its branches, and what was undone."""

from collections import defaultdict
from collections.abc import Iterator

from rollbook.domain.names import counted
from rollbook.journal.campaign import Campaign, year_after
from rollbook.journal.lines import Line, Tree
from rollbook.journal.records import Entry
from rollbook.journal.refs import Branch

DEEPEST_INDENT = 30


def branches_json(campaign: Campaign) -> list[dict[str, object]]:
    refs = campaign.refs
    return [
        {
            "name": branch.name,
            "current": branch.id == refs.current,
            "head": branch.head,
            "year": year_after(campaign.entry(branch.head)),
            "from": refs.branches[branch.source].name if branch.source else None,
            "fork": branch.fork or None,
        }
        for branch in refs.branches.values()
    ]


def graph_lines(campaign: Campaign, current: Branch) -> Iterator[str]:
    """Each branch under the one that it came from, with its tags and forks in order."""
    refs, tree = campaign.refs, Tree(campaign.refs.forks)
    twigs: dict[int, list[tuple[int, str | Branch]]] = defaultdict(list)
    for name, entry in refs.tags.items():
        home = refs.branches[campaign.entry(entry).branch]
        if tree.leads_to(entry, home.head):
            twigs[home.id].append((entry, name))
    for it in refs.branches.values():
        twigs[it.source].append((it.fork, it))

    def place(number: int) -> str:
        return f"e{number} ({year_after(campaign.entry(number))})"

    to_draw: list[tuple[str, str, int, str | Branch]] = [("", "", 0, refs.branches[1])]
    while to_draw:
        lead, indent, entry, twig = to_draw.pop()
        if isinstance(twig, str):
            yield f"{lead}tag {twig}: {place(entry)}"
            continue
        inherited = tree.depth(tree.last_shared(twig.head, twig.fork))
        size = counted(tree.depth(twig.head) - inherited, "entry", "entries")
        start = f"from {place(twig.fork)}, " if twig.source else ""
        if len(indent) > DEEPEST_INDENT:
            indent, start = (
                indent[:DEEPEST_INDENT],
                f"on {refs.branches[twig.source].name}, {start}",
            )
        mark = "  <- you are here" if twig.id == current.id else ""
        yield f"{lead}{twig.name}: {start}{size}, to {place(twig.head)}{mark}"
        for index, child in enumerate(sorted(twigs[twig.id], key=lambda it: it[0])[::-1]):
            joint, stem = ("├─ ", "│  ") if index else ("└─ ", "   ")
            to_draw.append((indent + joint, indent + stem, *child))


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
