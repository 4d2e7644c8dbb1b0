"""From `STAT VALUE` to the correction that it means."""

import re

from rollbook.domain.names import best_matches, find, plain
from rollbook.domain.pendragon import corrections
from rollbook.domain.pendragon.changes import living_sheet
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.state import Gender
from rollbook.domain.pendragon.statistics import (
    HIGHEST_VALUE,
    OLDEST,
    capitalised,
    find_or_name_statistic,
)
from rollbook.domain.questions import whole_number
from rollbook.domain.requests import Request
from rollbook.domain.state import State, SubjectId

MOST_GLORY = 10**9
_GENDERS: dict[str, Gender] = {
    "female": "female",
    "woman": "female",
    "male": "male",
    "man": "male",
    "other": "other",
    "nonbinary": "other",
}


def read_gender(typed: str) -> Gender:
    meant = {_GENDERS[word] for word in best_matches(typed, _GENDERS)}
    return meant.pop() if len(meant) == 1 else _GENDERS[find(typed, _GENDERS, "gender")]


def read_number(typed: str, highest: int) -> int:
    return whole_number(re.sub(r",(?=[0-9]{3}\b)", "", typed), 0, highest)


def correction(state: State, who: SubjectId, stat: str, value: str, why: str = "") -> Request:
    match plain(stat):
        case "age":
            return corrections.CorrectAge(who, read_number(value, OLDEST), why)
        case "gender":
            return corrections.CorrectGender(who, read_gender(value), why)
        case "glory" | "earned glory" as figure:
            return corrections.CorrectFigure(who, figure, read_number(value, MOST_GLORY), why)
        case "pence":
            pence = read_price(f"{value}d" if value.isdigit() else value)
            return corrections.CorrectFigure(who, "purse", int(pence), why)
        case "purse" | "clothing" | "income" as figure:
            return corrections.CorrectFigure(who, figure, int(read_price(value)), why)
        case "religion" | "faith" if not value.lstrip("+-").isdigit():
            return corrections.CorrectReligion(who, capitalised(value), why)
        case "standard":
            return corrections.CorrectStandard(who, value, why=why)
        case "lord" | "lords standard" | "lord s standard":
            return corrections.CorrectStandard(who, value, lords=True, why=why)
    group, name = find_or_name_statistic(living_sheet(state, who), stat)
    return corrections.CorrectStat(who, group, name, read_number(value, HIGHEST_VALUE), why)
