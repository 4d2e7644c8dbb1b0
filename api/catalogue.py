"""The tables that can be named: the built-in ones, and a campaign's own."""

from collections.abc import Callable

from rollbook.api import games
from rollbook.api.moment import Moment
from rollbook.domain.names import best_matches, find, plain, squeezed
from rollbook.domain.tables.table import Table

MOST_WORDS = 20


class Catalogue:
    def __init__(self, now: Moment | None = None) -> None:
        """The built-in tables can be read with no campaign."""
        self._now = now
        self.own = [*now.state.tables] if now else []
        self.names = [*dict.fromkeys((*games.built_in_tables(), *self.own))]

    def get(self, name: str) -> Table:
        if self._now is None:
            return games.built_in_table(name)
        return self._now.journal.table(self._now.state, name)

    def find(self, typed: str) -> Table:
        """By its name or, when no name fits, by its title."""
        fitting = self._by_name(typed) or self._by_title(typed)
        if len(fitting) == 1:
            return self.get(next(iter(fitting.values())))
        return self.get(find(typed, fitting or self.names, "table"))

    def find_each(self, typed: str) -> list[Table]:
        """One table if the words name one, and otherwise several: "Action Theme"."""
        words = plain(typed).split()
        if not self._by_name(typed) and len(words) <= MOST_WORDS:
            names = self._split(words, self._by_whole_name)
            if names or (
                not self._by_title(typed) and (names := self._split(words, self._by_name))
            ):
                return [*map(self.get, names)]
        return [self.find(typed)]

    def _split(self, words: list[str], fitting: Callable[[str], dict[str, str]]) -> list[str]:
        """Each name takes as many of the words as it can."""
        names: list[str] = []
        while words:
            tries = ((end, fitting(" ".join(words[:end]))) for end in range(len(words), 0, -1))
            end, found = next((it for it in tries if it[1]), (0, {}))
            if len(found) != 1:
                return []
            names, words = [*names, *found], words[end:]
        return names

    def _by_whole_name(self, typed: str) -> dict[str, str]:
        key = squeezed(typed)
        return {it: it for it in best_matches(typed, self.names) if squeezed(it) == key}

    def _by_name(self, typed: str) -> dict[str, str]:
        """Short of a whole name, the campaign's own tables come first."""
        fitting = best_matches(typed, self.own) or best_matches(typed, self.names)
        return self._by_whole_name(typed) or {it: it for it in fitting}

    def _by_title(self, typed: str) -> dict[str, str]:
        for names in (self.own, self.names):
            titled = {f"{name} ({self.get(name).title})": name for name in names}
            if fitting := best_matches(typed, titled):
                return {it: titled[it] for it in fitting}
        return {}
