"""What completes Road West's parameters, and those that several of its commands have."""

from collections.abc import Iterable
from typing import Annotated

from typer import Argument

from rollbook.commands.framework.parameters import Completes, Typing


def _foes(typing: Typing) -> Iterable[str]:
    return typing.console.campaign.roadwest.foes()


def _creatures(typing: Typing) -> Iterable[str]:
    return (it.name for it in typing.console.campaign.roadwest.bestiary().monsters)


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
