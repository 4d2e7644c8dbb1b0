"""What knights do in a session at the table."""

from typing import Unpack

from rollbook.api.characters import Sum, Tested, sum_in
from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.names import find, tidy_name
from rollbook.domain.pendragon.bounds import MOST_POINTS
from rollbook.domain.pendragon.changes import living_knight, living_sheet
from rollbook.domain.pendragon.events.sheet import ContestDecided, StatTested
from rollbook.domain.pendragon.kit import KIT
from rollbook.domain.pendragon.money import STERLING
from rollbook.domain.pendragon.session import AwardGlory, GainPassion, LosePassion, Oppose
from rollbook.domain.pendragon.state import (
    Outcome,
)
from rollbook.domain.pendragon.statistics import (
    HIGHEST_VALUE,
    find_or_name_statistic,
    find_statistic,
)
from rollbook.domain.pendragon.trade import GainGear, LoseGear
from rollbook.domain.pendragon.wounds import Heal, Wound
from rollbook.domain.questions import whole_number
from rollbook.domain.state import NOBODY


class Opposed(Result, frozen=True):
    @property
    def outcomes(self) -> list[Outcome]:
        """Ours, and then the foe's."""
        return [it.outcome for it in self.each(StatTested)]

    @property
    def result(self) -> str:
        """One of "wins", "loses", "ties" and "both fail"."""
        return self.the(ContestDecided).result


class Session(Part):
    def test(
        self, name: str, stat: str, *, modifier: int = 0, **options: Unpack[Options]
    ) -> Tested:
        """Roll against a statistic."""
        action = self._open.act(options)
        who = action.find(name, "knight", "retainer", "kin")
        return action.play(KIT.test(action.state, who, stat, modifier, "normal"), Tested)

    def earn(self, name: str, why: str, pence: Sum, **options: Unpack[Options]) -> Result:
        """Add money to a knight's purse. `why` is a cause, or a knight who pays it."""
        action = self._open.act(options)
        who, amount = action.find(name, "knight"), sum_in(STERLING, pence)
        return action.play(KIT.dealing(action.state, who, "from", why, amount, ""))

    def glory(self, name: str, amount: int, *, why: str = "", **options: Unpack[Options]) -> Result:
        """Award glory. It joins the total in winter."""
        action = self._open.act(options)
        return action.play(AwardGlory(action.find(name, "knight"), amount, why.strip()))

    def oppose(
        self,
        name: str,
        stat: str,
        foe: str | int,
        their_stat: str | None = None,
        *,
        modifier: int = 0,
        foe_modifier: int = 0,
        **options: Unpack[Options],
    ) -> Opposed:
        """Make an opposed roll, against another character or against a foe's value."""
        action = self._open.act(options)
        who, foe = action.find(name, "knight", "retainer", "kin"), str(foe)
        mine = find_statistic(living_sheet(action.state, who), stat)
        if foe.strip().lstrip("+-").isdigit():
            other, theirs = NOBODY, tidy_name(their_stat or "the foe")
            foe_modifier += whole_number(foe, -HIGHEST_VALUE, HIGHEST_VALUE)
        else:
            other = action.find(foe, "knight", "retainer", "kin")
            theirs = find_statistic(living_sheet(action.state, other), their_stat or mine)
        return action.play(Oppose(who, mine, other, theirs, modifier, foe_modifier), Opposed)

    def wound(
        self,
        name: str,
        damage: int | str,
        *,
        armour: int = 0,
        why: str = "",
        **options: Unpack[Options],
    ) -> Result:
        """Record a wound, of so many points or of dice such as "5d6"."""
        action = self._open.act(options)
        who, blow = action.find(name, "knight"), _number_or_dice(damage)
        return action.play(Wound(who, blow, min(armour, MOST_POINTS), why.strip()))

    def heal(
        self,
        name: str,
        points: int | str | None = None,
        *,
        weeks: int | None = None,
        why: str = "",
        **options: Unpack[Options],
    ) -> Result:
        """Heal points or dice, and weeks at the healing rate. By default, a week's rest."""
        action = self._open.act(options)
        who, rest = action.find(name, "knight"), int(points is None) if weeks is None else weeks
        return action.play(Heal(who, _number_or_dice(points or 0), rest, why.strip()))

    def passion(
        self,
        name: str,
        passion: str,
        value: int | None,
        *,
        why: str = "",
        **options: Unpack[Options],
    ) -> Result:
        """Gain a passion at a value, or with None lose it."""
        action = self._open.act(options)
        knight = living_knight(action.state, action.find(name, "knight"))
        if value is None:
            return action.play(
                LosePassion(knight.id, find(passion, knight.passions, "passion"), why.strip())
            )
        _, usual = find_or_name_statistic(knight, f"passion:{passion}")
        return action.play(GainPassion(knight.id, usual, value, why.strip()))

    def gear(
        self, name: str, item: str, *, lose: bool = False, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Gain gear, or lose it, with no money passing."""
        action = self._open.act(options)
        knight, item = living_knight(action.state, action.find(name, "knight")), tidy_name(item)
        if lose:
            return action.play(
                LoseGear(knight.id, find(item, dict.fromkeys(knight.gear), "gear"), why.strip())
            )
        return action.play(GainGear(knight.id, item, why.strip()))


def _number_or_dice(given: int | str) -> int | str:
    return given if "d" in str(given).lower() else whole_number(str(given), 0, MOST_POINTS)
