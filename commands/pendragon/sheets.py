"""Reads a knight from a sheet of plain values. It invents nothing that the sheet lacks."""

from collections.abc import Mapping

from msgspec import Struct

from rollbook.commands.documents import Value
from rollbook.commands.pendragon.corrections import MOST_GLORY, read_gender, read_number
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.pendragon.knighting import KnightSheet, with_opposites
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.state import GROUPS, Gender, Group, Skilled
from rollbook.domain.pendragon.statistics import (
    HIGHEST_VALUE,
    OLDEST,
    TRAIT_PAIRS,
    capitalised,
    find_statistic,
    usual_name,
)
from rollbook.domain.refusal import Refusal

_SECTIONS: dict[str, Group] = {
    **{group: group for group in GROUPS},
    "characteristics": "attributes",
    "personality traits": "traits",
    "combat skills": "skills",
    "weapons": "skills",
    "weapon skills": "skills",
}


class Imported(Struct):
    name: str
    age: int | None
    gender: Gender
    sheet: KnightSheet
    not_understood: list[str]
    """Lines that the rules have no use for. Those with a value are kept as details."""


def read_knight(document: Mapping[str, Value]) -> Imported:
    reader = _Reader()
    reader.take_all(document, None)
    return reader.finished()


class _Reader:
    def __init__(self) -> None:
        self.values = Skilled(age=0)
        self.words: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        self.lists: dict[str, list[str]] = {"checks": [], "gear": []}
        self.details: dict[str, str] = {}
        self.not_understood: list[str] = []

    def take_all(self, document: Mapping[str, Value], section: Group | None) -> None:
        for label, value in document.items():
            if isinstance(value, dict) and plain(label) == "details":
                self.details |= {name: _text(it) for name, it in value.items()}
            elif isinstance(value, dict):
                self.take_all(value, _SECTIONS.get(plain(label), section))
            elif value is not None and _text(value):
                try:
                    self._take(label, value, section)
                except Refusal as refusal:
                    raise Refusal(f'In the sheet, at "{label}": {refusal}') from None

    def _take(self, label: str, value: Value, section: Group | None) -> None:
        key, text = plain(label), _text(value)
        if key in self.lists:
            items = value if isinstance(value, list) else text.split(",")
            self.lists[key] += [tidy_name(_text(item)) for item in items if _text(item)]
        elif key in ("name", "gender") or (key in ("religion", "faith") and text[0].isalpha()):
            self.words[key.replace("faith", "religion")] = text
        elif key in ("age", "glory", "earned glory"):
            self.numbers[key] = read_number(text, OLDEST if key == "age" else MOST_GLORY)
        elif key in ("purse", "clothing", "income"):
            self.numbers[key] = int(read_price(text))
        elif key == "pence":
            self.numbers["purse"] = int(read_price(f"{text}d"))
        elif usual := usual_name(label):
            self._keep(*usual, text)
        elif section in ("skills", "passions", "traits") and section:
            self._keep(section, capitalised(label), text)
        else:
            self.details[capitalised(label)] = text
            self.not_understood.append(label)

    def _keep(self, group: Group, stat: str, text: str) -> None:
        value = read_number(text, HIGHEST_VALUE)
        if self.values.group_of(stat) and self.values.value(stat) != value:
            raise Refusal(f"{stat} is given twice, as {self.values.value(stat)} and {value}.")
        if group == "attributes" and not value:
            raise Refusal(f"A {stat} of 0 means that the knight is dead.")
        self.values.group(self.values.group_of(stat) or group)[stat] = value

    def finished(self) -> Imported:
        values, numbers = self.values, self.numbers
        if not any(map(values.group, GROUPS)):
            raise Refusal(
                "The sheet holds no attribute, skill, trait or passion that Rollbook knows."
            )
        if "Pious" in values.traits and "Spiritual" not in values.traits:
            values.traits["Spiritual"] = values.traits.pop("Pious")
        values.traits = with_opposites(values.traits)
        for left, right in TRAIT_PAIRS.items():
            low, high = sorted((values.traits.get(left, 0), values.traits.get(right, 20)))
            if low != max(0, 20 - high):
                raise Refusal(
                    f"In the sheet, {left} {values.traits[left]} and {right} "
                    f"{values.traits[right]} do not sum to 20. Mend one, or give only one."
                )
        sheet = KnightSheet(
            {group: values.group(group) for group in GROUPS},
            capitalised(self.words["religion"]) if "religion" in self.words else "",
            numbers.get("glory", 0),
            numbers.get("earned glory", 0),
            numbers.get("purse", 0),
            numbers.get("clothing", 0),
            numbers.get("income", 0),
            self._checks(),
            tuple(self.lists["gear"]),
            self.details,
        )
        gender = read_gender(self.words["gender"]) if "gender" in self.words else ""
        name = self.words.get("name", "")
        return Imported(name, numbers.get("age"), gender, sheet, self.not_understood)

    def _checks(self) -> tuple[str, ...]:
        try:
            checks = [find_statistic(self.values, check) for check in self.lists["checks"]]
        except Refusal as refusal:
            raise Refusal(f'In the sheet, at "checks": {refusal}') from None
        self.not_understood += [f"a check on {it}" for it in checks if it in self.values.attributes]
        return tuple(dict.fromkeys(it for it in checks if it not in self.values.attributes))


def _text(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
