"""What a character of any game can do. The game's kit says which request each verb means."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Unpack

from rollbook.api import games
from rollbook.api.action import Action
from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.hints import Try
from rollbook.domain.names import tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId
from rollbook.projections.view import RollOutcome

if TYPE_CHECKING:
    from rollbook.domain.kit.currency import Currency
    from rollbook.domain.kit.kit import Difficulty, Kit

Sum = int | str
"""A number of the game's smallest coin, or words such as "£2 10s"."""


class Tested(Result, frozen=True):
    @property
    def details(self) -> RollOutcome:
        """The outcome, and whatever more the game says of it."""
        if not self.entries:
            raise Refusal(f"That waits on a question: {self.questions[0]}")
        return games.VIEWS.of_entry(self.entries[-1]).outcome(self.entries[-1])

    @property
    def outcome(self) -> str:
        """Critical, success, failure or fumble."""
        return self.details.outcome


def sum_in(currency: "Currency", given: Sum) -> int:
    return currency.read(given) if isinstance(given, str) else currency.checked(given)


class Characters(Part):
    def test(
        self,
        name: str,
        stat: str,
        *,
        modifier: int = 0,
        difficulty: "Difficulty" = "normal",
        **options: Unpack[Options],
    ) -> Tested:
        """Roll against a statistic."""
        action, who, kit = self._act_for(name, options)
        return action.play(kit.test(action.state, who, stat, modifier, difficulty), Tested)

    def check(self, name: str, stats: str | Sequence[str], **options: Unpack[Options]) -> Result:
        """Mark statistics for experience."""
        action, who, kit = self._act_for(name, options)
        named = [stats] if isinstance(stats, str) else stats
        return action.play(kit.check(action.state, who, named))

    def set(
        self, name: str, stat: str, value: int | str, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Correct a value on a sheet, or add one. A sign, as in "+1", means a change."""
        from rollbook.domain.kit.fields import correction

        action, who, kit = self._act_for(name, options)
        return action.play(
            correction(kit, action.state, who, stat, str(value).strip(), why.strip())
        )

    def count(
        self, name: str, stat: str, by: int = 1, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Move a value up or down."""
        action, who, kit = self._act_for(name, options)
        return action.play(kit.counting(action.state, who, stat, by, why.strip()))

    def buy(
        self,
        name: str,
        item: str,
        price: Sum,
        *,
        why: str = "",
        allow: bool = False,
        **options: Unpack[Options],
    ) -> Result:
        """Buy something, if the purse covers it. `allow` goes outside Road West's Storehouse."""
        action, who, kit = self._act_for(name, options)
        cost = sum_in(kit.currency, price)
        return action.play(kit.purchase(action.state, who, tidy_name(item), cost, why, allow))

    def sell(
        self, name: str, item: str, price: Sum, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Sell something that the character has."""
        action, who, kit = self._act_for(name, options)
        fetched, item = sum_in(kit.currency, price), tidy_name(item)
        kit.purse.holder(action.state, who)  # The hint below is no use to the dead.
        try:
            sale = kit.sale(action.state, who, item, fetched, why)
        except Refusal as refusal:
            raise Refusal(str(refusal), Try.EARNING) from None
        return action.play(sale)

    def earn(
        self, name: str, source: str, amount: Sum, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Add money to a purse. The source is a cause, or a character who pays it."""
        return self._deal(name, "from", source, amount, why, options)

    def pay(
        self, name: str, to: str, amount: Sum, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Pay money out of a purse, to a cause or to a character."""
        return self._deal(name, "to", to, amount, why, options)

    def currency(self, name: str) -> "Currency":
        """What reads and writes this character's sums."""
        now = self._open.moment()
        return games.kit_of(now.state, now.find(name)).currency

    def _deal(
        self,
        name: str,
        way: Literal["to", "from"],
        words: str,
        amount: Sum,
        why: str,
        options: Options,
    ) -> Result:
        action, who, kit = self._act_for(name, options)
        amount = sum_in(kit.currency, amount)
        return action.play(kit.dealing(action.state, who, way, words, amount, why))

    def _act_for(self, name: str, options: Options) -> tuple[Action, SubjectId, "Kit"]:
        action = self._open.act(options)
        who = action.find(name)
        return action, who, games.kit_of(action.state, who)
