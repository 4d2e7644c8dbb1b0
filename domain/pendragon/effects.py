"""What the rows of the winter's tables can do. Sums are in pence."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook.domain.pendragon.state import Gender, Group, Outcome
from rollbook.domain.tables.table import Effect


class StartWith(Effect, frozen=True, tag="start-with"):
    statistics: dict[Group, dict[str, int]] = {}
    gear: tuple[str, ...] = ()
    glory: int = 0
    clothing: int = 0


class LoseAttribute(Effect, frozen=True, tag="lose-attribute"):
    attribute: str


class Standard(Effect, frozen=True, tag="standard"):
    """A standard of living. Its row's text is its name."""

    cost: int
    survival: int = 0
    cumulative: bool = False
    second_survival: int = 0
    childbirth: int = 0
    horses: int = 0
    annual_glory_percent: int = 100
    gains_glory: bool = True
    honor: int = 0
    vassal_honor: int = 0
    vassal_standing_percent: int = 100


class Dies(Effect, frozen=True, tag="dies"):
    in_childbirth: bool = False


class Leaves(Effect, frozen=True, tag="leaves"):
    pass


class GivesBirth(Effect, frozen=True, tag="gives-birth"):
    pass


class Newborn(Effect, frozen=True, tag="newborn"):
    gender: Gender


class FurtherRoll(Effect, frozen=True, tag="further-roll"):
    """A survival roll that follows the first. A second roll takes the "second survival" bonus."""

    table: str
    second: bool = True


class Match(Effect, frozen=True, tag="match"):
    dowry: str
    """Dice, in pounds."""
    glory: int


class Windfall(Effect, frozen=True, tag="windfall"):
    """Money to the knight or, below zero, from the knight."""

    pence: int


class Renown(Effect, frozen=True, tag="renown"):
    glory: int


class Fate(Effect, frozen=True, tag="fate"):
    modifier: int


class Ruin(Effect, frozen=True, tag="ruin"):
    """The manor's newest investment is destroyed."""


class Conflict(Effect, frozen=True, tag="conflict"):
    level: str
    dice: str


class Care(Effect, frozen=True, tag="care"):
    outcome: Outcome
    modifier: int


class Yield(Effect, frozen=True, tag="yield"):
    """The harvest for one pair of outcomes. Its row's text is its name."""

    steward: Outcome
    misfortune: Outcome
    times: int
    per: Annotated[int, Meta(ge=1)]
    steward_loses: bool | None = None


class Completed(Effect, frozen=True, tag="completed"):
    pass


class GloryForStatistics(Effect, frozen=True, tag="glory-for-statistics"):
    """Each statistic gives the glory of the highest band that it reaches."""

    of: Literal["traits", "passions", "APP"]
    bands: tuple[tuple[int, int | Literal["value"]], ...]
    cap: int | None = None


class GloryForIdeal(Effect, frozen=True, tag="glory-for-ideal"):
    ideal: Literal["chivalrous", "religious"]
    at: int
    glory: int


class GloryForLand(Effect, frozen=True, tag="glory-for-land"):
    cap: int


class GloryForLiving(Effect, frozen=True, tag="glory-for-living"):
    """The glory of the highest band that the standard's cost reaches."""

    bands: tuple[tuple[int, int | Literal["pounds spent"]], ...]
