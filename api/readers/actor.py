"""An actor of Foundry VTT's Pendragon system, as a plain sheet.

Foundry stores the parts of each value, and adds them up only to show it.
"""

from collections.abc import Iterable

from msgspec import Struct, ValidationError, convert

from rollbook.api.readers.values import Value, whole
from rollbook.domain.refusal import Refusal

_ATTRIBUTE = ("value", "culture", "create", "poison", "disease", "sol", "age", "major", "winter")
_PARTS = {
    "skill": ("value", "culture", "family", "create", "winter"),
    "trait": ("value", "religious", "winter"),
    "passion": ("value", "inherit", "sol", "homeland", "winter"),
}
_TRAIT_PAIR = 20
_PENCE_IN_A_POUND = 240


class _Document(Struct):
    name: str = ""
    type: str = ""
    items: "list[_Document]" = []
    system: dict[str, object] = {}


def is_actor(document: dict[str, Value]) -> bool:
    system = document.get("system")
    return isinstance(system, dict) and ("items" in document or "stats" in system)


def sheet_in(document: dict[str, Value]) -> dict[str, Value]:
    try:
        actor = convert(document, _Document)
    except ValidationError as error:
        raise Refusal(f"That is not a Foundry actor that Rollbook can read: {error}.") from None
    if "siz" not in _mapping(actor.system.get("stats")) and not any(
        item.type == "passion" for item in actor.items
    ):
        raise Refusal("That Foundry actor is not of the Pendragon system, which is the one read.")
    sheet: dict[str, Value] = {"name": actor.name, "attributes": _attributes(actor)}
    checks: list[Value] = []
    for kind, parts in _PARTS.items():
        section: dict[str, Value] = {}
        for item in (it for it in actor.items if it.type == kind):
            # Foundry shows an NPC's bare value.
            total = _sum(
                item.name, item.system, parts[:1] if actor.type in ("npc", "follower") else parts
            )
            section[item.name] = max(total, 0)
            checks += [item.name] * (item.system.get("XP") is True)
            if isinstance(opposite := item.system.get("oppName"), str) and opposite:
                section[opposite] = max(_TRAIT_PAIR - total, 0)
                checks += [opposite] * (item.system.get("oppXP") is True)
        sheet[f"{kind}s"] = section
    sheet["checks"] = checks
    if deeds := [item for item in actor.items if item.type == "history"]:
        sheet["glory"] = sum(_sum(item.name, item.system, ["glory"]) for item in deeds)
    if money := _mapping(actor.system.get("money")):
        pounds, pence = (_sum("Money", money, [coin]) for coin in ("libra", "denarii"))
        sheet["pence"] = pounds * _PENCE_IN_A_POUND + pence
    if actor.system.get("born"):
        sheet["born"] = _sum(actor.name, actor.system, ["born"])
    for item in actor.items:
        if item.type in ("religion", "culture", "homeland", "class"):
            sheet[item.type] = item.name
        elif item.type not in (*_PARTS, "history"):
            sheet[f"{item.name} ({item.type})"] = None
    return sheet


def _attributes(actor: _Document) -> dict[str, Value]:
    culture = next((item.system for item in actor.items if item.type == "culture"), {})
    attributes: dict[str, Value] = {}
    for key, parts in _mapping(actor.system.get("stats")).items():
        total = _sum(key.upper(), _mapping(parts), _ATTRIBUTE)
        most = _sum(key.upper(), _mapping(_mapping(culture.get("stats")).get(key)), ["max"])
        attributes[key.upper()] = min(total, most or total)
    return attributes


def _mapping(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def _sum(name: str, fields: dict[str, object], parts: Iterable[str]) -> int:
    total = 0
    for part in parts:
        if (number := whole(fields.get(part) or 0)) is None:
            raise Refusal(f'In "{name}", {part} is "{fields[part]}", which is no whole number.')
        total += number
    return total
