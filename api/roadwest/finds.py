"""From a find's number, name or kind, as it was typed, to the find meant."""

from collections.abc import Sequence

from rollbook.domain.names import best_matches, find
from rollbook.domain.roadwest.state import Find


def place_among(typed: int | str, finds: Sequence[Find]) -> int:
    """From 1."""
    labels = [" ".join(f"{at} {it.name} {it.text}".split()) for at, it in enumerate(finds, start=1)]
    typed = str(typed)
    fitting = [it for it in labels if it.split()[0] == typed.strip()] or best_matches(typed, labels)
    return labels.index(fitting[0] if len(fitting) == 1 else find(typed, labels, "find")) + 1
