"""Running a fight, or recording one."""

from typing import Annotated, cast, get_args

from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Who
from rollbook.commands.roadwest import steps
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import best_matches, find, tidy_name
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest import fights, party, turns
from rollbook.domain.roadwest.bestiary import HIGHEST, read_cv, read_damage
from rollbook.domain.roadwest.premises import Step
from rollbook.domain.roadwest.state import Distance, Outcome, RoadWest
from rollbook.domain.state import NOBODY, SubjectId

Creature = Annotated[
    list[str] | None, Argument(metavar="[CREATURE]", help="The default is what the party met.")
]
HowMany = Annotated[int | None, Option("--number", "-n", metavar="N", help="Of a creature named.")]


def _creature(top: TableTop, words: list[str] | None) -> str:
    """One that was just met or is in the bestiary, else the name as typed."""
    if not words:
        return ""
    typed = tidy_name(" ".join(words))
    met = [it.creature for it in party.expedition_of(top.state).met]
    known = [it.name for it in top.state.of(RoadWest).bestiary.values()]
    names = dict.fromkeys(met if best_matches(typed, met) else known)
    return find(typed, names, "creature") if best_matches(typed, names) else typed


def _fighter(top: TableTop, typed: str, *, foes_only: bool = False) -> SubjectId:
    fighters = turns.standing_foes(party.fight_of(top.state))
    fighters += [] if foes_only else party.living(top.state)
    by_name = {top.state.name_of(who): who for who in fighters}
    return by_name[find(typed, by_name, "standing foe" if foes_only else "fighter")]


def _play_the_monsters(top: TableTop) -> None:
    for turn in turns.monsters_turns(top.state):
        steps.attempt(top, turn)


def _take_a_heros_turn(top: TableTop, request: Step) -> None:
    """Monsters who are up go first, unless faces were typed: those are for the hero's roll."""
    was_open = not turns.is_decided(top.state)
    if not top.command.hand.loose:
        _play_the_monsters(top)
    if not (was_open and turns.is_decided(top.state)):
        steps.attempt(top, request)
    steps.close(top)


@command(PLAYING, "fight start")
def start(top: TableTop, creature: Creature = None, number: HowMany = None) -> None:
    """Roll initiative, to run a fight blow by blow."""
    steps.take(top, fights.StartFight(NOBODY, _creature(top, creature), number))


@command(PLAYING, "fight next")
def next_turn(top: TableTop) -> None:
    """Play the monsters' turns, each by its priorities.

    A hero who is up passes.
    """
    steps.attempt(top, turns.NextTurn(NOBODY))
    _play_the_monsters(top)
    steps.close(top)


@command(PLAYING, 'fight attack "Wolf 2" --ranged')
def attack(
    top: TableTop,
    target: Annotated[
        list[str] | None, Argument(metavar="[FOE]", help="The default is the nearest.")
    ] = None,
    ranged: Annotated[bool, Option("--ranged", help="Shoot, rather than close in.")] = False,
    skill: Annotated[str, Option("--skill", metavar="SKILL", help="Attack with this.")] = "",
    damage: Annotated[str, Option(metavar="DICE", help="Not the sheet's.")] = "",
) -> None:
    """Attack with the hero who is up, once monsters before them have acted."""
    foe = _fighter(top, " ".join(target), foes_only=True) if target else None
    request = turns.Attack(NOBODY, foe, ranged, skill, read_damage(damage) if damage else "")
    _take_a_heros_turn(top, request)


@command(PLAYING, "fight aid Odo")
def aid(top: TableTop, name: Annotated[str, Argument(metavar="[NAME]")] = "") -> None:
    """Spend a hero's turn on First Aid for someone who is dying."""
    _take_a_heros_turn(top, turns.GiveAid(NOBODY, top.find(name, "hero") if name else None))


@command(PLAYING, "fight place Odo far --hidden")
def place(
    top: TableTop,
    name: Who,
    distance: Annotated[str, Argument(metavar="[DISTANCE]", help="melee, near or far.")] = "",
    foe: Annotated[str, Option("--to", metavar="FOE", help="The default is every foe.")] = "",
    hidden: Annotated[
        bool | None, Option("--hidden/--seen", help="Invisible, or stealthy.")
    ] = None,
    flanking: Annotated[bool | None, Option("--flanking/--facing", help="On a flank.")] = None,
    in_sight: Annotated[bool | None, Option("--in-sight/--blocked", help="Line of sight.")] = None,
) -> None:
    """Say how a hero stands to the foes. Everyone starts near."""
    band = cast(Distance, find(distance, get_args(Distance), "distance")) if distance else None
    against = _fighter(top, foe, foes_only=True) if foe else None
    steps.state(
        top, fights.PlaceHero(top.find(name, "hero"), against, band, hidden, flanking, in_sight)
    )


@command(PLAYING, "fight ground --cover")
def ground(
    top: TableTop,
    cover: Annotated[bool | None, Option("--cover/--no-cover", help="For archers.")] = None,
    hazard: Annotated[bool | None, Option("--hazard/--no-hazard", help="A visible one.")] = None,
) -> None:
    """Say whether the ground has cover or a hazard."""
    steps.state(top, fights.DescribeGround(NOBODY, cover, hazard))


@command(PLAYING, 'fight hurt "Wolf 2" 5')
def hurt(
    top: TableTop,
    name: Who,
    lost: Annotated[int | None, Argument(metavar="[HP]", min=1, max=HIGHEST)] = None,
) -> None:
    """Take hit points, after armour. With no number, a foe falls."""
    steps.take(top, fights.Hurt(_fighter(top, name), lost))


@command(PLAYING, 'fight condition "Wolf 2" entangled')
def condition(
    top: TableTop,
    name: Who,
    words: Annotated[list[str], Argument(metavar="CONDITION")],
    ended: Annotated[bool, Option("--end", help="It has worn off.")] = False,
) -> None:
    """Give a fighter a condition, which a monster tries to shake off."""
    steps.state(top, fights.SetCondition(_fighter(top, name), tidy_name(" ".join(words)), ended))


@command(PLAYING, "fight end won --hurt Tamsin=4 --cv 1/2")
def end(
    top: TableTop,
    outcome: Annotated[str, Argument(metavar="[OUTCOME]", help="won, fled or lost.")] = "",
    creature: Creature = None,
    number: HowMany = None,
    defeated: Annotated[
        int | None, Option(metavar="N", min=0, help="The default is all, if won.")
    ] = None,
    wounds: Annotated[
        list[str] | None, Option("--hurt", metavar="NAME=HP", help="HP lost. Repeatable.")
    ] = None,
    cv: Annotated[str, Option("--cv", metavar="CV", help="The creature's, for treasure.")] = "",
) -> None:
    """Close a fight, or record one in a line, and take the treasure."""
    lost: dict[SubjectId, int] = {}
    for name, hp in (lookup.assignment(it, "--hurt", "Tamsin=4") for it in wounds or ()):
        if (who := top.find(name, "hero")) in lost:
            raise Refusal(f"--hurt names {top.state.name_of(who)} twice. Give one total.")
        lost[who] = whole_number(hp, 1, HIGHEST)
    how = cast(Outcome, find(outcome, get_args(Outcome), "outcome")) if outcome else None
    named = _creature(top, creature)
    steps.take(top, fights.EndFight(NOBODY, how, defeated, lost, cv and read_cv(cv), named, number))
