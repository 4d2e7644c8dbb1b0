"""Builds a new campaign file from stored records, byte for byte."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rollbook.domain.refusal import Refusal
from rollbook.domain.ruleset import Ruleset
from rollbook.journal.campaign import Progress
from rollbook.journal.chain import Damaged, Link
from rollbook.journal.records import Record
from rollbook.journal.store import BATCH, Store
from rollbook.journal.verify import Inspector, Verdict, readable, stored_rows


def salvage_into(damaged: Path, path: Path, rules: Ruleset, progress: Progress) -> Verdict:
    def records() -> Iterator[bytes]:
        with readable(damaged, rules) as store:
            yield from (stored for _, stored in stored_rows(store, progress))
            store.seal()

    return restore(path, rules, records(), stop_at_damage=True)


def restore(
    path: Path, rules: Ruleset, records: Iterable[bytes], *, stop_at_damage: bool = False
) -> Verdict:
    """Each record is checked on its way in."""
    with Store.create(path, rules) as store:
        inspector = Inspector(store)
        links: list[Link[Record]] = []
        batch: list[bytes] = []
        try:
            for stored in records:
                links.append(inspector.check(stored))
                batch.append(stored)
                if len(batch) == 10 * BATCH:
                    store.insert(links, batch)
                    links, batch = [], []
        except Damaged as damage:
            if not stop_at_damage:
                raise
            inspector.verdict.damage = damage.cause
        if not inspector.verdict.entries:
            raise Refusal("Not even the first entry is whole, so there is nothing to save.")
        if batch:
            store.insert(links, batch)
    return inspector.verdict
