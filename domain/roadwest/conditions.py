"""House rules: what the numbers in a condition do."""

import re

from msgspec.structs import replace

from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest import fight_events as events
from rollbook.domain.roadwest import party
from rollbook.domain.roadwest.bestiary import HIGHEST
from rollbook.domain.roadwest.blows import hurt
from rollbook.domain.roadwest.state import Affliction, Fight
from rollbook.domain.state import SubjectId

_NUMBER = re.compile(
    r"(?:\bfor )?(?<![\w.])([-+−]?)([0-9]{1,9})%?"
    r"(?: ?(hp|damage|rounds?|turns?)(?:(?: a | per |/)(?:round|turn))?)?(?![\w.])",
    re.I,
)
_HARMFUL = re.compile("bleed|burn|fire|poison|acid", re.I)


def read_condition(typed: str) -> tuple[str, Affliction | None]:
    """`dazed -20`, `bleeding 2 HP`, `blessed +10 3 rounds`.

    A bare number is harm for what bleeds, burns or poisons, and otherwise rounds.
    """
    numbers: dict[str, int] = {}
    for sign, digits, unit in _NUMBER.findall(typed):
        is_bare_harm = not (unit or sign) and _HARMFUL.search(typed) and "harm" not in numbers
        is_harm = unit.lower() in ("hp", "damage") or is_bare_harm
        kind = "harm" if is_harm else "modifier" if sign and not unit else "rounds"
        if kind in numbers or int(digits) > HIGHEST or (is_harm and sign == "+"):
            raise _unclear(typed)
        numbers[kind] = -int(digits) if kind == "modifier" and sign != "+" else int(digits)
    name = " ".join(_NUMBER.sub(" ", typed).replace("(", " ").replace(")", " ").split())
    if not (name := name.strip(" ,:;")) or re.search(r"\b[0-9]*d[0-9]", name):
        raise _unclear(typed)
    return (name, Affliction(**numbers)) if any(numbers.values()) else (typed, None)


def _unclear(typed: str) -> Refusal:
    return Refusal(
        f'"{typed}" is not a condition that can take effect. Give a name, and at most one each '
        f'of a modifier, harm and rounds, up to {HIGHEST}: "poisoned -10 2 HP 3 rounds".'
    )


def afflict(play: Play, who: SubjectId, condition: str, it: Affliction | None) -> None:
    """Its rounds are counted in its bearer's own turns, from the next to end."""
    fight = party.fight_of(play.state)
    if it and it.rounds:
        has_acted = bool(fight.turn) and fight.order.index(who) < fight.order.index(
            fight.turn or who
        )
        it = replace(it, last_round=fight.round + has_acted + it.rounds - 1)
    play.record(events.ConditionGained(who, condition, it))


def wear_on(play: Play, who: SubjectId) -> None:
    """As the bearer's turn ends."""
    fight = party.fight_of(play.state)
    for condition, it in [*fight.afflictions.get(who, {}).items()]:
        is_up = not fight.foes[who].down if who in fight.foes else who in party.able(play.state)
        if it.harm and is_up:
            play.record(events.ConditionFelt(who, condition))
            hurt(play, who, it.harm)
        if it.rounds and fight.round >= it.last_round:
            play.record(events.ConditionEnded(who, condition))


def unwelcome(fight: Fight, who: SubjectId) -> tuple[str, ...]:
    """A monster does not shake off what only helps it."""
    boons = [n for n, it in fight.afflictions.get(who, {}).items() if it.modifier > 0 >= it.harm]
    return tuple(it for it in fight.conditions.get(who, ()) if it not in boons)
