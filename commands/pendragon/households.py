"""Kin, horses and squires."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING, READING
from rollbook.commands.framework.parameters import Sets, Who, Why
from rollbook.commands.pendragon.knights import GenderOption
from rollbook.commands.table_top import TableTop
from rollbook.domain.kit.fields import correction
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.pendragon import dependants
from rollbook.domain.pendragon.bounds import MOST_GLORY
from rollbook.domain.pendragon.corrections import read_gender
from rollbook.domain.pendragon.kit import KIT
from rollbook.domain.pendragon.marriage import SPOUSE_AGE, Marry
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.namesakes import birth_year
from rollbook.domain.pendragon.state import SQUIRE, knight_in
from rollbook.domain.pendragon.statistics import HIGHEST_VALUE, OLDEST
from rollbook.domain.refusal import Refusal
from rollbook.projections.pendragon.family_tree import Families, tree_lines
from rollbook.projections.pendragon.words import GENDERED

Owner = Annotated[str, Argument(metavar="KNIGHT")]
Called = Annotated[str, Argument(metavar="NAME")]
Age = Annotated[int, Option(metavar="N", min=0, max=OLDEST, help="In years.")]
SQUIRE_AGE = 15
SQUIRE_SKILL = 15


@command(PLAYING, "kin add Rodric Elaine wife --age 22")
def add_kin(
    top: TableTop,
    knight: Owner,
    name: Called,
    relation: Annotated[
        str, Argument(metavar="[RELATION]", help='wife, son, sibling, "great uncle"...')
    ] = "kin",
    relation_option: Annotated[str | None, Option("--relation", "--as", hidden=True)] = None,
    age: Annotated[
        int | None, Option(metavar="N", min=0, max=OLDEST, help="Only a spouse has a default: 21.")
    ] = None,
    gender: GenderOption = None,
    married: Annotated[
        bool, Option("--married", help="A married woman may bear children.")
    ] = False,
    distant: Annotated[
        bool, Option("--distant", help="Lives elsewhere, untouched by the standard of living.")
    ] = False,
) -> None:
    """Add a relative, who rolls for survival each winter."""
    who, word = top.find(knight, "knight"), tidy_name(relation_option or relation)
    kind, sex = GENDERED.get(plain(word), (word.lower(), ""))
    sex = read_gender(gender) if gender else sex
    if kind == "spouse":
        match = Marry(who, tidy_name(name), SPOUSE_AGE if age is None else age, sex)
        if (match := match.pinned(top.state)).spouse:
            top.play(match)
            return
        age = SPOUSE_AGE if age is None else age
        sex = sex or ("male" if knight_in(top.state, who).gender == "female" else "female")
    if age is None:
        raise Refusal(f"How old is {name}? The survival roll depends on it: add --age N.")
    if married and not sex:
        raise Refusal(f"The survival roll of a married woman differs, so give {name}'s --gender.")
    top.play(dependants.AddKin(who, tidy_name(name), kind, age, sex, married, distant))


@command(PLAYING, "horse add Rodric Thunder --kind charger --age 5")
def add_horse(
    top: TableTop,
    knight: Owner,
    name: Called,
    kind: Annotated[str | None, Option(help="Such as charger, rouncy or hawk.")] = None,
    age: Age = dependants.HORSE_AGE,
    price: Annotated[str, Option(metavar="PRICE", help="Pay this from the purse.")] = "0",
    animal: Annotated[
        bool, Option("--animal", "--wild", help="Not a horse, so good living does not help it.")
    ] = False,
) -> None:
    """Add a horse or other animal, which rolls each winter."""
    kind = tidy_name(kind or ("animal" if animal else "horse"))
    who, pence = top.find(knight, "knight"), read_price(price)
    top.play(dependants.AddAnimal(who, tidy_name(name), kind, age, not animal, pence))


@command(PLAYING, 'squire add Rodric Wat --age 15 --set "First Aid=6"')
def add_squire(
    top: TableTop,
    knight: Owner,
    name: Called,
    age: Age = SQUIRE_AGE,
    skill: Annotated[
        int, Option(min=0, max=HIGHEST_VALUE, help="Squire skill; the default is a house value.")
    ] = SQUIRE_SKILL,
    role: Annotated[str, Option(help="For another retainer, such as groom.")] = SQUIRE,
    sets: Sets = None,
) -> None:
    """Add a squire or other retainer."""
    role = tidy_name(role).lower()
    skills = {"Squire": skill} if role == SQUIRE else {}
    request = dependants.AddRetainer(top.find(knight, "knight"), tidy_name(name), role, age, skills)
    who = top.command.do(request).events[0].subject
    for typed in sets or ():
        top.command.do(
            correction(KIT, top.state, who, *lookup.assignment(typed, "--set", "Sword=10"))
        )


@command(PLAYING, 'kin lose Elaine --died --why "A fever"')
def lose(
    top: TableTop,
    name: Who,
    died: Annotated[bool, Option("--died", help="Died, rather than left.")] = False,
    why: Why = "",
) -> None:
    """Take a relative, animal or retainer out of a household."""
    who = top.find(name, "kin", "horse", "animal", "retainer")
    top.play(dependants.RemoveDependant(who, died, why.strip(), birth_year(top.state, who)))


@command(PLAYING, "kin widow Nest")
def widow(top: TableTop, name: Who) -> None:
    """Record that a married relative's spouse has died."""
    who = top.find(name, "kin")
    top.play(dependants.Widow(who, birth_year(top.state, who)))


@command(PLAYING, "marry Rodric Elaine --dowry £5 --glory 100")
def marry(
    top: TableTop,
    knight: Owner,
    name: Annotated[str, Argument(metavar="[SPOUSE]", help="Default: asked for.")] = "",
    seek: Annotated[
        bool, Option("--seek", help="Roll for an equal or better match (a house table).")
    ] = False,
    age: Age = SPOUSE_AGE,
    gender: GenderOption = None,
    dowry: Annotated[str, Option(metavar="PRICE", help="For a match that the GM sets.")] = "0",
    glory: Annotated[int, Option(min=0, max=MOST_GLORY, help="Likewise.")] = 0,
) -> None:
    """Marry a knight. A match below one's class is free."""
    pence, sex = read_price(dowry), read_gender(gender) if gender else ""
    if seek and (pence or glory):
        raise Refusal("With --seek the table gives the dowry and the glory. Leave them out.")
    who = top.find(knight, "knight")
    match = Marry(who, name and tidy_name(name), age, sex, seek, pence, glory)
    top.play(match.pinned(top.state))


@command(READING, "family Rodric")
def family(desk: Desk, name: Annotated[str | None, Argument(metavar="[KNIGHT]")] = None) -> None:
    """Draw a family tree, or every family's."""
    founders = Families(desk.history()).founders
    if name:
        line = knight_in(desk.state, desk.find(name, "knight")).line
        founders = {line: founders[line]}
    if not founders:
        desk.say("There are no knights yet. Add one with: rollbook knight add NAME")
    for founder in founders.values():
        desk.say_lines(tree_lines(founder))
    desk.give(lambda: list(founders.values()))
