"""A knight's coming and going."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.cast import find_subject
from rollbook.domain.kit.fields import correction
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.pendragon.corrections import read_gender
from rollbook.domain.pendragon.events.sheet import KnightAdded
from rollbook.domain.pendragon.hints import Perhaps
from rollbook.domain.pendragon.kit import KIT
from rollbook.domain.pendragon.knighting import KNIGHTED_AT, AddKnight
from rollbook.domain.pendragon.state import (
    Kin,
    Pendragon,
    knight_in,
)
from rollbook.domain.pendragon.succession import Succeed, heirs_of
from rollbook.domain.pendragon.wounds import Slay
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY

Values = Mapping[str, int | str] | Sequence[tuple[str, int | str]]
"""Values for a new sheet, by name. Each is taken as a correction, in turn."""


class Knighted(Result, frozen=True):
    not_understood: Sequence[str]
    """The lines of the sheet that no rule will use."""

    @property
    def name(self) -> str:
        return self.the(KnightAdded).name


class Died(Result, frozen=True):
    was_succeeded: bool
    """The knight had retired, and so has an heir already."""


def pairs(values: Values) -> list[tuple[str, str]]:
    given = values.items() if isinstance(values, Mapping) else values
    return [(stat, str(value).strip()) for stat, value in given]


class Knights(Part):
    def add_knight(
        self,
        name: str = "",
        *,
        age: int | None = None,
        gender: str | None = None,
        values: Values = (),
        source: Path | None = None,
        **options: Unpack[Options],
    ) -> Knighted:
        """Add a knight, from house values or from the sheet in a file. Path("-") reads a paste."""
        action = self._open.act(options)
        sex, sheet, unused = read_gender(gender) if gender else "", None, []
        if source:
            from rollbook.api.pendragon.sheets import read_knight
            from rollbook.api.readers.documents import read_sheet

            read = read_knight(read_sheet(Path(source), name), action.state.year)
            name, sex, age = name or read.name, sex or read.gender, read.age if age is None else age
            sheet, unused = read.sheet, read.not_understood
            if age is None and not any(plain(stat) == "age" for stat, _ in pairs(values)):
                raise Refusal(
                    "The sheet gives no age, and Rollbook invents none.", Perhaps.GIVING_AN_AGE
                )
        if not name.strip():
            raise Refusal("The name is missing.", Perhaps.GIVING_A_NAME)
        request = AddKnight(
            NOBODY, tidy_name(name), KNIGHTED_AT if age is None else age, sex, sheet
        )
        who = action.do(request).events[0].subject
        for stat, value in pairs(values):
            action.do(correction(KIT, action.state, who, stat, value))
            if not knight_in(action.state, who).alive:
                raise Refusal(f"With {stat} at 0 the knight would be dead.")
        return action.finish(Knighted, not_understood=unused)

    def succeed(self, name: str, heir: str | None = None, **options: Unpack[Options]) -> Result:
        """Pass the manor, purse and household to an heir: by default, the eldest child."""
        action = self._open.act(options)
        state, who = action.state, action.find(name, "knight")
        family = {*state.of(Pendragon).household(who, Kin), *heirs_of(state, knight_in(state, who))}
        chosen = find_subject(state, heir, "kin", among=family) if heir else NOBODY
        return action.play(Succeed(who, chosen))

    def die(self, name: str, *, why: str = "", **options: Unpack[Options]) -> Died:
        """Record a knight's death."""
        action = self._open.act(options)
        who = action.find(name, "knight")
        succeeded = bool(knight_in(action.state, who).heir)
        return action.play(Slay(who, why.strip()), Died, was_succeeded=succeeded)
