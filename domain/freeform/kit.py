from functools import partial

from rollbook.domain.freeform import characters
from rollbook.domain.freeform.characters import PURSE, SetStat, as_on_sheet, character_in
from rollbook.domain.freeform.coin import COIN, PURSE_NAMES
from rollbook.domain.hints import Try
from rollbook.domain.kit.fields import LARGEST, Field, Number, Text, money
from rollbook.domain.kit.kit import Difficulty, Kit
from rollbook.domain.kit.trade import gear_meant
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import State, SubjectId


class FreeformKit(Kit):
    purse = PURSE

    def test(
        self, state: State, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> Request:
        cause = f"Rollbook does not know how {state.name_of(who)}'s game makes a test."
        raise Refusal(cause, Try.ROLLING_BY_HAND)

    def counting(self, state: State, who: SubjectId, typed: str, by: int, why: str) -> Request:
        if plain(typed) in PURSE_NAMES:
            raise Refusal("Coin is not a counter.", Try.MOVING_MONEY)
        return characters.Count(who, tidy_name(typed), by, why)

    def field(self, state: State, who: SubjectId, typed: str) -> Field:
        """Any number may be a modifier, since the game's rules are not known."""
        character = character_in(state, who)
        if plain(typed) in PURSE_NAMES:
            return money("coin", character.coin, COIN, partial(characters.SetCoin, who))
        name = as_on_sheet(character, tidy_name(typed))
        held, request = character.stats.get(name), partial(SetStat, who, name)
        value = held if isinstance(held, int) else None
        number = Number(name, value, -LARGEST, LARGEST, request, is_modifier=True)
        return Text(name, lambda it, why: request(" ".join(it.split()), why), number.as_number)

    def adjustment(self, who: SubjectId, name: str, by: int, why: str) -> Request:
        if plain(name) in PURSE_NAMES:
            return characters.MoveCoin(who, by, why or characters.CORRECTION)
        return characters.Count(who, name, by, why)

    def purchase(
        self, state: State, who: SubjectId, item: str, price: int, why: str, allow: bool = False
    ) -> Request:
        return characters.Buy(who, item, price, why)

    def sale(self, state: State, who: SubjectId, item: str, price: int, why: str) -> Request:
        return characters.Sell(who, gear_meant(PURSE, state, who, item), price, why, exact=True)

    def earning(self, holder: SubjectId, amount: int, why: str) -> Request:
        return characters.MoveCoin(holder, amount, why)

    def payment(self, holder: SubjectId, amount: int, why: str) -> Request:
        return characters.MoveCoin(holder, -amount, why)

    def transfer(self, payer: SubjectId, payee: SubjectId, amount: int, why: str) -> Request:
        return characters.Transfer(payer, payee, amount, why)


KIT = FreeformKit()
