"""The rolls of one solo: a success earns a check, and a failure costs nothing."""

from rollbook.domain.events import Cause
from rollbook.domain.names import counted
from rollbook.domain.pendragon import changes
from rollbook.domain.pendragon.events.sheet import StatSkipped
from rollbook.domain.pendragon.lists import named_in, religious_traits
from rollbook.domain.pendragon.resolution import Result, roll_against
from rollbook.domain.pendragon.solos.effects import Choice
from rollbook.domain.pendragon.state import Knight
from rollbook.domain.pendragon.statistics import OPPOSITE, family_of, standing_for
from rollbook.domain.play import Play
from rollbook.domain.questions import OneOf, SomeOf

_NOUNS: dict[Choice, str] = {
    "courtly": "courtly skill",
    "weapon": "weapon skill",
    "traits": "trait",
    "religious": "religious trait",
    "fervor": "Love or Hate",
    "escort": "skill",
}


class Attempts:
    def __init__(self, play: Play, knight: Knight) -> None:
        self.play = play
        self.knight = knight
        self.results: dict[str, Result | None] = {}
        """By the sheet's name for each statistic. None for one that could not be rolled."""

    def attempt(self, written: str) -> None:
        """For a pair, roll the left trait, and the right one if that fails."""
        left, _, right = written.partition("/")
        result = self._roll(self._one_of(left))
        if right and result and not result.succeeded:
            self._roll(right)

    def _roll(self, wanted: str) -> Result | None:
        play, knight = self.play, self.knight
        stat = changes.called_for(play, knight, wanted)
        result = roll_against(play, knight.id, "solo", stat, knight.value(stat)) if stat else None
        if stat and result and result.succeeded and stat not in knight.attributes:
            changes.check(play, knight.id, stat, result.cause)
        self.results[stat or wanted] = result
        return result

    def check(self, written: str, cause: Cause) -> None:
        if stat := changes.called_for(self.play, self.knight, self._one_of(written), cause):
            changes.check(self.play, self.knight.id, stat, cause)

    def _one_of(self, written: str) -> str:
        offered = written.split(" or ")
        if len(offered) == 1:
            return written
        held = self._best_first([it for it in map(self._on_sheet, offered) if self._has(it)])
        if len(held) < 2:
            return (held or offered)[0]
        key = f"either:{offered[0]}"
        return self.play.choose(OneOf(self.knight.id, key, "Which of these?", held, held[0]))

    def attempt_any(self, count: int, choice: Choice, other: bool) -> None:
        options = [it for it in self._options(choice) if not (other and it in self.results)]
        if not options:
            self.play.record(StatSkipped(self.knight.id, _NOUNS[choice]))
            return
        origin = self.play.table("courtly-skills").origin if choice == "courtly" else ""
        prompt = (
            f"Choose {counted(count, _NOUNS[choice])}{', from a house list' * (origin == 'house')}."
        )
        for stat in self.play.choose(
            SomeOf(self.knight.id, choice, prompt, self._best_first(options), count)
        ):
            self._roll(stat)

    def attempt_other_weapons(self, over: int) -> None:
        for weapon in self._options("weapon"):
            if weapon not in self.results and self.knight.skills.get(weapon, 0) > over:
                self._roll(weapon)

    def _options(self, choice: Choice) -> list[str]:
        if choice == "traits":
            return list(OPPOSITE)
        if choice == "religious":
            return religious_traits(self.play, self.knight)
        if choice == "fervor":
            return [it for it in self.knight.passions if family_of(it) in ("Love", "Hate")]
        return [self._on_sheet(it) for it in named_in(self.play, f"{choice}-skills")]

    def _on_sheet(self, wanted: str) -> str:
        return standing_for(self.knight, wanted) or wanted

    def _has(self, stat: str) -> bool:
        return self.knight.group_of(stat) is not None

    def _best_first(self, stats: list[str]) -> list[str]:
        """Those likeliest to earn a new check lead, and so are the default."""
        knight = self.knight
        return sorted(
            stats,
            key=lambda it: (
                not self._has(it),
                it in knight.checks or it in self.results,
                -knight.value(it) if self._has(it) else 0,
            ),
        )
