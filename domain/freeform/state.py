"""Characters of a game whose rules Rollbook does not know."""

from msgspec import Struct

from rollbook.domain.state import GameState, SubjectId


class Character(Struct):
    stats: dict[str, int | str] = {}
    gear: list[str] = []
    coin: int = 0


class Freeform(GameState, tag="freeform"):
    characters: dict[SubjectId, Character] = {}
