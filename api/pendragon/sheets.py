"""Reads a knight from a sheet of plain values. It invents nothing that the sheet lacks."""

import re
from collections.abc import Mapping
from unicodedata import normalize

from msgspec import Struct

from rollbook.api.readers.documents import Value, whole
from rollbook.domain.kit.fields import read_number
from rollbook.domain.names import plain, tidy_name
from rollbook.domain.pendragon.bounds import MOST_GLORY
from rollbook.domain.pendragon.corrections import read_gender
from rollbook.domain.pendragon.knighting import StartingSheet, with_opposites
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.state import GROUPS, Gender, Group, Skilled
from rollbook.domain.pendragon.statistics import (
    HIGHEST_VALUE,
    OLDEST,
    OPPOSITE,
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
# A horse's SIZ and a squire's Sword are not the knight's.
_OTHERS = {"horse", "horses", "charger", "mount", "squire", "squires", "wife", "children", "manor"}
_DERIVED = {
    "hit points", "total hit points", "hp", "damage", "healing rate", "move", "movement rate",
    "unconscious", "major wound", "knockdown", "armor", "armour", "total",
}  # fmt: skip
_SYNONYMS = {
    "faith": "religion",
    "sex": "gender",
    "money": "purse",
    "equipment": "gear",
    "inventory": "gear",
    "year born": "born",
}
_TICKED = ("true", "yes", "x", "1")


class Imported(Struct):
    name: str
    age: int | None
    gender: Gender
    sheet: StartingSheet
    not_understood: list[str]
    """Lines that the rules have no use for. Those with a value are kept as details."""


def read_knight(document: Mapping[str, Value], year: int) -> Imported:
    """The year turns a year of birth into an age."""
    reader = _Reader()
    reader.take_all(document, None)
    return reader.finished(year)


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
            key = plain(label)
            inner = _SECTIONS.get(key) or next((it for it in GROUPS if key.endswith(it)), section)
            if value is None or not key or (isinstance(value, dict | list) and key in _OTHERS):
                self.not_understood.append(label)
            elif isinstance(value, dict) and key == "details":
                self.details |= {name: _text(it) for name, it in value.items()}
            elif isinstance(value, dict):
                self.take_all(_as_statistics(label, value), inner)
            elif isinstance(value, list) and key in _SECTIONS:
                for it in value:
                    item = _as_statistics(label, it) if isinstance(it, dict) else {_text(it): None}
                    self.take_all(item, inner)
            elif _text(value):
                try:
                    self._take(label, value, section)
                except Refusal as refusal:
                    raise refusal.within(f'In the sheet, at "{label}":') from None

    def _take(self, label: str, value: Value, section: Group | None) -> None:
        key, text = _SYNONYMS.get(plain(label), plain(label)), _text(value)
        is_number = whole(text) is not None
        if key in self.lists:
            items = value if isinstance(value, list) else text.split(",")
            self.lists[key] += [tidy_name(_text(item)) for item in items if _text(item)]
        elif key in ("name", "gender") or (key == "religion" and text[0].isalpha()):
            self.words.setdefault(key, text)
        elif key in ("age", "glory", "earned glory") or (key == "born" and is_number):
            self.numbers[key] = _number(text, OLDEST if key == "age" else MOST_GLORY)
        elif key in ("purse", "clothing", "income"):
            self.numbers[key] = _pence(text, may_owe=key == "purse")
        elif key == "pence":
            self.numbers["purse"] = _pence(f"{text}d", may_owe=True)
        elif usual := usual_name(normalize("NFKC", label)):
            self._keep(*usual, text)
        elif section and section != "attributes" and is_number and key not in _DERIVED:
            self._keep(section, capitalised(label), text)
        else:
            self.details[capitalised(label)] = text
            self.not_understood.append(label)

    def _keep(self, group: Group, stat: str, text: str) -> None:
        if stat in OPPOSITE and (pair := re.fullmatch(r"([0-9]+) ?/ ?([0-9]+)", text)):
            self._keep(group, OPPOSITE[stat], pair[2])  # Chaste 13/7
            text = pair[1]
        value = _number(text, HIGHEST_VALUE)
        if self.values.group_of(stat) and self.values.value(stat) != value:
            raise Refusal(f"{stat} is given twice, as {self.values.value(stat)} and {value}.")
        if group == "attributes" and not value:
            raise Refusal(f"A {stat} of 0 means that the knight is dead.")
        self.values.group(self.values.group_of(stat) or group)[stat] = value

    def finished(self, year: int) -> Imported:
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
        sheet = StartingSheet(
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
        if "born" in numbers and 0 <= year - numbers["born"] <= OLDEST:
            numbers.setdefault("age", year - numbers["born"])
        return Imported(name, numbers.get("age"), gender, sheet, self.not_understood)

    def _checks(self) -> tuple[str, ...]:
        try:
            checks = [find_statistic(self.values, check) for check in self.lists["checks"]]
        except Refusal as refusal:
            raise refusal.within('In the sheet, at "checks":') from None
        self.not_understood += [f"a check on {it}" for it in checks if it in self.values.attributes]
        return tuple(dict.fromkeys(it for it in checks if it not in self.values.attributes))


def _as_statistics(label: str, entry: dict[str, Value]) -> dict[str, Value]:
    """A section as it is, and `{name: Sword, value: 15, checked: true}` as a statistic."""
    if "value" not in entry:
        return entry
    stat = _text(entry.get("name")) or label
    checked = _text(entry.get("checked") or entry.get("check")).lower() in _TICKED
    return {stat: entry["value"], "checks": [stat] if checked else []}


def _number(text: str, highest: int) -> int:
    number = whole(text)
    return read_number(text if number is None else str(number), highest)


def _pence(text: str, may_owe: bool) -> int:
    return -read_price(text[1:]) if may_owe and text[0] == "-" else read_price(text)


def _text(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
