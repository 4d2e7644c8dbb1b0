import re

from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Trade, Verbs
from rollbook.domain.freeform.characters import Buy, MoveCoin, Sell, SetCoin, SetStat
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

MOST_COIN = 10**12
PURSE_NAMES = ("coin", "coins", "purse")


def stat_value(typed: str) -> int | str:
    return int(typed) if re.fullmatch(r"[-+]?[0-9]{1,15}", typed) else " ".join(typed.split())


class FreeformVerbs(Verbs):
    def price(self, typed: str) -> int:
        return whole_number(re.sub(r"(?i)\s*coins?$|,(?=[0-9]{3}\b)", "", typed), 0, MOST_COIN)

    def trade(self, top: TableTop, who: SubjectId, trade: Trade) -> None:
        match trade.kind:
            case "buy":
                top.play(Buy(who, trade.item, trade.amount, trade.why))
            case "sell":
                top.play(Sell(who, trade.item, trade.amount, trade.why))
            case "earn":
                top.play(MoveCoin(who, trade.amount, trade.why))
            case "pay":
                top.play(MoveCoin(who, -trade.amount, trade.why))

    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        raise Refusal(
            f"Rollbook does not know how {top.state.name_of(who)}'s game makes a test. "
            "Roll its dice yourself: rollbook roll 2d6+1 --for NAME --why TEXT"
        )

    def correct(self, top: TableTop, who: SubjectId, stat: str, value: str, why: str) -> None:
        if plain(stat) in PURSE_NAMES:
            top.play(SetCoin(who, self.price(value), why))
        else:
            top.play(SetStat(who, tidy_name(stat), stat_value(value), why))


VERBS = FreeformVerbs()
