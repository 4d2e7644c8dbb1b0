"""The numbers of a fight. They are in two tables, so that a group can replace them."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook.domain.pendragon.lists import read_once
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.tables.reading import Reader, once_for_each
from rollbook.domain.tables.table import Effect, Table

NumberRule = Literal[
    "felled", "mounted", "standing", "outnumbered", "defending", "inspired", "impassioned",
    "disheartened", "passion-lost", "major-wound", "rearming", "broken",
]  # fmt: skip
DiceRule = Literal["critical", "fall"]
TABLES = ("fights", "fights-house")
DOUBLE = "double"
"""As a critical's dice: the fighter's own, again."""


class FightNumber(Effect, frozen=True, tag="fight-number"):
    rule: NumberRule
    value: Annotated[int, Meta(ge=-99, le=99)]


class FightDice(Effect, frozen=True, tag="fight-dice"):
    rule: DiceRule
    dice: str


READERS = dict.fromkeys(
    TABLES, Reader((FightNumber, FightDice), limit=once_for_each("rule"), shared=False)
)


@read_once
def _numbers(table: Table) -> dict[str, int]:
    return {it.rule: it.value for row in table.rows for it in row.each(FightNumber)}


@read_once
def _dice(table: Table) -> dict[str, str]:
    return {it.rule: it.dice for row in table.rows for it in row.each(FightDice)}


def number(play: Play, rule: NumberRule) -> int:
    for table in TABLES:
        if rule in (numbers := _numbers(play, table)):
            return numbers[rule]
    raise _missing(rule)


def dice(play: Play, rule: DiceRule) -> str:
    for table in TABLES:
        if rule in (found := _dice(play, table)):
            return found[rule]
    raise _missing(rule)


def _missing(rule: str) -> Refusal:
    return Refusal(f'Neither "fights" nor "fights-house" has a row for the rule "{rule}".')
