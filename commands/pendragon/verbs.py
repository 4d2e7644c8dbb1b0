from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Trade, Verbs
from rollbook.domain.names import find, plain
from rollbook.domain.pendragon.changes import living_knight, living_sheet
from rollbook.domain.pendragon.events.sheet import StatTested
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.session import MarkChecks, RollTest
from rollbook.domain.pendragon.state import Animal, Pendragon
from rollbook.domain.pendragon.statistics import find_statistic
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId
from rollbook.projections.pendragon.view import advice

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook

CLOTHING = {"clothes", "clothing", "garments", "finery"}


class PendragonVerbs(Verbs):
    def price(self, typed: str) -> int:
        return int(read_price(typed))

    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        if difficulty != "normal":
            raise Refusal(f"Pendragon has no {difficulty} rolls. Give a --modifier instead.")
        entry = top.play(
            RollTest(who, find_statistic(living_sheet(top.state, who), stat), modifier)
        )
        tested = next(event for event in entry.events if isinstance(event, StatTested))
        top.result.update(outcome=tested.outcome, stat=tested.stat)

    def check(self, top: TableTop, who: SubjectId, stats: list[str]) -> None:
        sheet = living_sheet(top.state, who)
        # Unquoted, "first aid" comes as two words that both find First Aid.
        top.play(MarkChecks(who, tuple(dict.fromkeys(find_statistic(sheet, it) for it in stats))))

    def trade(self, top: TableTop, who: SubjectId, trade: Trade) -> None:
        from rollbook.domain.pendragon.trade import Buy, Earn, Pay

        match trade.kind:
            case "buy":
                clothing = plain(trade.item).split()[-1] in CLOTHING
                top.play(Buy(who, trade.item, trade.amount, trade.why, clothing))
            case "sell":
                top.play(_sale(top, who, trade))
            case "earn":
                top.play(Earn(who, trade.amount, trade.why))
            case "pay":
                top.play(Pay(who, trade.amount, trade.why))

    def correct(self, top: TableTop, who: SubjectId, stat: str, value: str, why: str) -> None:
        from rollbook.commands.pendragon.corrections import correction

        top.play(correction(top.state, who, stat, value, why))

    def vet_preference(self, top: TableTop, who: SubjectId, key: str, answer: str) -> None:
        from rollbook.commands.pendragon.preferences import vet

        vet(top, who, key, answer)

    def resume(self, top: TableTop, waiting: Sequence[Request]) -> None:
        super().resume(top, waiting)
        top.commit()
        if not top.command.pending:
            top.say(advice(top.state))

    def outlook(self) -> "Outlook":
        from rollbook.domain.pendragon.outlook import OUTLOOK

        return OUTLOOK


def _sale(top: TableTop, who: SubjectId, trade: Trade) -> Request:
    from rollbook.domain.pendragon.trade import Sell, SellAnimal

    stable = {top.state.name_of(it): it for it in top.state.of(Pendragon).household(who, Animal)}
    gear = dict.fromkeys(living_knight(top.state, who).gear)
    try:
        item = find(trade.item, {**gear, **stable}, "gear or animal on the sheet")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For anything else, use: rollbook earn") from None
    if item in gear:
        return Sell(who, item, trade.amount, trade.why)
    return SellAnimal(who, stable[item], trade.amount, trade.why)


VERBS = PendragonVerbs()
