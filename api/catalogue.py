"""The tables that can be named: the built-in ones, and a campaign's own."""

from rollbook.api import games
from rollbook.api.moment import Moment
from rollbook.domain.names import best_matches, find
from rollbook.domain.tables.table import Table


class Catalogue:
    def __init__(self, now: Moment | None = None) -> None:
        """The built-in tables can be read with no campaign."""
        self._now = now
        own = now.state.tables if now else ()
        self.names = [*dict.fromkeys((*games.built_in_tables(), *own))]

    def get(self, name: str) -> Table:
        if self._now is None:
            return games.built_in_table(name)
        return self._now.journal.table(self._now.state, name)

    def find(self, typed: str) -> Table:
        """By its name or, when no name fits, by its title."""
        if not best_matches(typed, self.names):
            titled = {f"{name} ({self.get(name).title})": name for name in self.names}
            if best_matches(typed, titled):
                return self.get(titled[find(typed, titled, "table")])
        return self.get(find(typed, self.names, "table"))
