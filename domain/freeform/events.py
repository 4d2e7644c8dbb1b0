from rollbook.domain.events import Event, MoneyMoved
from rollbook.domain.freeform.state import Character, Coins, Freeform
from rollbook.domain.state import Member, State


def _character(state: State, event: Event) -> Character:
    return state.of(Freeform).characters[event.subject]


def _move_coin(state: State, event: MoneyMoved) -> None:
    character = _character(state, event)
    character.coin = Coins(character.coin + event.amount)


class CharacterAdded(Event, frozen=True, tag="freeform.CharacterAdded"):
    name: str
    stats: dict[str, int | str]
    gear: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        state.cast[self.subject] = Member(self.name, "freeform")
        state.of(Freeform).characters[self.subject] = Character(dict(self.stats), list(self.gear))


class StatSet(Event, frozen=True, tag="freeform.StatSet"):
    stat: str
    value: int | str
    why: str = ""

    def apply(self, state: State) -> None:
        _character(state, self).stats[self.stat] = self.value


class CounterMoved(Event, frozen=True, tag="freeform.CounterMoved"):
    counter: str
    by: int
    value: int
    why: str = ""

    def apply(self, state: State) -> None:
        _character(state, self).stats[self.counter] = self.value


class CoinMoved(MoneyMoved, frozen=True, tag="freeform.CoinMoved"):
    why: str = ""

    def apply(self, state: State) -> None:
        _move_coin(state, self)


class GoodsPurchased(MoneyMoved, frozen=True, tag="freeform.GoodsPurchased"):
    item: str
    why: str = ""

    def apply(self, state: State) -> None:
        _move_coin(state, self)
        _character(state, self).gear.append(self.item)


class GoodsSold(MoneyMoved, frozen=True, tag="freeform.GoodsSold"):
    item: str
    why: str = ""

    def apply(self, state: State) -> None:
        _move_coin(state, self)
        _character(state, self).gear.remove(self.item)


class OracleAnswered(Event, frozen=True, tag="freeform.OracleAnswered"):
    question: str
    yes: bool
    emphatic: bool
