import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollbook.commands.frostgrave import finding
from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Difficulty, Trade, Verbs
from rollbook.domain.frostgrave import corrections, vault
from rollbook.domain.frostgrave.battle_events import LoyaltyTested
from rollbook.domain.frostgrave.loyalty import RollLoyalty
from rollbook.domain.frostgrave.magic import EASIEST_CASTING, HARDEST_CASTING, NoteSpell
from rollbook.domain.frostgrave.roster import led_by
from rollbook.domain.frostgrave.state import Item, ItemKind
from rollbook.domain.names import best_matches, find, plain
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import SubjectId

if TYPE_CHECKING:
    from rollbook.domain.forecast import Outlook

_NAMED_KINDS: Sequence[ItemKind] = ("scroll", "grimoire", "potion")
_SPELLINGS = {"purse": "Gold", "gc": "Gold", "armor": "Armour", "experience": "XP"}


def casting_number(typed: str) -> int:
    return whole_number(typed, EASIEST_CASTING, HARDEST_CASTING)


def roll_loyalty(top: TableTop, request: RollLoyalty) -> None:
    passed = next(it.passed for it in top.play(request).events if isinstance(it, LoyaltyTested))
    top.result.update(passed=passed, outcome="success" if passed else "failure")


def _item_bought(name: str) -> Item:
    for kind in _NAMED_KINDS:
        if plain(name) == kind:
            return Item(kind)
        if name.lower().startswith(f"{kind} of "):
            return vault.item_called(kind, name)
    return Item("gear", name)


class FrostgraveVerbs(Verbs):
    def price(self, typed: str) -> int:
        bare = re.sub(r"(?i)\s*(gc|gp|gold)$|,(?=[0-9]{3}(?![0-9]))", "", typed)
        return whole_number(bare, 0, vault.MOST_GOLD)

    def trade(self, top: TableTop, who: SubjectId, trade: Trade) -> None:
        """Whoever is named, there is one purse, and the wizard holds it."""
        wizard = led_by(top.state, who).leader
        match trade.kind:
            case "buy":
                top.play(vault.Buy(wizard, _item_bought(trade.item), trade.amount, trade.why))
            case "sell":
                top.play(vault.Sell(wizard, finding.item(top, trade.item), trade.amount, trade.why))
            case "earn":
                top.play(vault.MoveGold(wizard, trade.amount, trade.why))
            case "pay":
                top.play(vault.MoveGold(wizard, -trade.amount, trade.why))

    def test(
        self, top: TableTop, who: SubjectId, stat: str, modifier: int, difficulty: Difficulty
    ) -> None:
        if not best_matches(stat, ["loyalty"]) or difficulty != "normal":
            raise Refusal(
                "In Frostgrave only loyalty is tested, with --modifier at most. "
                "See also: rollbook game attack, and rollbook warband cast"
            )
        roll_loyalty(top, RollLoyalty(who, modifier))

    def correct(self, top: TableTop, who: SubjectId, stat: str, value: str, why: str) -> None:
        game = led_by(top.state, who)
        stats = game.figures[who].stats
        own = ("Gold", "XP", "Trap Number", *game.warband.spells) if who == game.leader else ()
        known = dict.fromkeys((*stats, "Loyalty", *own))
        match name := find(_SPELLINGS.get(plain(stat), stat), known, "statistic"):
            case "Loyalty":
                top.play(corrections.SetLoyalty(who, whole_number(value, -999, 999), why))
            case "Gold":
                top.play(corrections.SetGold(who, self.price(value), why))
            case "XP":
                top.play(corrections.SetExperience(who, whole_number(value, 0, 10**9), why))
            case "Trap Number":
                top.play(corrections.SetTrapNumber(who, whole_number(value, -99, 99), why))
            case _ if name in stats:
                top.play(corrections.SetStat(who, whole_number(value, -99, 99), why, name))
            case _:
                top.play(NoteSpell(who, name, casting_number(value), why))

    def outlook(self) -> "Outlook":
        from rollbook.domain.frostgrave.outlook import OUTLOOK

        return OUTLOOK


VERBS = FrostgraveVerbs()
