"""Applies the effects that games share, to a character of any game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.events import Cause, DiceRolled, EffectLeftOut, Obstacle, tag_of
from rollbook.domain.kit import effects
from rollbook.domain.kit.amounts import Roller, amount_of, sum_of, unrolled
from rollbook.domain.kit.fields import Number
from rollbook.domain.kit.kit import Kit
from rollbook.domain.names import plain
from rollbook.domain.play import Play
from rollbook.domain.questions import OneOf
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId
from rollbook.domain.tables.chain import follow
from rollbook.domain.tables.table import Effect, RollDice, RollOn

CHOICE = "choice"
"""The topic of every question that an effect asks."""
MOST_INNER_ROLLS = 50
"""On the tables that tests and choices lead to, in one step."""
_INNER = "effect table: "


def apply(
    play: Play, kit: Kit | None, who: SubjectId, effects: Iterable[Effect], cause: Cause
) -> None:
    """Each effect is applied or recorded as left out. With no kit, there is nobody to befall."""
    for written in effects:
        for effect in written.twins() or (written,):
            first = len(play.events)
            try:
                if not (effect.is_shared or effect.only_rolls):
                    raise _LeftOut("game's own")
                if kit is None or play.state.cast[who].gone:
                    raise _LeftOut("gone" if kit else "nobody")
                _Interpreter(play, kit, who, cause).apply(effect)
            except _LeftOut as left:
                tag, about = tag_of(effect), effect.about()
                play.record(EffectLeftOut(who, tag, about, left.obstacle, left.detail))
            # A game's requests know nothing of the row, so their events learn their cause here.
            play.events[first:] = [
                replace(it, cause=cause) if it.cause is None else it for it in play.events[first:]
            ]


class _LeftOut(Exception):
    """An effect, or the rest of one, cannot be applied."""

    def __init__(self, obstacle: Obstacle, detail: str = "") -> None:
        self.obstacle = obstacle
        self.detail = detail


@contextmanager
def _or_left_out(obstacle: Obstacle) -> Iterator[None]:
    """Never around a roll or a question: a wrong die or answer must refuse the whole step."""
    try:
        yield
    except Refusal:
        raise _LeftOut(obstacle) from None


class _Interpreter(Struct, frozen=True):
    play: Play
    kit: Kit
    who: SubjectId
    cause: Cause

    def apply(self, effect: Effect) -> None:
        match effect:
            case effects.Change():
                self._change(effect)
            case effects.Set():
                self._set(effect)
            case effects.Money():
                self._money(effect)
            case effects.Gain(item):
                self.play.record(
                    self.kit.purse.gear_gained(self._holder(), self.kit.item(item), "")
                )
            case effects.Lose(item):
                self._lose(item)
            case effects.MakeTest():
                self._test(effect)
            case effects.Choose():
                self._choose(effect)
            case RollOn():
                self._roll_on(effect)
            case RollDice(dice):
                self._roller("number")(dice)

    def _change(self, effect: effects.Change) -> None:
        with _or_left_out("no such value"):
            number = self.kit.changeable(self.play.state, self.who, effect.stat)
        if number.value is None:
            raise _LeftOut("no such value")
        wanted = number.value + amount_of(effect.by, self._roller(number.name))
        # A value that a rule has already taken past a bound is not pulled back.
        held = min(max(wanted, min(number.lowest, number.value)), max(number.highest, number.value))
        if held != number.value or held == wanted:
            with _or_left_out("against the rules"):
                self.kit.change(self.play, self.who, number.name, held - number.value)
        _must_reach(number, held, wanted)

    def _set(self, effect: effects.Set) -> None:
        with _or_left_out("no such value"):
            number = self.kit.field(self.play.state, self.who, effect.stat).as_number()
        wanted = amount_of(effect.to, self._roller(number.name))
        held = min(max(wanted, number.lowest), number.highest)
        with _or_left_out("against the rules"):
            number.request(held, "").perform(self.play)
        _must_reach(number, held, wanted)

    def _money(self, effect: effects.Money) -> None:
        purse, holder, currency = self.kit.purse, self._holder(), self.kit.currency
        with _or_left_out("other money"):
            sum_of(effect.amount, currency, unrolled)
        amount = sum_of(effect.amount, currency, self._roller("money"))
        balance = purse.balance(self.play.state, holder)
        if amount > 0:
            room = max(0, currency.most - balance)
            self.play.record(purse.gained(holder, min(amount, room), ""))
            if amount > room:
                raise _LeftOut("bound", currency.write(currency.most))
        else:
            paid = min(-amount, balance)
            self.play.record(purse.taken(holder, paid, -amount - paid))

    def _lose(self, name: str) -> None:
        purse, holder = self.kit.purse, self._holder()
        gear = purse.gear(self.play.state, holder)
        item = next((it for it in gear if plain(str(it)) == plain(name)), None)
        if item is None:
            raise _LeftOut("not held")
        self.play.record(purse.gear_lost(holder, item, ""))

    def _test(self, effect: effects.MakeTest) -> None:
        play = self.play
        with _or_left_out("no such test"):
            request = self.kit.test(play.state, self.who, effect.stat, effect.modifier, "normal")
        first = len(play.events)
        request.perform(play)
        told = play.events[first:]
        roll = next(it for it in told if isinstance(it, DiceRolled))
        outcome = effect.success if self.kit.passed(told) else effect.failure
        apply(play, self.kit, self.who, outcome, roll.key)

    def _choose(self, effect: effects.Choose) -> None:
        options = {it.name: it.effects for it in effect.options}
        key, names = f"{CHOICE}:{effect.key}", [*options]
        chosen = self.play.choose(OneOf(self.who, key, effect.prompt, names, names[0]))
        apply(self.play, self.kit, self.who, options[chosen], self.cause)

    def _roll_on(self, step: RollOn) -> None:
        for _ in range(step.times):
            rolls = (it for it in self.play.events if isinstance(it, DiceRolled))
            if sum(it.purpose.startswith(_INNER) for it in rolls) >= MOST_INNER_ROLLS:
                raise Refusal(
                    f"Tests and choices can lead to {MOST_INNER_ROLLS} rolls in one step, and "
                    f'"{step.table}" would be one more.'
                )
            chain = follow(self.play, step.table, self.who, prefix=_INNER, again=step.again_from)
            for visit in chain.walk():
                apply(self.play, self.kit, self.who, visit.row.games_own(), visit.roll.key)

    def _holder(self) -> SubjectId:
        with _or_left_out("no purse"):
            return self.kit.purse.holder(self.play.state, self.who)

    def _roller(self, what: str) -> Roller:
        return lambda dice: self.play.roll(dice, self.who, f"effect: {what}").total


def _must_reach(number: Number, held: int, wanted: int) -> None:
    if held != wanted:
        raise _LeftOut("bound", number.write(held))
