"""Manors. The harvest itself is the winter's economy step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Unpack

from msgspec import UNSET, UnsetType

from rollbook.api.characters import Sum, sum_in
from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.pendragon.years import one_or_more
from rollbook.api.result import Result
from rollbook.domain.names import tidy_name
from rollbook.domain.pendragon import estate
from rollbook.domain.pendragon.corrections import CorrectStat
from rollbook.domain.pendragon.hints import Perhaps
from rollbook.domain.pendragon.money import STERLING
from rollbook.domain.pendragon.state import (
    Investment,
    Pence,
    Project,
)
from rollbook.domain.pendragon.statistics import (
    CONCERN,
)
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request

Works = Mapping[str, Sum | tuple[Sum, Sum]]
"""By name, a yearly income, or an income and a yearly cost."""


class Manors(Part):
    def add_manor(
        self,
        knight: str,
        name: str = "a manor",
        *,
        harvest: Sum = estate.NORMAL_HARVEST,
        steward: int | None = estate.STEWARDSHIP,
        **options: Unpack[Options],
    ) -> Result:
        """Make a knight a vassal. `steward` is a Stewardship, or None for no steward."""
        action = self._open.act(options)
        who, pence = action.find(knight, "knight"), sum_in(STERLING, harvest)
        return action.play(estate.GrantManor(who, tidy_name(name), pence, steward))

    def set_manor(
        self,
        knight: str,
        *,
        harvest: Sum | None = None,
        steward: int | UnsetType | None = UNSET,
        concern: int | None = None,
        hate: int | None = None,
        tribute: Sum | None = None,
        conflict: str | None = None,
        pestilence: int | None = None,
        wasteland: int | None = None,
        events: int | None = None,
        invest: Works | None = None,
        build: Works | None = None,
        clear: Works | None = None,
        ruin: Sequence[str] = (),
        drop: Sequence[str] = (),
        **options: Unpack[Options],
    ) -> Result:
        """Enter a manor's terms, this year's troubles, and works that stand, are begun or end."""
        action = self._open.act(options)
        who = estate.vassal(action.state, action.find(knight, "knight"))[0].id
        terms = estate.SetTerms(who, _pence(harvest), steward, hate, _pence(tribute))
        troubles = estate.EnterTroubles(who, conflict, pestilence, wasteland, events)
        requests: list[Request] = [
            *[terms] * (terms != estate.SetTerms(who)),
            *([] if concern is None else [CorrectStat(who, "passions", CONCERN, concern)]),
            *[troubles] * (troubles != estate.EnterTroubles(who)),
            *(estate.AddWorks(who, name, Investment(*sums)) for name, sums in _each(invest)),
            *(
                estate.AddWorks(who, name, project=Project("improvement", *sums))
                for name, sums in _each(build)
            ),
            *(
                estate.AddWorks(who, name, project=Project("fields", *sums))
                for name, sums in _each(clear)
            ),
            *(estate.LoseWorks(who, name, ruined=True) for name in one_or_more(ruin)),
            *(estate.LoseWorks(who, name, ruined=False) for name in one_or_more(drop)),
        ]
        if not requests:
            raise Refusal("Say what to change.", Perhaps.READING_THE_MANORS_OPTIONS)
        for request in requests:
            action.do(request)
        return action.finish()


def _pence(given: Sum | None) -> int | None:
    return None if given is None else sum_in(STERLING, given)


def _each(works: Works | None) -> Iterable[tuple[str, tuple[Pence, Pence]]]:
    for name, sums in (works or {}).items():
        income, cost = sums if isinstance(sums, tuple) else (sums, 0)
        yield tidy_name(name), (Pence(sum_in(STERLING, income)), Pence(sum_in(STERLING, cost)))
