"""Commands for fights and their results, rolled here or settled at the table."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.frostgrave import finding
from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.bounds import LARGEST_WEAPON, MOST_PLACED
from rollbook.domain.frostgrave.combat import Attack, Kill
from rollbook.domain.frostgrave.creatures import (
    NoteProfile,
    Place,
    creatures_of,
    read_profile,
)
from rollbook.domain.frostgrave.effects import Creatures
from rollbook.domain.frostgrave.harm import Fall, Heal, Wound
from rollbook.domain.frostgrave.profiles import SOLDIER_TYPES
from rollbook.domain.frostgrave.roster import with_game
from rollbook.domain.frostgrave.state import WIZARD, Frostgrave, Reach
from rollbook.domain.names import best_matches, find, plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY, SubjectId
from rollbook.domain.tables.table import Row

Body = Annotated[str, Argument(metavar="WHO", help="A figure, or a creature such as rat.")]


def _damage_modifier(help: str) -> object:
    return Option(metavar="N", min=-LARGEST_WEAPON, max=LARGEST_WEAPON, help=help)


def _kind(top: TableTop, typed: str, *more: str) -> str:
    """A kind of creature that has been met, else one that the tables bring, else a new one."""
    game, name = top.state.of(Frostgrave), tidy_name(typed)
    met = [it.kind for it in game.battle.creatures.values()] if game.battle else []
    for known in ((*met, *game.profiles, *more), _kinds_in_tables(top)):
        for form in (name, plain(name).removesuffix("s")):
            if best_matches(form, known):
                return find(form, dict.fromkeys(known), "creature")
    return name[0].upper() + name[1:]


def _kinds_in_tables(top: TableTop) -> list[str]:
    def rows(table: str) -> Sequence[Row]:
        return top.campaign.table(top.state, f"frostgrave-{table}").rows

    wandering = (it for row in rows("encounter") for it in creatures_of(row))
    lurking = (it for row in (*rows("trap"), *rows("search")) for it in row.each(Creatures))
    return [it.kind for it in (*wandering, *lurking)]


def _on_table(top: TableTop, typed: str) -> SubjectId | None:
    """Of several creatures that fit, the most wounded."""
    game, name = with_game(top.state), top.state.name_of
    living = game.table.living
    names = [name(who) for who in (*game.figures, *living)]
    fitting = best_matches(typed, names) or best_matches(plain(typed).removesuffix("s"), names)
    creatures = [who for who in living if name(who) in fitting]
    if not creatures:
        return finding.figure(top, typed) if finding.is_figure(top, typed) else None
    figures = [name(who) for who in game.figures if name(who) in fitting]
    if len(kinds := [*dict.fromkeys(living[who].kind for who in creatures), *figures]) > 1:
        find(typed, kinds, "creature")
    return max(creatures, key=lambda who: living[who].wounds)


def _body(top: TableTop, typed: str) -> SubjectId:
    """A creature that is not on the table is placed, unless its name looks like a slip."""
    if who := _on_table(top, typed):
        return who
    game = top.state.of(Frostgrave)
    names = [top.state.name_of(who) for who in (*game.figures, *game.table.living)]
    by_word = {word: name for name in names for word in plain(name).split()}
    if near := get_close_matches(plain(typed), by_word, n=1, cutoff=0.8):
        raise Refusal(
            f'Nobody on the table is called "{typed}". Did you mean {by_word[near[0]]}? '
            "For a new creature: rollbook game place KIND"
        )
    if any(letter.isdigit() for letter in typed):
        raise Refusal(f'"{typed}" is not on the table. See what is: rollbook game show')
    top.attempt(Place(NOBODY, _kind(top, typed)).pinned(top.state))
    return next(reversed(top.state.of(Frostgrave).table.creatures))


@command(PLAYING, "game attack Harriet worm --shoot --dice 14,6")
def attack(
    top: TableTop,
    attacker: Annotated[str | None, Argument(metavar="[ATTACKER]")] = None,
    target: Annotated[list[str] | None, Argument(metavar="[TARGET]")] = None,
    shoot: Annotated[bool, Option("--shoot", help="Shoot, instead of fighting in melee.")] = False,
    modifier: Annotated[
        int, Option("--modifier", "-m", min=-99, max=99, help="Add to the attacker's roll.")
    ] = 0,
    defence: Annotated[int, Option(min=-99, max=99, help="Add to the target's roll.")] = 0,
    weapon: Annotated[
        int | None, _damage_modifier("The damage modifier, for this attack alone.")
    ] = None,
    damage: Annotated[
        int | None, Option(min=0, max=999, help="Record this damage, and roll nothing.")
    ] = None,
) -> None:
    """Fight or shoot. Either side may be a figure or a creature.

    Dice: the attacker's d20, then the target's. A monster's profile is asked for once; with
    --auto, one that has none is not fought. Only the wizard will attack a runaway.
    """
    striker = _body(top, attacker) if attacker else NOBODY
    struck = (
        _body(top, finding.after_name(top, striker, attacker or "", target)) if target else NOBODY
    )
    reach: Reach = "shooting" if shoot else "melee"
    top.play(Attack(striker, struck, reach, modifier, defence, weapon, damage).pinned(top.state))


@command(PLAYING, "game kill rat --count 3 --by Barry")
def kill(
    top: TableTop,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[[KILLER] VICTIM]", help="A creature, or a figure that falls."),
    ] = None,
    by: Annotated[str | None, Option(metavar="WHO", help="Who struck the blow.")] = None,
    count: Annotated[int, Option("--count", "-n", min=1, max=MOST_PLACED, help="How many.")] = 1,
) -> None:
    """Record a kill, with no dice. A creature is worth 5 XP.

    If the wizard kills a runaway, each soldier then rolls a d20 for loyalty.
    """
    with_game(top.state)
    victim = " ".join(words or ())
    if words and len(words) > 1 and by is None and _names_a_killer(top, words):
        killer = _body(top, words[0])
        victim = finding.after_name(top, killer, words[0], words[1:])
    else:
        killer = _body(top, by) if by else NOBODY
    for _ in range(count):
        monsters = [it for it in with_game(top.state).table.living.values() if not it.friendly]
        if victim or not monsters:
            who = _body(top, victim or "creature")
        else:
            kinds = {it.kind for it in monsters}
            who = _body(top, monsters[0].kind) if len(kinds) == 1 else NOBODY
        if top.attempt(Kill(who, killer).pinned(top.state)) is None:
            return


def _names_a_killer(top: TableTop, words: list[str]) -> bool:
    """`Barry rat` does. `giant rat` and `Plumb Bob` are each one name."""
    if _on_table(top, " ".join(words)):
        return False
    return finding.is_figure(top, words[0]) or finding.is_named(top, words[-1])


@command(PLAYING, "game wound Barry 6")
def wound(
    top: TableTop, name: Body, damage: Annotated[int, Argument(metavar="DAMAGE", min=1, max=999)]
) -> None:
    """Record damage, with no dice."""
    top.play(Wound(_body(top, name), damage).pinned(top.state))


@command(PLAYING, "game heal Barry 5")
def heal(
    top: TableTop, name: Body, amount: Annotated[int, Argument(metavar="HEALTH", min=1, max=999)]
) -> None:
    """Give back lost Health."""
    top.play(Heal(_body(top, name), amount).pinned(top.state))


@command(PLAYING, "game fall Barry 4")
def fall(
    top: TableTop, name: Body, inches: Annotated[int, Argument(metavar="INCHES", min=1, max=999)]
) -> None:
    """Take the damage of a fall."""
    top.play(Fall(_body(top, name), inches).pinned(top.state))


@command(PLAYING, "game place skeleton --count 2")
def place(
    top: TableTop,
    kind: Annotated[
        list[str] | None, Argument(metavar="[KIND]", help="Else roll an encounter (house).")
    ] = None,
    count: Annotated[int, Option("--count", "-n", min=1, max=MOST_PLACED, help="How many.")] = 1,
) -> None:
    """Put a creature on the table."""
    top.play(Place(NOBODY, _kind(top, " ".join(kind)) if kind else "", count).pinned(top.state))


@command(PLAYING, 'game profile "Ice toad" 2 10 5 --melee 1')
def profile(
    top: TableTop,
    kind: Annotated[str, Argument(metavar="KIND", help="A creature, or a type of figure.")],
    numbers: Annotated[list[str] | None, Argument(metavar="[FIGHT ARMOUR HEALTH]")] = None,
    melee: Annotated[int | None, _damage_modifier("Its melee damage modifier.")] = None,
    shooting: Annotated[int | None, _damage_modifier("Its shooting damage modifier.")] = None,
) -> None:
    """Copy in, or correct, a monster's profile or a weapon's modifier."""
    given: dict[Reach, int | None] = {"melee": melee, "shooting": shooting}
    weapons = {reach: modifier for reach, modifier in given.items() if modifier is not None}
    if not (numbers or weapons):
        raise Refusal("Give its Fight, Armour and Health, or --melee N, or --shooting N.")
    stats = read_profile(" ".join(numbers)) if numbers else None
    named = _kind(top, kind) if stats else _kind(top, kind, WIZARD, *SOLDIER_TYPES)
    top.play(NoteProfile(NOBODY, named, stats, weapons))
