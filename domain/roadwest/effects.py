"""What the rows of Road West's charts do."""

from rollbook.domain.tables.table import Effect


class IsFind(Effect, frozen=True, tag="roadwest.find"):
    """The row names something that goes on the map."""


class IsCreature(Effect, frozen=True, tag="roadwest.creature"):
    """The row names a creature. It comes alone unless the row rolls a number."""


class IsGoblinBand(Effect, frozen=True, tag="roadwest.goblin-band"):
    """The row names a group of goblins, and leads to their clan."""

    usual: int


class IsDire(Effect, frozen=True, tag="roadwest.dire"):
    """The creature that the row leads to is a dire one."""


class IsBadWeather(Effect, frozen=True, tag="roadwest.bad-weather"):
    pass


class Treasure(Effect, frozen=True, tag="roadwest.treasure"):
    cv: str
    copper: int
