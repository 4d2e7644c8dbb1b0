from typing import Annotated, get_args

from typer import Argument, Option

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, assignments, joined
from rollbook.commands.framework.parameters import CHARACTER, STATISTIC, Who, one_of
from rollbook.commands.roadwest.parameters import CREATURE, FIGHTER, FOE
from rollbook.commands.roadwest.standing import say_where_the_party_stands
from rollbook.domain.questions import whole_number
from rollbook.domain.roadwest.bestiary import HIGHEST
from rollbook.domain.roadwest.state import Distance, Outcome

Creature = Annotated[
    list[str] | None,
    Argument(metavar="[CREATURE]", help="The default is what the party met."),
    CREATURE,
]
Fighter = Annotated[
    str, Argument(metavar="NAME", help="Any unambiguous part of the name."), FIGHTER
]
HowMany = Annotated[int | None, Option("--number", "-n", metavar="N", help="Of a creature named.")]


@command(PLAYING, "fight start")
def start(console: Console, creature: Creature = None, number: HowMany = None) -> None:
    """Roll initiative, to run a fight blow by blow."""
    result = console.play(console.campaign.roadwest.start_fight, joined(creature), number=number)
    say_where_the_party_stands(console, result)


@command(PLAYING, "fight next")
def next_(console: Console) -> None:
    """Play the monsters' turns, each by its priorities.

    A hero who is up passes.
    """
    say_where_the_party_stands(console, console.play(console.campaign.roadwest.next_turn))


@command(PLAYING, 'fight attack "Wolf 2" --ranged')
def attack(
    console: Console,
    target: Annotated[
        list[str] | None, Argument(metavar="[FOE]", help="The default is the nearest."), FOE
    ] = None,
    ranged: Annotated[bool, Option("--ranged", help="Shoot, rather than close in.")] = False,
    skill: Annotated[
        str, Option("--skill", metavar="SKILL", help="Attack with this."), STATISTIC
    ] = "",
    damage: Annotated[str, Option(metavar="DICE", help="Not the sheet's.")] = "",
) -> None:
    """Attack with the hero who is up, once monsters before them have acted."""
    result = console.play(
        console.campaign.roadwest.attack, joined(target), ranged=ranged, skill=skill, damage=damage
    )
    say_where_the_party_stands(console, result)


@command(PLAYING, "fight aid Odo")
def aid(console: Console, name: Annotated[str, Argument(metavar="[NAME]"), CHARACTER] = "") -> None:
    """Spend a hero's turn on First Aid for someone who is dying."""
    say_where_the_party_stands(console, console.play(console.campaign.roadwest.aid, name))


@command(PLAYING, "fight place Odo far --hidden")
def place(
    console: Console,
    name: Who,
    distance: Annotated[
        str, Argument(metavar="[DISTANCE]", help="melee, near or far."), one_of(get_args(Distance))
    ] = "",
    foe: Annotated[str, Option("--to", metavar="FOE", help="The default is every foe."), FOE] = "",
    hidden: Annotated[
        bool | None, Option("--hidden/--seen", help="Invisible, or stealthy.")
    ] = None,
    flanking: Annotated[bool | None, Option("--flanking/--facing", help="On a flank.")] = None,
    in_sight: Annotated[bool | None, Option("--in-sight/--blocked", help="Line of sight.")] = None,
) -> None:
    """Say how a hero stands to the foes. Everyone starts near."""
    place = console.campaign.roadwest.place
    console.play(
        place, name, distance, foe=foe, hidden=hidden, flanking=flanking, in_sight=in_sight
    )


@command(PLAYING, "fight ground --cover")
def ground(
    console: Console,
    cover: Annotated[bool | None, Option("--cover/--no-cover", help="For archers.")] = None,
    hazard: Annotated[bool | None, Option("--hazard/--no-hazard", help="A visible one.")] = None,
) -> None:
    """Say whether the ground has cover or a hazard."""
    console.play(console.campaign.roadwest.ground, cover=cover, hazard=hazard)


@command(PLAYING, 'fight hurt "Wolf 2" 5')
def hurt(
    console: Console,
    name: Fighter,
    lost: Annotated[int | None, Argument(metavar="[HP]", min=1, max=HIGHEST)] = None,
) -> None:
    """Take hit points, after armour. With no number, a foe falls."""
    say_where_the_party_stands(console, console.play(console.campaign.roadwest.hurt, name, lost))


@command(PLAYING, 'fight condition "Wolf 2" entangled')
def condition(
    console: Console,
    name: Fighter,
    words: Annotated[list[str], Argument(metavar="CONDITION")],
    ended: Annotated[bool, Option("--end", help="It has worn off.")] = False,
) -> None:
    """Give a fighter a condition, which a monster tries to shake off."""
    console.play(console.campaign.roadwest.condition, name, joined(words), ended=ended)


@command(PLAYING, "fight end won --hurt Tamsin=4 --cv 1/2")
def end(
    console: Console,
    outcome: Annotated[
        str, Argument(metavar="[OUTCOME]", help="won, fled or lost."), one_of(get_args(Outcome))
    ] = "",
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
    typed = assignments(wounds, "--hurt", "Tamsin=4")
    result = console.play(
        console.campaign.roadwest.end_fight,
        outcome,
        joined(creature),
        number=number,
        defeated=defeated,
        wounds=[(name, whole_number(hp, 1, HIGHEST)) for name, hp in typed],
        cv=cv,
    )
    say_where_the_party_stands(console, result)
