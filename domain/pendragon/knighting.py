"""A new knight."""

from rollbook.domain.pendragon.effects import StartWith
from rollbook.domain.pendragon.events.goods import PurseCorrected
from rollbook.domain.pendragon.events.sheet import KnightAdded
from rollbook.domain.pendragon.state import Gender, Group
from rollbook.domain.pendragon.statistics import TRAIT_PAIRS
from rollbook.domain.play import Play
from rollbook.domain.requests import Request, must_be_new
from rollbook.domain.stored import Stored

KNIGHTED_AT = 21


class KnightSheet(Stored, frozen=True):
    """A sheet brought from elsewhere. What it lacks stays lacking."""

    statistics: dict[Group, dict[str, int]] = {}
    religion: str = ""
    glory: int = 0
    earned_glory: int = 0
    pence: int = 0
    clothing: int = 0
    income: int = 0
    checks: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    details: dict[str, str] = {}


def house_sheet(play: Play) -> KnightSheet:
    starts = [it for row in play.table("starting-knight").rows for it in row.each(StartWith)]
    statistics: dict[Group, dict[str, int]] = {}
    for start in starts:
        for group, values in start.statistics.items():
            statistics.setdefault(group, {}).update(values)
    statistics["traits"] = with_opposites(statistics.get("traits", {}))
    return KnightSheet(
        statistics,
        "Christian",
        glory=sum(start.glory for start in starts),
        clothing=sum(start.clothing for start in starts),
        gear=tuple(item for start in starts for item in start.gear),
    )


def with_opposites(traits: dict[str, int]) -> dict[str, int]:
    """Either side of a pair gives the other."""
    paired = {}
    for left, right in TRAIT_PAIRS.items():
        if left in traits or right in traits:
            paired[left] = traits.get(left, max(0, 20 - traits.get(right, 0)))
            paired[right] = traits.get(right, max(0, 20 - paired[left]))
    return paired | traits


class AddKnight(Request, frozen=True, tag="pendragon.add-knight"):
    name: str
    age: int = KNIGHTED_AT
    gender: Gender = ""
    sheet: KnightSheet | None = None
    """None gives the house's starting knight."""

    def perform(self, play: Play) -> None:
        must_be_new(play.state, self.name)
        sheet = self.sheet or house_sheet(play)
        who = play.state.new_id("knight", self.name)
        play.record(
            KnightAdded(
                who,
                self.name,
                self.age,
                sheet.statistics,
                self.gender,
                sheet.religion,
                sheet.glory,
                sheet.earned_glory,
                sheet.clothing,
                sheet.income,
                sheet.checks,
                sheet.gear,
                sheet.details,
                house_values=self.sheet is None,
            )
        )
        if sheet.pence:
            play.record(PurseCorrected(who, sheet.pence, "from the sheet"))
