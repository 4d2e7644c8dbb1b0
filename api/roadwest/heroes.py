from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.names import find, tidy_name
from rollbook.domain.roadwest import skills
from rollbook.domain.roadwest.hero_events import HeroAdded
from rollbook.domain.roadwest.heroes import AddHero, CraftInDowntime, lacking_from
from rollbook.domain.roadwest.party import hero_of
from rollbook.domain.state import NOBODY
from rollbook.projections.roadwest.view import VIEW
from rollbook.projections.view import Sheet


class NewHero(Result, frozen=True):
    not_understood: Sequence[str]
    """What the file held that was left out."""
    lacking: Sequence[str]
    """What the rules roll that the sheet lacks, and so counts as 0."""

    @property
    def sheet(self) -> Sheet:
        return VIEW.sheet(self.now.state, self.the(HeroAdded).subject)


class Heroes(Part):
    def add_hero(
        self,
        name: str,
        *,
        source: Path | None = None,
        values: Mapping[str, int | str] | None = None,
        ally: bool = False,
        **options: Unpack[Options],
    ) -> NewHero:
        """Add a hero, from a sheet or with house starting values. `values` overrule either."""
        from rollbook.api.readers.documents import read_sheet
        from rollbook.api.roadwest.hero_reader import STARTING_HERO, read_hero

        sheet = read_sheet(source, name) if source else STARTING_HERO
        reading = read_hero(sheet, [(key, str(it)) for key, it in (values or {}).items()])
        reading.hero.ally |= ally
        return self._open.act(options).play(
            AddHero(NOBODY, tidy_name(name), reading.hero, reading.fatigue),
            NewHero,
            not_understood=reading.not_understood,
            lacking=lacking_from(reading.hero),
        )

    def craft_in_downtime(
        self, name: str, item: str = "", *, skill: str = "", **options: Unpack[Options]
    ) -> Result:
        """Craft something in Elmhearth, which takes no watch."""
        action = self._open.act(options)
        who = action.find(name, "hero")
        skill = find(skill, hero_of(action.state, who).skills, "skill") if skill else skills.CRAFT
        return action.play(CraftInDowntime(who, item and tidy_name(item), skill))
