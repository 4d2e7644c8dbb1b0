"""Commands for a warband's people."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Why
from rollbook.commands.frostgrave import finding
from rollbook.commands.frostgrave.finding import FigureName
from rollbook.commands.frostgrave.verbs import casting_number
from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.corrections import Cure
from rollbook.domain.frostgrave.effects import School
from rollbook.domain.frostgrave.gold import CROWNS
from rollbook.domain.frostgrave.profiles import SOLDIER_TYPES
from rollbook.domain.frostgrave.recruiting import Dismiss, FoundWarband, Hire, Recruit
from rollbook.domain.frostgrave.roster import member
from rollbook.domain.frostgrave.state import Frostgrave
from rollbook.domain.names import best_matches, find, listed, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY
from rollbook.projections.frostgrave.warband import wages_words

Named = Annotated[
    str | None, Option("--name", metavar="NAME", help="The soldier's name; else one is rolled.")
]


@command(PLAYING, 'warband new Vesna --dice 4,3,2 --spell "Reveal Secret=16"')
def new(
    top: TableTop,
    wizard: Annotated[list[str], Argument(metavar="WIZARD", help="The wizard's name.")],
    school: Annotated[str | None, Option(metavar="NAME", help="Choose the school.")] = None,
    gold: Annotated[str | None, Option(metavar="GC", help="Choose the starting gold.")] = None,
    spells: Annotated[
        list[str] | None,
        Option("--spell", metavar="SPELL[=N]", help="A spell and its casting number. Repeatable."),
    ] = None,
) -> None:
    """Found a warband.

    Dice: a d20 for the school, then 2d20 × 10 for the gold, unless they are chosen.
    """
    known: dict[str, int | None] = {}
    for spell, _, number in (it.partition("=") for it in spells or ()):
        known[tidy_name(spell)] = casting_number(number) if number else None
    purse = None if gold is None else CROWNS.read(gold)
    chosen = "" if school is None else _school(top, school)
    top.play(FoundWarband(NOBODY, tidy_name(" ".join(wizard)), chosen, purse, known))
    top.say("Next: rollbook warband recruit --fee 5 (or 15, or 45)")


def _school(top: TableTop, typed: str) -> str:
    """By the wizard's title, or by the art: `Elementalist`, `Elementalism`."""
    rows = top.campaign.table(top.state, "frostgrave-school").rows
    titles = {row.text: row.the(School).name for row in rows}
    arts = best_matches(typed, titles)
    return titles[arts[0]] if len(arts) == 1 else find(typed, [*titles.values()], "school")


@command(PLAYING, "warband recruit --fee 5 --name Barry")
def recruit(
    top: TableTop,
    fee: Annotated[int, Option(metavar="GC", help="5, 15 or 45: more finds better.")] = 5,
    name: Named = None,
) -> None:
    """Pay the crier, and roll for who answers.

    Dice: a d20. Take the soldier, roll again for another fee, or leave: --choose recruit=again.
    """
    top.play(
        Recruit(finding.wizard(top), fee, "" if name is None else tidy_name(name)).pinned(top.state)
    )
    _say_wages(top)


@command(PLAYING, 'warband hire hound --name Biscuit --why "She followed us home"')
def hire(
    top: TableTop,
    kind: Annotated[
        list[str] | None, Argument(metavar="[TYPE]", help=f"{listed(SOLDIER_TYPES, 'or')}.")
    ] = None,
    name: Named = None,
    why: Why = "",
) -> None:
    """Hire a hound or any soldier outright, for nothing but a reason."""
    soldier_type = find(" ".join(kind), SOLDIER_TYPES, "type of soldier") if kind else ""
    named = "" if name is None else tidy_name(name)
    top.play(Hire(finding.wizard(top), soldier_type, named, why.strip()).pinned(top.state))
    _say_wages(top)


@command(PLAYING, "warband dismiss Barry")
def dismiss(top: TableTop, name: FigureName, why: Why = "") -> None:
    """Let a soldier go, between games."""
    top.play(Dismiss(finding.figure(top, name), why.strip()).pinned(top.state))
    _say_wages(top)


def _say_wages(top: TableTop) -> None:
    top.say(f"Wages: {wages_words(top.state.of(Frostgrave))}.")


@command(PLAYING, 'warband cure Barry --why "A hedge witch, for a song"')
def cure(
    top: TableTop,
    name: FigureName,
    condition: Annotated[
        list[str] | None, Argument(metavar="[CONDITION]", help="Needed if there are several.")
    ] = None,
    why: Why = "",
) -> None:
    """End a trap's condition, such as swapped arms."""
    who = finding.figure(top, name)
    held = {str(it.condition): it.condition for it in member(top.state, who).ailments}
    if not held:
        raise Refusal(f"{top.state.name_of(who)} has nothing to cure.")
    if not condition and len(held) > 1:
        raise Refusal(f"Say which to cure: {listed(held, 'or')}.")
    chosen = find(" ".join(condition or held), held, "condition")
    top.play(Cure(who, held[chosen], why.strip()))
