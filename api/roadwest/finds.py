"""From a find's number, name or kind, as it was typed, to the find meant."""

from collections.abc import Sequence

from rollbook.domain.names import best_matches, find, listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.state import Find

MOST_OFFERED = 8


def place_among(typed: int | str, finds: Sequence[Find], credits: Sequence[str] = ()) -> int:
    """From 1. Like finds are told apart by their number or finder; `credits` has their reports."""
    typed, places = str(typed).strip(), range(1, len(finds) + 1)
    if typed in map(str, places):
        return int(typed)
    if typed.isdecimal():
        raise Refusal(f"There is no find {typed}. The last is number {len(finds)}.")
    labels = [" ".join(f"{at} {it.name} {it.text}".split()) for at, it in enumerate(finds, start=1)]
    with_finders = [f"{label} {it.by}" for label, it in zip(labels, finds, strict=True)]
    fitting = best_matches(typed, labels) or best_matches(typed, with_finders)
    meant = [int(it.split()[0]) for it in fitting or [find(typed, labels, "find")]]
    if len(meant) == 1:
        return meant[0]

    def offered(at: int) -> str:
        it, whose = finds[at - 1], f" of {credits[at - 1]}" if credits else ""
        return f"{at} ({it.name or it.text}, found by {it.by} on day {it.day}{whose})"

    choices = listed(map(offered, meant[:MOST_OFFERED]), "or")
    raise Refusal(f'"{typed}" could be {choices}. Give its number.')
