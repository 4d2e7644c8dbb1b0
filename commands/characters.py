"""Commands for a character of any game. Each hands over to that game's verbs."""

from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.declare import PLAYING, Who, Why, command
from rollbook.commands.games import verbs_of
from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Trade, TradeKind, Verbs
from rollbook.domain.names import tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

Stat = Annotated[str, Argument(metavar="STAT", help="A statistic, or any unambiguous part of it.")]
Goods = Annotated[list[str], Argument(metavar="ITEM PRICE", help='Such as: Charger "£2 10s".')]
Sum = Annotated[list[str], Argument(metavar="[WHAT] SUM", help='Such as: ransom "£2 10s".')]


def character(top: TableTop, name: str) -> tuple[SubjectId, Verbs]:
    who = top.find(name)
    return who, verbs_of(top.state.cast[who].game)


@command(PLAYING, "test Rodric Sword --modifier -5")
def test(
    top: TableTop,
    name: Who,
    stat: Annotated[list[str], Argument(metavar="STAT", help="Any unambiguous part of it.")],
    modifier: Annotated[int, Option("--modifier", "-m", min=-999, max=999, help="Add to it.")] = 0,
    easy: Annotated[bool, Option("--easy", help="Road West: double the skill.")] = False,
    difficult: Annotated[bool, Option("--difficult", help="Road West: halve the skill.")] = False,
) -> None:
    """Roll against a statistic."""
    if easy and difficult:
        raise Refusal("A roll is --easy or --difficult, not both.")
    difficulty: Difficulty = "easy" if easy else "difficult" if difficult else "normal"
    who, verbs = character(top, name)
    verbs.test(top, who, " ".join(stat), modifier, difficulty)


@command(PLAYING, "check Rodric Sword Valorous")
def check(
    top: TableTop, name: Who, stats: Annotated[list[str], Argument(metavar="STAT...")]
) -> None:
    """Mark statistics for experience."""
    who, verbs = character(top, name)
    verbs.check(top, who, stats)


@command(PLAYING, 'set Rodric Sword 16 --why "Copied wrongly"')
def correct(
    top: TableTop,
    name: Who,
    stat: Stat,
    value: Annotated[str, Argument(metavar="VALUE")],
    why: Why = "",
) -> None:
    """Correct a value on a sheet, or add one."""
    who, verbs = character(top, name)
    verbs.correct(top, who, stat, value.strip(), why.strip())


@command(PLAYING, 'buy Rodric "Hunting bow" "£1 5s"')
def buy(
    top: TableTop,
    name: Who,
    words: Goods,
    why: Why = "",
    allow: Annotated[
        bool, Option("--allow", help="Road West: goods that the Storehouse does not sell.")
    ] = False,
) -> None:
    """Buy something, if the purse covers it."""
    _trade(top, name, "buy", words, why, allow)


@command(PLAYING, 'sell Rodric "Hunting bow" 15s')
def sell(top: TableTop, name: Who, words: Goods, why: Why = "") -> None:
    """Sell something that the character has."""
    _trade(top, name, "sell", words, why)


@command(PLAYING, "earn Rodric ransom £6")
def earn(top: TableTop, name: Who, words: Sum, why: Why = "") -> None:
    """Add money to a purse."""
    _trade(top, name, "earn", words, why)


@command(PLAYING, "pay Rodric alms 60d")
def pay(top: TableTop, name: Who, words: Sum, why: Why = "") -> None:
    """Pay money out of a purse."""
    _trade(top, name, "pay", words, why)


def _trade(
    top: TableTop, name: str, kind: TradeKind, words: list[str], why: str, allow: bool = False
) -> None:
    who, verbs = character(top, name)
    if kind in ("earn", "pay"):
        what, amount = _split_price(verbs, words, fewest_words=0)
        verbs.trade(top, who, Trade(kind, "", amount, "; ".join(filter(None, (what, why)))))
    elif len(words) < 2:
        raise Refusal(f"Give the item and its price: rollbook {kind} NAME ITEM PRICE")
    else:
        item, amount = _split_price(verbs, words, fewest_words=1)
        verbs.trade(top, who, Trade(kind, tidy_name(item), amount, why, allow))


def _split_price(verbs: Verbs, words: list[str], fewest_words: int) -> tuple[str, int]:
    """A price may come unquoted, as several words, after what it is for or before."""
    cuts = range(fewest_words, len(words))
    readings = [(words[:cut], words[cut:]) for cut in cuts]
    if not fewest_words:
        readings += [(words[cut:], words[:cut]) for cut in reversed(cuts) if cut]
    for what, price in readings:
        # A stray number or sign beside the price is a slip in the price, not a name for the sum.
        if not what or any(letter.isalpha() for letter in "".join(what)):
            with suppress(Refusal):
                return " ".join(what).strip(), verbs.price(" ".join(price).strip())
    verbs.price(words[-1].strip())
    raise Refusal(f'"{" ".join(words)}" does not read as words and then one price.')
