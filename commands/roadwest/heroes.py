from typing import Annotated

from typer import Argument, Option

from rollbook.api.readers.documents import read_sheet
from rollbook.commands import lookup
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import From, Sets, Who
from rollbook.commands.roadwest.sheets import STARTING_HERO, read_hero
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import find, listed, tidy_name
from rollbook.domain.roadwest import skills
from rollbook.domain.roadwest.heroes import AddHero, CraftInDowntime
from rollbook.domain.roadwest.party import hero_of
from rollbook.domain.state import NOBODY
from rollbook.projections.layout import sheet_lines
from rollbook.projections.roadwest.view import VIEW

ROLLED_BY_THE_RULES = (skills.NAVIGATE, skills.SURVIVAL, skills.SPOT, skills.CRAFT, skills.DODGE)
MOST_NAMED = 20


@command(PLAYING, "hero add Tamsin --set Survival=65 --set CON=14")
def add(
    top: TableTop,
    name: Annotated[str, Argument(metavar="NAME")],
    source: From = None,
    sets: Sets = None,
    ally: Annotated[bool, Option("--ally", help="A companion, who writes no report.")] = False,
) -> None:
    """Add a hero, with house starting values or from a sheet."""
    reading = read_hero(
        read_sheet(source, name) if source else STARTING_HERO,
        [lookup.assignment(it, "--set", "Survival=65") for it in sets or ()],
    )
    hero = reading.hero
    hero.ally |= ally
    who = top.play(AddHero(NOBODY, tidy_name(name), hero, reading.fatigue)).events[0].subject
    top.say_lines(sheet_lines(VIEW.sheet(top.state, who), top.width))
    if not source:
        top.say("The starting values are house ones. Change any with: rollbook set")
    if strange := reading.not_understood:
        more = [f"{len(strange) - MOST_NAMED} more"] if len(strange) > MOST_NAMED else []
        top.say(f"Not understood, and left out: {listed([*strange[:MOST_NAMED], *more])}.")
    lacking = [it for it in ROLLED_BY_THE_RULES if not skills.value_of(hero, it)]
    if lacking := [*lacking, *(it for it in ("INT", "DEX") if it not in hero.attributes)]:
        top.say(f"Not on the sheet, and so 0 until you set them: {listed(lacking)}.")
    top.say_status("roadwest")
    top.result.update(not_understood=strange, lacking=lacking)


@command(PLAYING, 'hero craft Tamsin "Snowshoes"')
def craft(
    top: TableTop,
    name: Who,
    item: Annotated[list[str] | None, Argument(metavar="[ITEM]")] = None,
    skill: Annotated[str, Option("--skill", metavar="SKILL", help="Another than Craft.")] = "",
) -> None:
    """Craft something in Elmhearth, which takes no watch."""
    who = top.find(name, "hero")
    skill = find(skill, hero_of(top.state, who).skills, "skill") if skill else skills.CRAFT
    top.play(CraftInDowntime(who, tidy_name(" ".join(item)) if item else "", skill))
