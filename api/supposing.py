"""How things might have gone, and might yet go. The work loads only when it is asked for."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Self, Unpack

from rollbook.api.decisions import Choices, Faces, Options
from rollbook.api.moment import When
from rollbook.api.open_campaign import Part
from rollbook.domain.refusal import Refusal

if TYPE_CHECKING:
    from rollbook.api.rewriting.amending import Amended
    from rollbook.api.rewriting.whatif import WhatIf
    from rollbook.projections.forecast import Report

NO_REASON = "no reason given"


class Supposing(Part):
    def reroll(
        self, which: str = "", *, why: str = NO_REASON, **options: Unpack[Options]
    ) -> "Amended":
        """Roll one of the last action's rolls again, and work out afresh what followed.

        `which` has words from the roll, or its place among those that they fit. By default, the
        last.
        """
        from rollbook.api.rewriting.amending import amend
        from rollbook.api.rewriting.rolls import rerolled

        why = _reason(why)
        return amend(self._open, options, which, lambda roll, hand: rerolled(roll, why, hand))

    def override(
        self, total: int | str, which: str = "", *, why: str = NO_REASON, **options: Unpack[Options]
    ) -> "Amended":
        """Set the result of one of the last action's rolls, and work out afresh what followed."""
        from rollbook.api.rewriting.amending import amend, overridden

        why = _reason(why)
        return amend(self._open, options, which, lambda roll, _: overridden(roll, total, why))

    def whatif(
        self,
        name: str,
        *,
        at: When = None,
        choose: Choices | None = None,
        dice: Faces = (),
        roll: str | None = None,
        skip: Iterable[int | str] | int | str = (),
        do: Callable[[Self], object] = lambda draft: None,
        reseed: str | None = None,
    ) -> "WhatIf":
        """Make a branch in which something differs from `at` on, and play what followed again.

        `dice` go to the first roll, or the first that the words of `roll` fit. `skip` leaves
        entries out. `do` is given the new history as a campaign, to play more actions on first.
        """
        from rollbook.api.rewriting.whatif import whatif

        return whatif(
            self._open, name, at, choose, dice, roll, skip, lambda it: do(type(self)(it)), reseed
        )

    def forecast(
        self,
        name: str,
        periods: int | None = None,
        *,
        against: str | None = None,
        move: str | None = None,
        phase: str | None = None,
        runs: int = 1000,
        choose: Choices | None = None,
        cores: int | None = None,
        at: When = None,
    ) -> "Report":
        """Play many futures of so many years, days or searches. Records nothing.

        With `against`, they are of a fight with that foe. With `move` or `phase`, they are of
        a rules file's. With `choose`, compares that policy with the default on the same luck.
        """
        from rollbook.api.forecasting import Matter, forecast

        matter = Matter(against, move, phase)
        return forecast(self._open.moment(at), name, periods, runs, choose, cores, matter)


def _reason(why: str) -> str:
    if not why.strip():
        raise Refusal("The reason is empty. Give one, or leave it out.")
    return why.strip()
