from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from rollbook.domain.events import DiceRolled, Event
from rollbook.domain.freeform import events
from rollbook.domain.freeform.coin import COIN
from rollbook.domain.freeform.state import Coins, Freeform
from rollbook.domain.names import listed
from rollbook.domain.state import State, SubjectId
from rollbook.projections.view import Fact, Names, Part, Sheet, View, because

if TYPE_CHECKING:
    from rollbook.projections.story.lore import Lore


class CharacterSheet(Struct, frozen=True):
    name: str
    stats: Mapping[str, int | str]
    coin: Coins
    gear: Sequence[str]


class FreeformView(View):
    def roll_label(self, roll: DiceRolled, names: Names) -> str:
        return f"oracle {roll.target}% (house)"

    def phrase(self, event: Event, names: Names) -> str | None:
        match event:
            case events.CharacterAdded():
                return "joins the story"
            case events.StatSet(stat=stat, value=value, why=why):
                return because(f"{stat} is now {value}", why)
            case events.CounterMoved(counter=counter, by=by, value=value, why=why):
                return because(f"{counter} {by:+}, now {value}", why)
            case events.CoinMoved(amount=amount, why=why):
                return because(
                    f"{'pays' if amount < 0 else 'gains'} {self.money(abs(amount))}", why
                )
            case events.GoodsPurchased(amount=0, item=item) if event.cause is not None:
                return f"gains {item}"
            case events.GoodsSold(amount=0, item=item) if event.cause is not None:
                return f"loses {item}"
            case events.GoodsPurchased(amount=amount, item=item, why=why):
                return because(f"buys {item} for {self.money(-amount)}", why)
            case events.GoodsSold(amount=amount, item=item, why=why):
                return because(f"sells {item} for {self.money(amount)}", why)
            case events.OracleAnswered(question=question):
                return f"{question} {_answer(event)}".strip()
        return None

    def lore(self) -> "Lore":
        from rollbook.projections.freeform.lore import FreeformLore

        return FreeformLore()

    def facts(self, state: State, subject: SubjectId) -> Mapping[str, Fact]:
        character = state.of(Freeform).characters[subject]
        return {**character.stats, "Purse": character.coin, "Gear": ", ".join(character.gear)}

    def sheet(self, state: State, subject: SubjectId) -> Sheet:
        character = state.of(Freeform).characters[subject]
        parts = [
            Part("Statistics", [f"{stat} {value}" for stat, value in character.stats.items()]),
            Part("Purse", [self.money(character.coin)]),
            Part("Gear", character.gear),
        ]
        return Sheet(state.name_of(subject), parts)

    def sheet_data(self, state: State, subject: SubjectId) -> CharacterSheet:
        it = state.of(Freeform).characters[subject]
        return CharacterSheet(state.name_of(subject), dict(it.stats), it.coin, tuple(it.gear))

    def sheet_document(self, state: State, subject: SubjectId) -> Mapping[str, object]:
        it = state.of(Freeform).characters[subject]
        return {"name": state.name_of(subject), "coin": it.coin, "gear": it.gear, "stats": it.stats}

    def overview_json(self, state: State) -> Mapping[str, object]:
        return {"characters": [self.sheet_data(state, it) for it in state.of(Freeform).characters]}

    def status(self, state: State) -> Sequence[str]:
        names = [state.name_of(it) for it in state.of(Freeform).characters]
        return [f"Characters: {listed(names)}."] if names else []

    def money(self, amount: int) -> str:
        return COIN.write(amount)


def _answer(event: events.OracleAnswered) -> str:
    word = "Yes" if event.yes else "No"
    return f"{word}, and more so." if event.emphatic else f"{word}."


VIEW = FreeformView()
