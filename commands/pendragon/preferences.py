"""Catches a misspelt standing answer now, rather than passing over it in silence every winter."""

import re

from rollbook.commands.table_top import TableTop
from rollbook.domain.names import find, plain
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.state import Knight
from rollbook.domain.pendragon.statistics import HIGHEST_VALUE, find_statistic
from rollbook.domain.pendragon.winter.living import STANDARDS
from rollbook.domain.questions import whole_number

LISTS_OF_STATISTICS = ("points", "courtly", "weapon", "traits", "religious", "fervor", "escort")


def vet(top: TableTop, knight: Knight, key: str, answer: str) -> None:
    topic = key.partition(":")[0]
    if topic == "standard" and any(letter.isdigit() for letter in answer):
        read_price(answer)
    elif topic == "standard":
        names = [row.text for row in top.campaign.table(top.state, STANDARDS).rows]
        find(answer, names, "standard of living")
    elif topic == "bonus" or (topic == "training" and plain(answer) not in ("skills", "none")):
        find_statistic(knight, answer)
    elif topic in LISTS_OF_STATISTICS:
        for part in re.split("[,;]", answer):
            find_statistic(knight, part.strip(" =:+0123456789"))
    elif topic == "fear" or (topic == "value" and plain(answer) != "skip"):
        whole_number(answer, 0, HIGHEST_VALUE)
