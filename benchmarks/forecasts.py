"""A forecast's rolls a second, with every rule applied, against the d20 package's bare die."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest import mock

import d20
from msgspec import json

from benchmarks.campaigns import type_in
from benchmarks.measuring import Row, at_least, best_seconds
from rollbook.commands.forecasting import Errand, in_parts
from rollbook.commands.games import RULES
from rollbook.domain.play import Play, Policy
from rollbook.journal.campaign import Campaign

RUNS = 1000
YEARS = 10
KNIGHTS = {
    "a vassal with a household": [
        "manor add Rodric",
        "marry Rodric Gwen",
        "kin add Rodric Tam son --age 3",
        "horse add Rodric Thunder",
        "squire add Rodric Wat",
    ],
    "a knight on solos": ["absent Rodric"],
}


def measure(scratch: Path) -> Iterator[Row]:
    for number, (knight, lines) in enumerate(KNIGHTS.items()):
        path = scratch / f"forecast-{number}.rollbook"
        for line in (f"init {path}", "knight add Rodric --age 35", *lines):
            assert type_in(path, line) == 0, line
        with closing(Campaign.open(path, RULES)) as campaign:
            state = campaign.state_at(campaign.refs.branch_named(None).head)
        yield from _compare(
            knight,
            Errand(
                json.encode(state),
                {},
                "pendragon",
                next(iter(state.cast)),
                YEARS,
                (Policy(auto=True),),
            ),
        )


def _compare(knight: str, errand: Errand) -> Iterator[Row]:
    with mock.patch.object(Play, "roll", autospec=True, side_effect=Play.roll) as counting:
        errand.play(range(RUNS))
        rolls = counting.call_count
        counting.reset_mock()

    def roll_bare_dice() -> None:
        for _ in range(rolls):
            d20.roll("1d20")

    bare, one, two = best_seconds(
        roll_bare_dice, lambda: [*in_parts(errand, RUNS, 1)], lambda: [*in_parts(errand, RUNS, 2)]
    )
    yield at_least(f"`forecast`, {knight}, one core", bare / one, 1, "`d20.roll`")
    yield at_least(f"`forecast`, {knight}, two cores", one / two, 1.7, "one core")
