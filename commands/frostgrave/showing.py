"""Commands that read a warband or the game in play."""

from typing import Annotated

from typer import Argument

from rollbook.commands.desk import Desk
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import READING
from rollbook.domain.frostgrave.roster import with_game, with_warband
from rollbook.domain.frostgrave.state import Frostgrave
from rollbook.domain.refusal import Refusal
from rollbook.projections.frostgrave import battlefield, warband


def _latest(desk: Desk) -> Frostgrave:
    """A warband can still be read when its wizard is dead."""
    game = desk.state.of(Frostgrave)
    return game if game.leader else with_warband(desk.state)


@command(READING, "warband show")
def show_warband(desk: Desk) -> None:
    """Show the roster, its loyalty, the wage bill and those who are gone."""
    game = _latest(desk)
    desk.say(warband.headline(desk.state), bold=True)
    desk.say_lines(warband.warband_lines(desk.state, desk.width))
    if game.battle:
        desk.say(battlefield.headline(game))
    desk.give(lambda: warband.warband_json(desk.state))


@command(READING, "warband loyalty Barry")
def show_loyalty(
    desk: Desk,
    name: Annotated[
        list[str] | None, Argument(metavar="[SOLDIER]", help="Else all, past and present.")
    ] = None,
) -> None:
    """Trace loyalty through the campaign, with its causes."""
    from rollbook.projections.frostgrave import loyalty

    game, state = _latest(desk), desk.state
    histories = loyalty.histories(desk.history())
    if name:
        if (who := desk.find(" ".join(name), "figure")) not in histories:
            raise Refusal(f"{state.name_of(who)} is a wizard, and has no loyalty.")
        histories = {who: histories[who]}
    for who, moments in histories.items():
        desk.say(loyalty.history_title(state, who), bold=True)
        desk.say_lines(loyalty.history_lines(moments, desk.width))
    desk.say(f"Wages: {warband.wages_words(game)}." if game.soldiers else "Nobody serves now.")
    desk.give(
        lambda: {
            "gold": game.warband.gold,
            "wage_bill": game.wage_bill,
            "soldiers": [loyalty.history_json(state, *it) for it in histories.items()],
        }
    )


@command(READING, "game show")
def show_game(desk: Desk) -> None:
    """Show the table, and each figure's exact chance of a trap."""
    desk.say(battlefield.headline(with_game(desk.state)), bold=True)
    desk.say_lines(battlefield.battlefield_lines(desk.state, desk.width))
    desk.give(lambda: battlefield.battlefield_json(desk.state))
