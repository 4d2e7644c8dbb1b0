"""What the rows of Frostgrave's tables do."""

from typing import Literal

from rollbook.domain.frostgrave.state import Condition, ItemKind, RollKind
from rollbook.domain.tables.table import Effect


class School(Effect, frozen=True, tag="frostgrave.school"):
    name: str


class Soldier(Effect, frozen=True, tag="frostgrave.soldier"):
    type: str


class Gold(Effect, frozen=True, tag="frostgrave.gold"):
    amount: int | str
    """A number, or dice."""


class Items(Effect, frozen=True, tag="frostgrave.items"):
    kind: ItemKind
    count: int = 1


class Treasure(Effect, frozen=True, tag="frostgrave.treasure"):
    bonus: int = 0


class Omen(Effect, frozen=True, tag="frostgrave.omen"):
    """Changes the warband's next roll of one kind."""

    roll: RollKind
    by: int


class DeadThing(Effect, frozen=True, tag="frostgrave.dead-thing"):
    pass


class Clue(Effect, frozen=True, tag="frostgrave.clue"):
    bonus: int


class Premonition(Effect, frozen=True, tag="frostgrave.premonition"):
    pass


class Creatures(Effect, frozen=True, tag="frostgrave.creatures"):
    kind: str
    count: int | str = 1
    friendly: bool = False


class Encounter(Effect, frozen=True, tag="frostgrave.encounter"):
    distance: str = ""
    """Dice for inches from the figure, in a random direction."""


class StruckDown(Effect, frozen=True, tag="frostgrave.struck-down"):
    pass


class Shot(Effect, frozen=True, tag="frostgrave.shot"):
    bonus: int
    throws: Literal["back", "up"] | None = None
    """An inch for each point of damage. One who is thrown up takes the fall instead."""


class Pit(Effect, frozen=True, tag="frostgrave.pit"):
    inches: int


class Goop(Effect, frozen=True, tag="frostgrave.goop"):
    """A melee attack on all who are near, which costs actions instead of health."""

    bonus: int


class WillAttack(Effect, frozen=True, tag="frostgrave.will-attack"):
    """If it is resisted, the row's later effects do not happen."""

    bonus: int


class Afflict(Effect, frozen=True, tag="frostgrave.afflict"):
    condition: Condition
    changes: tuple[tuple[Literal["Move", "Fight", "Shoot", "Armour", "Will"], int], ...] = ()
    lasting: bool = False
    stacks: bool = False


class Disloyalty(Effect, frozen=True, tag="frostgrave.disloyalty"):
    loses: int


class Bolt(Effect, frozen=True, tag="frostgrave.bolt"):
    """The figure runs in a random direction."""

    inches: int


class LoseTurn(Effect, frozen=True, tag="frostgrave.lose-turn"):
    pass


class Fog(Effect, frozen=True, tag="frostgrave.fog"):
    pass


class Aftermath(Effect, frozen=True, tag="frostgrave.aftermath"):
    outcome: Literal["dead", "injured", "laid up", "robbed"]
