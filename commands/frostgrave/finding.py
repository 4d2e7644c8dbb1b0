"""From what a player typed to the figure, creature, spell or item that they meant."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace
from typer import Argument

from rollbook.commands.desk import Desk
from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.roster import as_options, with_warband
from rollbook.domain.frostgrave.state import Frostgrave, Item
from rollbook.domain.frostgrave.vault import item_among
from rollbook.domain.names import best_matches, find, plain, tidy_name
from rollbook.domain.state import NOBODY, SubjectId

FigureName = Annotated[str, Argument(metavar="FIGURE", help="The wizard or a soldier.")]


def wizard(desk: Desk) -> SubjectId:
    return with_warband(desk.state).leader


def figure(desk: Desk, typed: str) -> SubjectId:
    """By name or, where no name fits, by type: `wizard`, `hound`."""
    with_warband(desk.state)
    if not is_named(desk, typed) and len(of_type := _of_type(desk, typed)) == 1:
        return of_type[0]
    return desk.find(typed, "figure")


def is_named(desk: Desk, typed: str) -> bool:
    game = desk.state.of(Frostgrave)
    return bool(best_matches(typed, [*map(desk.state.name_of, (*game.figures, *game.departed))]))


def is_figure(desk: Desk, typed: str) -> bool:
    return is_named(desk, typed) or bool(_of_type(desk, typed))


def _of_type(desk: Desk, typed: str) -> list[SubjectId]:
    figures = desk.state.of(Frostgrave).figures
    return [who for who, it in figures.items() if f" {plain(it.type)}".endswith(f" {plain(typed)}")]


def after_name(desk: Desk, who: SubjectId, typed: str, words: list[str]) -> str:
    """The words that follow a name, less more of that name: `Plumb Bob tower` needs no quotes."""
    unsaid = set(plain(desk.state.name_of(who)).split()) - set(plain(typed).split())
    while len(words) > 1 and plain(words[0]) in unsaid:
        unsaid.remove(plain(words[0]))
        words = words[1:]
    return " ".join(words)


def spell(desk: Desk, words: list[str]) -> str:
    """One that the wizard knows, or a new one."""
    name, known = tidy_name(" ".join(words)), with_warband(desk.state).warband.spells
    return find(name, known, "spell") if best_matches(name, known) else name


def item(desk: Desk, typed: str, *, unnamed_first: bool = False) -> Item:
    vault = with_warband(desk.state).warband.vault
    unnamed = [it for it in vault if not it.name and best_matches(typed, [str(it)])]
    return item_among(typed, unnamed if unnamed_first and unnamed else vault)


def for_sale(desk: Desk, typed: list[str]) -> list[str]:
    """As the question of what to sell lists them: `scroll` twice is `Scroll` and `Scroll 2`."""
    held, chosen = list(with_warband(desk.state).warband.vault), []
    for words in typed:
        chosen.append(item_among(words, held))
        held.remove(chosen[-1])
    return as_options(map(str, chosen))


def answer(top: TableTop, answers: Mapping[str, str | bool | list[str] | None]) -> None:
    """Options that stand for `--choose`, so that a what-if can answer otherwise."""
    given = dict(top.command.policy.given)
    for key, it in answers.items():
        if isinstance(it, bool):
            given[NOBODY, key] = "yes" if it else "no"
        elif it:
            given[NOBODY, key] = it if isinstance(it, str) else ", ".join(it)
    top.command.policy = replace(top.command.policy, given=given)
