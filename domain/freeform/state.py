"""Characters of a game whose rules Rollbook does not know."""

from typing import NewType

from msgspec import Struct

from rollbook.domain.state import GameState, SubjectId

Coins = NewType("Coins", int)


class Character(Struct):
    stats: dict[str, int | str] = {}
    gear: list[str] = []
    coin: Coins = Coins(0)


class Freeform(GameState, tag="freeform"):
    characters: dict[SubjectId, Character] = {}
