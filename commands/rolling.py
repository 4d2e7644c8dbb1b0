"""A free roll."""

from typing import Annotated

from typer import Argument

from rollbook.commands.declare import PLAYING, For, Why, command
from rollbook.commands.table_top import TableTop
from rollbook.domain.dice.notation import with_digit_dice
from rollbook.domain.events import DiceRolled
from rollbook.domain.requests import Roll
from rollbook.domain.state import NOBODY


@command(PLAYING, 'roll 2d6+1 --for Rodric --why "Falling off the wall"')
def roll(
    top: TableTop,
    notation: Annotated[
        list[str], Argument(metavar="DICE", help="Such as 2d6+1, 4d6kh3, d%, 3d6! or 2d20*10.")
    ],
    name: For = None,
    why: Why = "",
) -> None:
    """Roll any dice, and record them."""
    who = top.find(name) if name else NOBODY
    entry = top.play(
        Roll(who, with_digit_dice(" ".join(notation).strip()), why.strip()).pinned(top.state)
    )
    rolled = next(event for event in entry.events if isinstance(event, DiceRolled))
    top.result.update(total=rolled.total, faces=rolled.faces)
