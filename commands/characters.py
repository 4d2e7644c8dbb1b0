"""Commands for a character of any game. Each hands over to that game's verbs or kit."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from rollbook.commands.declare import PLAYING, Who, Why, command
from rollbook.commands.games import RULES, verbs_of
from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Verbs
from rollbook.domain.names import tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

if TYPE_CHECKING:
    from rollbook.domain.kit.kit import Kit

Stat = Annotated[str, Argument(metavar="STAT", help="A statistic, or any unambiguous part of it.")]
Goods = Annotated[list[str], Argument(metavar="ITEM PRICE", help='Such as: Charger "£2 10s".')]
Sum = Annotated[
    list[str], Argument(metavar="[WHAT] SUM", help='A cause or a character, as in: Bors "£2 10s".')
]


def character(top: TableTop, name: str) -> tuple[SubjectId, Verbs]:
    who = top.find(name)
    return who, verbs_of(top.state.cast[who].game)


def _with_kit(top: TableTop, name: str) -> tuple[SubjectId, "Kit"]:
    who, _ = character(top, name)
    return who, next(it for it in RULES.games if it.name == top.state.cast[who].game).kit()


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
    value: Annotated[str, Argument(metavar="VALUE", help="A value, or a change such as +1.")],
    why: Why = "",
) -> None:
    """Correct a value on a sheet, or add one."""
    from rollbook.domain.kit.fields import correction

    who, kit = _with_kit(top, name)
    top.play(correction(kit, top.state, who, stat, value.strip(), why.strip()))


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
    who, kit = _with_kit(top, name)
    top.play(kit.purchase(top.state, who, *_item_and_price(kit, "buy", words), why, allow))


@command(PLAYING, 'sell Rodric "Hunting bow" 15s')
def sell(top: TableTop, name: Who, words: Goods, why: Why = "") -> None:
    """Sell something that the character has."""
    who, kit = _with_kit(top, name)
    item, price = _item_and_price(kit, "sell", words)
    kit.purse.holder(top.state, who)  # The hint below is no use to the dead.
    try:
        sale = kit.sale(top.state, who, item, price, why)
    except Refusal as refusal:
        raise Refusal(f"{refusal} For anything else, use: rollbook earn") from None
    top.play(sale)


@command(PLAYING, "earn Rodric ransom £6")
def earn(top: TableTop, name: Who, words: Sum, why: Why = "") -> None:
    """Add money to a purse."""
    _deal(top, name, "from", words, why)


@command(PLAYING, "pay Rodric alms 60d")
def pay(top: TableTop, name: Who, words: Sum, why: Why = "") -> None:
    """Pay money out of a purse."""
    _deal(top, name, "to", words, why)


def _deal(top: TableTop, name: str, way: Literal["to", "from"], words: list[str], why: str) -> None:
    who, kit = _with_kit(top, name)
    top.play(kit.dealing(top.state, who, way, *_split_price(kit, words, fewest_words=0), why))


def _item_and_price(kit: "Kit", verb: str, words: list[str]) -> tuple[str, int]:
    if len(words) < 2:
        raise Refusal(f"Give the item and its price: rollbook {verb} NAME ITEM PRICE")
    item, price = _split_price(kit, words, fewest_words=1)
    return tidy_name(item), price


def _split_price(kit: "Kit", words: list[str], fewest_words: int) -> tuple[str, int]:
    """A price may come unquoted, as several words, after what it is for or before."""
    cuts = range(fewest_words, len(words))
    readings = [(words[:cut], words[cut:]) for cut in cuts]
    if not fewest_words:
        readings += [(words[cut:], words[:cut]) for cut in reversed(cuts) if cut]
    for what, price in readings:
        # A stray number or sign beside the price is a slip in the price, not a name for the sum.
        if not what or any(letter.isalpha() for letter in "".join(what)):
            with suppress(Refusal):
                return " ".join(what).strip(), kit.currency.read(" ".join(price))
    kit.currency.read(words[-1])
    raise Refusal(f'"{" ".join(words)}" does not read as words and then one price.')
