"""Commands for the wizard's spells, levels and loot."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Why
from rollbook.commands.frostgrave import finding
from rollbook.commands.frostgrave.verbs import casting_number
from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.gold import CROWNS
from rollbook.domain.frostgrave.magic import Cast, NoteSpell, SpendLevel
from rollbook.domain.frostgrave.vault import NameItem, Sell, UseItem
from rollbook.domain.frostgrave.warband_events import SpellCast
from rollbook.domain.names import tidy_name

SpellName = Annotated[list[str], Argument(metavar="SPELL", help="A new name adds the spell.")]
ItemName = Annotated[list[str], Argument(metavar="ITEM", help="Its name or kind, such as scroll.")]
CastingNumber = Annotated[
    str | None, Option("--number", metavar="N", help="Its casting number, which is kept.")
]


@command(PLAYING, "warband cast Reveal Secret --number 16")
def cast(
    top: TableTop,
    words: SpellName,
    number: CastingNumber = None,
    modifier: Annotated[int, Option("--modifier", "-m", min=-99, max=99, help="Add to it.")] = 0,
    worked: Annotated[
        bool | None, Option("--worked/--failed", help="Record the result, and roll nothing.")
    ] = None,
) -> None:
    """Cast a spell before, during or after a game.

    Dice: a d20, which must reach the casting number.
    """
    wizard, spell = finding.wizard(top), finding.spell(top, words)
    if number is not None:
        top.attempt(NoteSpell(wizard, spell, casting_number(number)))
    entry = top.play(Cast(wizard, spell, modifier, worked).pinned(top.state))
    top.result["worked"] = next(it.worked for it in entry.events if isinstance(it, SpellCast))


@command(PLAYING, "warband spell Elemental Bolt --number 12")
def note_spell(top: TableTop, words: SpellName, number: CastingNumber = None) -> None:
    """Note a spell that the wizard knows, or correct its casting number."""
    target = None if number is None else casting_number(number)
    top.play(NoteSpell(finding.wizard(top), finding.spell(top, words), target))


@command(PLAYING, "warband level Reveal Secret")
def level(
    top: TableTop,
    choice: Annotated[
        list[str] | None,
        Argument(
            metavar="[CHOICE]",
            help="Fight, Shoot, Will or Health; a known spell to ease; or a grimoire's spell.",
        ),
    ] = None,
) -> None:
    """Spend a level. There is one for each 100 XP."""
    finding.answer(top, {"level": " ".join(choice or ())})
    top.play(SpendLevel(finding.wizard(top)))


@command(PLAYING, "warband sell scroll")
def sell(
    top: TableTop,
    words: ItemName,
    price: Annotated[
        str | None, Option(metavar="GC", help="Else 100 for a scroll and 250 for a grimoire.")
    ] = None,
    why: Why = "",
) -> None:
    """Sell loot. To meet a game's wages, sell before `game end`."""
    item = finding.item(top, " ".join(words))
    top.play(Sell(finding.wizard(top), item, None if price is None else CROWNS.read(price), why))


@command(PLAYING, 'warband name grimoire "Brew Potion"')
def name_item(
    top: TableTop,
    item: Annotated[str, Argument(metavar="ITEM", help="Its kind, or the name that it has.")],
    name: Annotated[list[str], Argument(metavar="NAME", help="For a scroll or grimoire, a spell.")],
) -> None:
    """Name a piece of loot, once you have looked it up."""
    found = finding.item(top, item, unnamed_first=True)
    top.play(NameItem(finding.wizard(top), found, tidy_name(" ".join(name))))


@command(PLAYING, "warband use potion")
def use(top: TableTop, words: ItemName) -> None:
    """Strike off a potion or scroll that has been used."""
    top.play(UseItem(finding.wizard(top), finding.item(top, " ".join(words))))
