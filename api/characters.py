"""What a character of any game can do. The game's kit says which request each verb means."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, Unpack

from rollbook.api import games
from rollbook.api.action import Action, AnyResult
from rollbook.api.arguments import one_or_more
from rollbook.api.decisions import Options
from rollbook.api.result import Result
from rollbook.api.wounds import Wounds
from rollbook.domain.cast import find_group, is_everyone, must_hide_nobody
from rollbook.domain.events import tag_of
from rollbook.domain.hints import Try
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Prefer, Rename, Request, Reveal
from rollbook.domain.state import State, SubjectId
from rollbook.projections.view import RollOutcome

if TYPE_CHECKING:
    from rollbook.domain.kit.currency import Currency
    from rollbook.domain.kit.kit import Difficulty, Kit

Sum = int | str
"""A number of the game's smallest coin, or words such as "£2 10s"."""


class Tested(Result, frozen=True):
    @property
    def by_name(self) -> dict[str, RollOutcome]:
        """Each one's outcome, with whatever more the game says of it."""
        tests = (it for it in self.entries if it.procedure != tag_of(Prefer))
        name_of, views = self.now.state.name_of, games.VIEWS
        return {name_of(it.subject): views.of_entry(it).outcome(it) for it in tests}

    @property
    def outcome(self) -> str:
        """Critical, success, failure or fumble. For a group, the first one's."""
        if self.questions:
            raise Refusal(f"That waits on a question: {self.questions[0]}")
        return next(iter(self.by_name.values())).outcome


def sum_in(currency: "Currency", given: Sum) -> int:
    return currency.read(given) if isinstance(given, str) else currency.checked(given)


def for_each(
    action: Action,
    names: str,
    request: Callable[["Kit", SubjectId], Request],
    kind: type[AnyResult],
) -> AnyResult:
    """A step for each of a group. "All" are those of the game in which the step makes sense."""
    state = action.state

    def fits(who: SubjectId) -> bool:
        try:
            return bool(request(games.kit_of(state, who), who))
        except Refusal:
            return False

    left_out = []
    for who in (group := find_group(state, names, fits=fits)):
        try:
            step = request(games.kit_of(state, who), who)
        except Refusal as refusal:
            if len(group) == 1 or not is_everyone(names) or not any(map(fits, group)):
                raise
            left_out.append(f"{state.name_of(who)} is left out: {refusal}")
        else:
            action.attempt(step)
    return action.finish(kind, passed_over=left_out)


def must_be_awake_for(names: str, kit: "Kit", state: State, who: SubjectId) -> None:
    """A test for all passes over the senseless. One who is named may still roll."""
    if is_everyone(names) and kit.is_senseless(state, who):
        raise Refusal(f"{state.name_of(who)} is senseless.")


def _purses(action: Action, names: str) -> list[SubjectId]:
    """Each once, as a warband has only one."""
    state, group = action.state, action.find_group(names)
    if len({state.cast[it].game for it in group}) > 1:
        raise Refusal("They are in different games, with different money. Name those of one.")
    purse = games.kit_of(state, group[0]).purse
    return [*dict.fromkeys(purse.holder(state, it) for it in group)]


def _paid_by_an_npc(state: State, payer: SubjectId, name: str) -> SubjectId | None:
    """The character of that name, if in another game."""
    npc = state.cast[payer]
    if not npc.minor:
        return None
    others = (who for who, it in state.cast.items() if it.game != npc.game and not it.gone)
    return next((it for it in others if plain(state.name_of(it)) == plain(name)), None)


def _gift_between_games(
    state: State, giver: SubjectId, to: SubjectId, what: Sum, why: str
) -> Request:
    """An NPC has none of another game's money or gear, so only the character's purse moves."""
    if state.cast[giver].minor == state.cast[to].minor:
        raise Refusal(f"{state.name_of(to)} is in another game.")
    who, npc = (to, giver) if state.cast[giver].minor else (giver, to)
    kit, name = games.kit_of(state, who), state.name_of(npc)
    if isinstance(what, str) and not kit.currency.could_read(what):
        hint = Try.BUYING_FOR_NOTHING if who == to else Try.SELLING_FOR_NOTHING
        cause = f"{name}'s sheet is of another game, and holds no gear of this one."
        raise Refusal(cause, hint, name=state.name_of(who), item=what, other=name)
    way: Literal["to", "from"] = "from" if who == to else "to"
    return kit.dealing(state, who, way, name, sum_in(kit.currency, what), why)


class Characters(Wounds):
    def test(
        self,
        name: str,
        stat: str,
        *,
        modifier: int = 0,
        difficulty: "Difficulty" = "normal",
        why: str = "",
        secret: bool = False,
        **options: Unpack[Options],
    ) -> Tested:
        """Roll against a statistic. `name` is one name, several with commas between, or "all"."""
        action = self._open.act(options)

        def test(kit: "Kit", it: SubjectId) -> Request:
            must_be_awake_for(name, kit, action.state, it)
            return kit.test(action.state, it, stat, modifier, difficulty).under(why, secret)

        return for_each(action, name, test, Tested)

    def check(self, name: str, stats: str | Sequence[str], **options: Unpack[Options]) -> Result:
        """Mark statistics for experience, for one character or a group."""
        action, named = self._open.act(options), one_or_more(stats)
        return for_each(action, name, lambda kit, it: kit.check(action.state, it, named), Result)

    def rename(self, name: str, new: str, **options: Unpack[Options]) -> Result:
        """Give anyone another name, throughout the story. Their dice stay the same."""
        action = self._open.act(options)
        who = action.find(name)
        if not action.state.cast[who].minor:
            must_hide_nobody(action.state, new)
        return action.play(Rename(who, new))

    def reveal(self, name: str, **options: Unpack[Options]) -> Result:
        """Let a secret character, and all that concerns them, into logs and exports."""
        action = self._open.act(options)
        return action.play(Reveal(action.find(name)))

    def give(
        self, giver: str, taker: str, what: Sum, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Hand over a sum, a piece of gear or an animal."""
        action, who, kit = self._act_for(giver, options)
        to = action.find(taker)
        if action.state.cast[to].game != action.state.cast[who].game:
            return action.play(_gift_between_games(action.state, who, to, what, why))
        if isinstance(what, str) and not kit.currency.could_read(what):
            return action.play(kit.gift(action.state, who, to, tidy_name(what), why))
        payer, payee = (kit.purse.holder(action.state, it) for it in (who, to))
        return action.play(kit.transfer(payer, payee, sum_in(kit.currency, what), why))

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
        """Move a value up or down, for one character or each of a group."""
        action = self._open.act(options)

        def count(kit: "Kit", who: SubjectId) -> Request:
            return kit.counting(action.state, who, stat, by, why.strip())

        return for_each(action, name, count, Result)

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
        self,
        name: str,
        source: str,
        amount: Sum,
        *,
        why: str = "",
        share: bool = False,
        **options: Unpack[Options],
    ) -> Result:
        """Add money to a purse. The source is a cause, or a character who pays it.

        In a group each gets the sum or, with `share`, a share of it. Odd coins go to the first.
        """
        action = self._open.act(options)
        purses = _purses(action, name)
        kit = games.kit_of(action.state, purses[0])
        each, odd = divmod(sum_in(kit.currency, amount), len(purses) if share else 1)
        for place, who in enumerate(purses):
            action.attempt(
                kit.dealing(action.state, who, "from", source, each + (place < odd), why)
            )
        return action.finish()

    def pay(
        self, name: str, to: str, amount: Sum, *, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Pay money out of a purse, to a cause or to a character."""
        action, who, kit = self._act_for(name, options)
        if payee := _paid_by_an_npc(action.state, who, to):
            return action.play(_gift_between_games(action.state, who, payee, amount, why))
        amount = sum_in(kit.currency, amount)
        return action.play(kit.dealing(action.state, who, "to", to, amount, why))

    def currency(self, name: str, payee: str = "") -> "Currency":
        """What reads and writes this character's sums. An NPC pays in the payee's money."""
        state = self._open.moment().state
        who = find_group(state, name)[0]
        return games.kit_of(state, _paid_by_an_npc(state, who, payee) or who).currency

    def _act_for(self, name: str, options: Options) -> tuple[Action, SubjectId, "Kit"]:
        action = self._open.act(options)
        who = action.find(name)
        return action, who, games.kit_of(action.state, who)
