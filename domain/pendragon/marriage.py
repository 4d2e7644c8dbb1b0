"""Marriage: free below one's class, by a house table for an equal or better, or as the GM says."""

from rollbook.domain.events import Cause
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.dependants import (
    ask_a_name,
    must_be_adult,
    must_be_unmarried,
    new_dependant,
)
from rollbook.domain.pendragon.effects import Match
from rollbook.domain.pendragon.events.goods import MoneyEarned
from rollbook.domain.pendragon.events.household import Married, MatchSought
from rollbook.domain.pendragon.events.sheet import GloryEarned
from rollbook.domain.pendragon.money import POUND
from rollbook.domain.pendragon.state import Gender, Knight
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request

SPOUSE_AGE = 21


class Marry(Request, frozen=True, tag="pendragon.marry"):
    name: str = ""
    age: int = SPOUSE_AGE
    gender: Gender = ""
    seek: bool = False
    """Roll for an equal or better match, which sets the dowry and glory."""
    dowry: int = 0
    glory: int = 0

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        must_be_unmarried(play, knight)
        must_be_adult(play.state.name_of(knight.id), knight.age)
        must_be_adult(self.name or "The spouse", self.age)
        if not self.seek:
            self._wed(play, knight, self.dowry, self.glory)
            return
        if knight.year.sought_match:
            raise Refusal(f"{play.state.name_of(knight.id)} has already sought a match this year.")
        row, roll = play.consult("marriage", knight.id, modifier=knight.years_waited)
        match = next(row.each(Match), None)
        play.record(MatchSought(knight.id, found=bool(match), cause=roll.key))
        if match:
            dowry = play.roll(match.dowry, knight.id, "dowry")
            self._wed(play, knight, max(0, dowry.total) * POUND, match.glory, dowry.key)

    def _wed(self, play: Play, knight: Knight, dowry: int, glory: int, cause: Cause = None) -> None:
        gender = self.gender or ("male" if knight.gender == "female" else "female")
        name, house = self.name, False
        if not name:
            prompt = f"Whom does {play.state.name_of(knight.id)} marry?"
            name, house = ask_a_name(play, knight, gender, "spouse-name", prompt)
        who = new_dependant(play, knight, "kin", name)
        play.record(
            Married(
                who, knight.id, name, "spouse", self.age, gender, married=True, house_name=house
            )
        )
        if dowry:
            play.record(MoneyEarned(knight.id, dowry, "a dowry", cause=cause))
        if glory:
            play.record(GloryEarned(knight.id, glory, "the match"))
