"""A knight's coming and going."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import From, Sets, Who, Why
from rollbook.commands.table_top import TableTop
from rollbook.domain.kit.fields import correction
from rollbook.domain.names import listed, plain, tidy_name
from rollbook.domain.pendragon.corrections import read_gender
from rollbook.domain.pendragon.derived import is_dying
from rollbook.domain.pendragon.kit import KIT
from rollbook.domain.pendragon.knighting import KNIGHTED_AT, AddKnight
from rollbook.domain.pendragon.namesakes import birth_year
from rollbook.domain.pendragon.state import Gender, Kin, Pendragon, knight_in
from rollbook.domain.pendragon.statistics import OLDEST
from rollbook.domain.pendragon.succession import Succeed, heirs_of
from rollbook.domain.pendragon.wounds import Slay
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY

GenderOption = Annotated[str | None, Option("--gender", help="female, male or other.")]
_GENDER_BY_TITLE: dict[str, Gender] = {"sir": "male", "dame": "female", "lady": "female"}


@command(PLAYING, 'knight add "Sir Rodric" --age 24 --set Sword=16')
def add(
    top: TableTop,
    name: Annotated[list[str] | None, Argument(metavar="NAME")] = None,
    source: From = None,
    age: Annotated[int | None, Option(metavar="N", min=0, max=OLDEST, help="Default: 21.")] = None,
    gender: GenderOption = None,
    sets: Sets = None,
) -> None:
    """Add a knight, from house values or from a sheet.

    The house knight is a Christian household knight. A sheet gives only what it holds.
    """
    called, sheet, sex, unused = (
        " ".join(name or ()),
        None,
        read_gender(gender) if gender else "",
        [],
    )
    changes = [lookup.assignment(it, "--set", "Sword=15") for it in sets or ()]
    if source:
        from rollbook.api.readers.documents import read_sheet
        from rollbook.commands.pendragon.sheets import read_knight

        read = read_knight(read_sheet(source, called), top.state.year)
        called, sheet, sex, unused = (
            called or read.name,
            read.sheet,
            sex or read.gender,
            read.not_understood,
        )
        age = read.age if age is None else age
        if age is None and not any(plain(stat) == "age" for stat, _ in changes):
            raise Refusal("The sheet gives no age, and Rollbook invents none. Add --age N.")
    if not called.strip():
        raise Refusal("Give the knight a name: rollbook knight add NAME")
    called = tidy_name(called)
    sex = sex or _GENDER_BY_TITLE.get(plain(called).split()[0], "")
    request = AddKnight(NOBODY, called, KNIGHTED_AT if age is None else age, sex, sheet)
    who = top.command.do(request).events[0].subject
    for stat, value in changes:
        top.command.do(correction(KIT, top.state, who, stat, value))
        if not knight_in(top.state, who).alive:
            raise Refusal(f"With {stat} at 0 the knight would be dead.")
    top.commit(quietly=True)
    top.say_sheet(who)
    top.result["not_understood"] = unused
    if unused:
        top.say(f"Not understood, so no rule will use: {listed(unused)}.")
    if sheet is None:
        top.say("These are house values. Change any with: rollbook set NAME STAT VALUE")


@command(PLAYING, "knight succeed Rodric")
def succeed(
    top: TableTop,
    name: Who,
    heir: Annotated[
        str | None, Argument(metavar="[HEIR]", help="Default: the eldest child.")
    ] = None,
    heir_option: Annotated[str | None, Option("--heir", hidden=True)] = None,
) -> None:
    """Pass the manor, purse and household to an heir.

    The heir gets house values and a tenth of the glory. A living knight retires.
    """
    who, chosen = top.find(name, "knight"), NOBODY
    knight = knight_in(top.state, who)
    if typed := heir or heir_option:
        family = {*top.state.of(Pendragon).household(who, Kin), *heirs_of(top.state, knight)}
        chosen = lookup.subject(top.state, typed, "kin", among=family)
    top.play(Succeed(who, chosen, knight.alive, birth_year(top.state, chosen)))


@command(PLAYING, 'knight die Rodric --why "Slain at Badon"')
def die(top: TableTop, name: Who, why: Why = "") -> None:
    """Record a knight's death."""
    who = top.find(name, "knight")
    top.play(Slay(who, why.strip(), is_dying(knight_in(top.state, who))))
    if not knight_in(top.state, who).heir:
        top.say("An heir can take over with: rollbook knight succeed NAME")
