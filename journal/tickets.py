"""Doing a thing once, however often it is asked for, and across restarts."""

from collections.abc import Iterator

from msgspec import Struct

from rollbook.domain.hashing import blake2b
from rollbook.domain.refusal import Refusal
from rollbook.journal.journal import Journal
from rollbook.journal.records import Entry, Record

MOST_RECORDS_BEHIND = 5_000


class AlreadyDone(Refusal):
    def __init__(self) -> None:
        super().__init__("That has been done already.")


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__("The campaign has moved on since you last saw it. Look, and try again.")


class Ticket(Struct, frozen=True):
    """It names one request of a front end, which sends the same ticket with every retry."""

    name: str
    seen: int
    """The campaign's version when the request was made. The first try can only lie after it."""

    @property
    def entry_id(self) -> str:
        return blake2b(f"{self.seen} {self.name}".encode(), digest_size=6).hexdigest()

    def records_since(self, journal: Journal) -> Iterator[Record]:
        """Skimmed, so an entry's events are not to be read."""
        version = journal.refs.position
        if not max(0, version - MOST_RECORDS_BEHIND) <= self.seen <= version:
            raise OutOfDate
        return (it.record for it in journal.store.links(self.seen + 1, version, skim=True))

    def must_be_unused(self, journal: Journal) -> None:
        entries = (it for it in self.records_since(journal) if isinstance(it, Entry))
        if self.entry_id in (it.id for it in entries):
            raise AlreadyDone
