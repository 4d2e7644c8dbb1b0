"""The wizard's spells, levels and loot."""

from typing import Unpack

from rollbook.api.characters import Sum, sum_in
from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.frostgrave import finding, vault
from rollbook.domain.frostgrave.gold import CROWNS
from rollbook.domain.frostgrave.magic import Cast, NoteSpell, SpendLevel
from rollbook.domain.frostgrave.plans import NoteAndCast
from rollbook.domain.frostgrave.roster import with_warband
from rollbook.domain.frostgrave.warband_events import SpellCast
from rollbook.domain.names import tidy_name


class Casting(Result, frozen=True):
    @property
    def worked(self) -> bool | None:
        """None where the casting number is not known."""
        return self.the(SpellCast).worked


class Wizardry(Part):
    def cast(
        self,
        spell: str,
        *,
        number: int | None = None,
        modifier: int = 0,
        worked: bool | None = None,
        **options: Unpack[Options],
    ) -> Casting:
        """Cast a spell. Its casting `number` is kept. With `worked`, nothing is rolled."""
        action = self._open.act(options)
        wizard, spell = finding.wizard(action.state), finding.spell(action.state, spell)
        return action.play(NoteAndCast(Cast(wizard, spell, modifier, worked), number), Casting)

    def note_spell(
        self, spell: str, *, number: int | None = None, **options: Unpack[Options]
    ) -> Result:
        """Note a spell that the wizard knows, or correct its casting number."""
        action = self._open.act(options)
        wizard = finding.wizard(action.state)
        return action.play(NoteSpell(wizard, finding.spell(action.state, spell), number))

    def spend_level(self, choice: str = "", **options: Unpack[Options]) -> Result:
        """Spend a level on a statistic, a known spell, or a grimoire's spell."""
        action = self._open.act(options)
        action.give_answers({"level": choice} if choice else {})
        return action.play(SpendLevel(finding.wizard(action.state)))

    def sell(
        self, item: str, *, price: Sum | None = None, why: str = "", **options: Unpack[Options]
    ) -> Result:
        """Sell loot, by default at its listed price."""
        action = self._open.act(options)
        band = with_warband(action.state).warband
        sold = vault.item_among(item, band.vault)
        fetched = None if price is None else sum_in(CROWNS, price)
        return action.play(vault.Sell(band.wizard, sold, fetched, why))

    def name_item(self, item: str, name: str, **options: Unpack[Options]) -> Result:
        """Name a piece of loot. A scroll's or grimoire's name is its spell."""
        action = self._open.act(options)
        band = with_warband(action.state).warband
        found = vault.item_to_name(item, band.vault)
        return action.play(vault.NameItem(band.wizard, found, tidy_name(name)))

    def use(self, item: str, **options: Unpack[Options]) -> Result:
        """Strike off a potion or scroll that has been used."""
        action = self._open.act(options)
        band = with_warband(action.state).warband
        return action.play(vault.UseItem(band.wizard, vault.item_among(item, band.vault)))
