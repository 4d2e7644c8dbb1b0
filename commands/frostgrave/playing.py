"""Commands for the course of a game: turns, searches and loyalty."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Why
from rollbook.commands.frostgrave import finding
from rollbook.commands.frostgrave.finding import FigureName
from rollbook.commands.frostgrave.verbs import roll_loyalty
from rollbook.commands.table_top import TableTop
from rollbook.domain.frostgrave.aftermath import EndGame
from rollbook.domain.frostgrave.battle_events import TrapSprung
from rollbook.domain.frostgrave.loyalty import Escape, RollLoyalty
from rollbook.domain.frostgrave.reckoning import has_hound
from rollbook.domain.frostgrave.roster import with_game
from rollbook.domain.frostgrave.searching import InFog, Search
from rollbook.domain.frostgrave.state import Frostgrave
from rollbook.domain.frostgrave.terrain import piece_meant
from rollbook.domain.frostgrave.treasure import PickUpToken
from rollbook.domain.frostgrave.turns import NamePieces, NextTurn, StartGame
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY
from rollbook.projections.frostgrave import battlefield

Near = Annotated[
    bool | None,
    Option("--near/--far", help='Whether the wizard is within 6". With --auto: near.'),
]
Items = Annotated[
    list[str] | None, Option("--item", metavar="NAME", help="Name a treasure's item. Repeatable.")
]


def _say_risks(top: TableTop) -> None:
    top.say_lines(battlefield.risk_lines(top.state, top.width))
    top.result.update(battlefield.battlefield_json(top.state))


@command(PLAYING, 'game start "The Drowned Library"')
def start(
    top: TableTop, title: Annotated[list[str] | None, Argument(metavar="[TITLE]")] = None
) -> None:
    """Begin a game, on turn 1 with a Trap Number of 1."""
    top.play(
        StartGame(finding.wizard(top), tidy_name(" ".join(title)) if title else "").pinned(
            top.state
        )
    )
    _say_risks(top)


@command(PLAYING, "game turn")
def turn(top: TableTop) -> None:
    """Begin the next turn."""
    top.play(NextTurn(NOBODY).pinned(top.state))
    _say_risks(top)


@command(PLAYING, 'game terrain "north tower" furnace monolith')
def terrain(top: TableTop, pieces: Annotated[list[str], Argument(metavar="PIECE...")]) -> None:
    """Name terrain pieces in advance. A search names its own."""
    known = {plain(it) for it in with_game(top.state).table.pieces}
    names = {plain(it): tidy_name(it) for it in pieces}
    if fresh := tuple(name for key, name in names.items() if key not in known):
        top.play(NamePieces(finding.wizard(top), fresh).pinned(top.state))
    top.say(f"Terrain: {', '.join(top.state.of(Frostgrave).table.pieces)}")


@command(PLAYING, "game search Barry north tower --dice 14,3 --clue monolith")
def search(
    top: TableTop,
    name: FigureName,
    place: Annotated[list[str], Argument(metavar="PLACE", help="A new name creates the piece.")],
    near: Near = None,
    hound: Annotated[
        bool | None,
        Option("--hound/--no-hound", help='Whether a hound is within 3". With --auto: no.'),
    ] = None,
    fog: Annotated[
        bool | None, Option("--fog/--no-fog", help="Whether the figure is in fog.")
    ] = None,
    clue: Annotated[
        str | None, Option(metavar="PLACE", help="The piece that a clue points to.")
    ] = None,
    shun: Annotated[
        str | None, Option(metavar="PLACE", help="The piece that a premonition bars.")
    ] = None,
    items: Items = None,
    safe: Annotated[bool, Option("--safe", help="Override a trap. It needs --why.")] = False,
    why: Why = "",
) -> None:
    """Search a terrain piece, against the Trap Number.

    Dice, in order: the search; the row's own (treasure, gold) or the trap and its own; loyalty,
    for a soldier who survives a trap or finds treasure far from the wizard; and after a safe
    search, the spawn. Type as many as you like: the seed rolls the rest.
    """
    if safe != bool(why.strip()):
        raise Refusal('An override takes both options: --safe --why "the reason"')
    game, who = with_game(top.state), finding.figure(top, name)
    if hound and not has_hound(game, who):
        raise Refusal("No friendly hound is on the table. Hire one: rollbook warband hire hound")
    on_the_table = {"wizard-near": near, "hound-near": hound, "in-fog": fog}
    finding.answer(top, {**on_the_table, "clue": clue, "shunned": shun, "items": items})
    piece = piece_meant(finding.after_name(top, who, name, place), game.table.pieces)
    request = Search(who, piece, why.strip()).pinned(top.state)
    try:
        entry = top.play(request)
    except InFog:
        # The question has had its answer, so the search must not be left waiting on it.
        top.command.backlog.settle(top.command.backlog.resumed_by(request, top.state))
        top.command.commit()
        raise
    top.result["trap"] = any(isinstance(event, TrapSprung) for event in entry.events)
    _say_risks(top)


@command(PLAYING, "game treasure Barry --far")
def treasure(top: TableTop, name: FigureName, near: Near = None, items: Items = None) -> None:
    """Pick up a treasure token, such as one from Reveal Secret.

    Dice, in order: the treasure and its gold; loyalty, if far from the wizard; the spawn.
    """
    finding.answer(top, {"wizard-near": near, "items": items})
    top.play(PickUpToken(finding.figure(top, name)).pinned(top.state))


@command(PLAYING, "game loyalty Barry --or-flee")
def loyalty(
    top: TableTop,
    name: FigureName,
    modifier: Annotated[int, Option("--modifier", "-m", min=-99, max=99, help="Add to it.")] = 0,
    or_flee: Annotated[bool, Option("--or-flee", help="On a failure, run for the edge.")] = False,
) -> None:
    """Make a loyalty roll of your own. A search makes those that the rules call for.

    Dice: a d20. With the soldier's loyalty, it must be over 10.
    """
    roll_loyalty(top, RollLoyalty(finding.figure(top, name), modifier, or_flee).pinned(top.state))


@command(PLAYING, "game escape Barry")
def escape(top: TableTop, name: FigureName) -> None:
    """Record that a runaway has reached the table's edge."""
    top.play(Escape(finding.figure(top, name)).pinned(top.state))


@command(PLAYING, "game end --sell scroll")
def end(
    top: TableTop,
    sell: Annotated[
        list[str] | None, Option(metavar="ITEM", help="Sell a scroll or grimoire. Repeatable.")
    ] = None,
    pay: Annotated[
        list[str] | None, Option(metavar="NAME", help="Pay these; the rest leave. Repeatable.")
    ] = None,
) -> None:
    """End the game: survival, XP, selling and upkeep.

    Dice: a d20 for each figure that fell, the wizard first. When gold is short you choose what
    to sell and whom to pay; --auto sells nothing, and pays as many as it can.
    """
    finding.answer(top, {"sell-loot": finding.for_sale(top, sell or []), "wages": pay})
    top.play(EndGame(finding.wizard(top)).pinned(top.state))
    top.say_status("frostgrave")
