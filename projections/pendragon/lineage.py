"""The family trees, in the shape that the chronicle draws."""

from collections.abc import Iterable

from rollbook.journal.records import Entry
from rollbook.projections.pendragon.family_tree import Families, Person
from rollbook.projections.view import Relative


def founders(history: Iterable[Entry]) -> list[Relative]:
    trees = [(it, _relative(it)) for it in Families(history).founders.values()]
    # A long dynasty is deeper than Python's stack, so this does not recurse.
    waiting = list(trees)
    while waiting:
        person, relative = waiting.pop()
        for below in (*sorted(person.children, key=lambda child: child.born), *person.kin):
            relative.offshoots.append(_relative(below))
            waiting.append((below, relative.offshoots[-1]))
    return [relative for _, relative in trees]


def _relative(person: Person) -> Relative:
    spouses = [*map(_relative, person.spouses)]
    return Relative(
        person.name, person.born, person.died, person.rank, spouses, succession=person.succession
    )
