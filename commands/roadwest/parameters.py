"""What completes Road West's parameters, and those that several of its commands have."""

from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework.parameters import Completes, Typing
from rollbook.domain.roadwest.bestiary import HIGHEST


def _foes(typing: Typing) -> Iterable[str]:
    return typing.console.campaign.roadwest.foes()


def _creatures(typing: Typing) -> Iterable[str]:
    game = typing.console.campaign.roadwest
    return dict.fromkeys(it.name for it in (*game.bestiary().monsters, *game.stand_ins().monsters))


def _reports(typing: Typing) -> Iterable[str]:
    return map(str, typing.console.campaign.roadwest.reports().by_number)


FOE = Completes(_foes)
FIGHTER = Completes(lambda it: [*_foes(it), *it.console.campaign.names()])
CREATURE = Completes(_creatures)
HEX = Completes(lambda it: it.console.campaign.roadwest.map().hexes, are_names=False)
REPORT = Completes(_reports, are_names=False)

Which = Annotated[
    int | None, Argument(metavar="[N]", help="The default is the latest report."), REPORT
]
SpellName = Annotated[list[str], Argument(metavar="SPELL")]
Mana = Annotated[int, Option(metavar="N", min=0, max=HIGHEST, help="What it costs.")]
Healing = Annotated[str, Option("--heal", metavar="DICE", help="The HP that it restores.")]
