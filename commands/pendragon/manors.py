"""Manors. The harvest itself is the winter's economy step."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import UNSET
from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Who
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.pendragon import estate
from rollbook.domain.pendragon.corrections import CorrectStat
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.state import Investment, Project
from rollbook.domain.pendragon.statistics import CONCERN, HIGHEST_VALUE
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId

Harvest = Annotated[str | None, Option(metavar="PRICE", help="The normal harvest.")]
Steward = Annotated[
    str | None, Option("--steward", "--stewardship", metavar="N", help='Stewardship, or "none".')
]
Trouble = Annotated[
    int | None, Option(metavar="N", min=-99, max=99, help="Adds to this year's Fate.")
]
Works = list[str] | None


def _stewardship(typed: str) -> int | None:
    return None if plain(typed) == "none" else whole_number(typed, 0, HIGHEST_VALUE)


def _pence(typed: str | None) -> int | None:
    return None if typed is None else read_price(typed)


@command(PLAYING, "manor add Rodric Winterbourne")
def add(
    top: TableTop,
    knight: Who,
    name: Annotated[list[str] | None, Argument(metavar="[MANOR]")] = None,
    harvest: Harvest = None,
    steward: Steward = None,
) -> None:
    """Make a knight a vassal.

    House defaults: £10 of harvest, Stewardship 15, Concern 10 and Hate 0.
    """
    top.play(
        estate.GrantManor(
            top.find(knight, "knight"),
            tidy_name(" ".join(name or ["a manor"])),
            estate.NORMAL_HARVEST if harvest is None else read_price(harvest),
            estate.STEWARDSHIP if steward is None else _stewardship(steward),
        )
    )
    if harvest is None or steward is None:
        top.say("What you did not give is a house value. Change it with: rollbook manor set")


@command(PLAYING, 'manor set Rodric --conflict raided --invest "Mill=£2/10s"')
def change(
    top: TableTop,
    knight: Who,
    harvest: Harvest = None,
    steward: Steward = None,
    concern: Annotated[int | None, Option(min=0, max=HIGHEST_VALUE, help="For commoners.")] = None,
    hate: Annotated[int | None, Option(min=0, max=HIGHEST_VALUE, help="Of the landlord.")] = None,
    tribute: Annotated[str | None, Option(metavar="PRICE", help="Owed every year.")] = None,
    conflict: Annotated[
        str | None, Option(help="This year: bandits, raided, pillaged, plundered or none.")
    ] = None,
    pestilence: Trouble = None,
    wasteland: Trouble = None,
    events: Trouble = None,
    invest: Annotated[Works, Option(metavar="NAME=INCOME[/COST]", help="One that stands.")] = None,
    build: Annotated[Works, Option(metavar="NAME=INCOME[/COST]", help="One to be built.")] = None,
    clear: Annotated[Works, Option(metavar="NAME=INCOME", help="Fields to be cleared.")] = None,
    ruin: Annotated[Works, Option(metavar="NAME", help="An investment is destroyed.")] = None,
    drop: Annotated[Works, Option(metavar="NAME", help="Give one up.")] = None,
) -> None:
    """Enter a manor's steward, investments, projects and troubles."""
    who = estate.vassal(top.state, top.find(knight, "knight"))[0].id
    requests: list[Request] = []
    if any(it is not None for it in (harvest, steward, hate, tribute)):
        skill = UNSET if steward is None else _stewardship(steward)
        requests.append(estate.SetTerms(who, _pence(harvest), skill, hate, _pence(tribute)))
    if concern is not None:
        requests.append(CorrectStat(who, "passions", CONCERN, concern))
    if any(it is not None for it in (conflict, pestilence, wasteland, events)):
        requests.append(estate.EnterTroubles(who, conflict, pestilence, wasteland, events))
    requests += _new_works(who, invest, build, clear)
    requests += (estate.LoseWorks(who, name, ruined=True) for name in ruin or ())
    requests += (estate.LoseWorks(who, name, ruined=False) for name in drop or ())
    if not requests:
        raise Refusal("Say what to change. For the options: rollbook manor set --help")
    for request in requests:
        named = isinstance(request, estate.LoseWorks) and request.pinned(top.state)
        top.attempt(named or request)


def _new_works(who: SubjectId, invest: Works, build: Works, clear: Works) -> Iterator[Request]:
    for name, income, cost in _sums(invest, "--invest"):
        yield estate.AddWorks(who, name, Investment(income, cost))
    for name, income, cost in _sums(build, "--build"):
        yield estate.AddWorks(who, name, project=Project("improvement", income, cost))
    for name, income, cost in _sums(clear, "--clear"):
        yield estate.AddWorks(who, name, project=Project("fields", income, cost))


def _sums(works: Works, option: str) -> Iterator[tuple[str, int, int]]:
    for typed in works or ():
        name, sums = lookup.assignment(typed, option, '"Mill=£2/10s"')
        income, _, cost = sums.partition("/")
        yield tidy_name(name), read_price(income), read_price(cost or "0")
