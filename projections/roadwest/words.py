"""Road West's things in plain words."""

from rollbook.domain.names import counted, listed
from rollbook.domain.roadwest import fight_events as fight
from rollbook.domain.roadwest.state import (
    Affliction,
    Encounter,
    Equipment,
    Gauge,
    Monster,
    Report,
    with_number,
)
from rollbook.domain.roadwest.trail_events import CreaturesMet
from rollbook.projections.view import because

GAUGES: dict[Gauge, str] = {
    "hp": "HP",
    "max_hp": "Max HP",
    "mana": "Mana",
    "max_mana": "Max Mana",
    "armour": "Armour",
}
RESPONSES = {"avoid": "avoided", "talk": "talked with", "flee": "fled from", "fight": "faced"}


def met(encounter: Encounter) -> str:
    return with_number(encounter.title, encounter.number)


def sighted(event: CreaturesMet) -> str:
    return because(met(event.encounter), "a house number" * event.house_number)


def credit(report: Report) -> str:
    """The name that a report has in every campaign, whatever its number there."""
    return f"{report.author}'s expedition {report.expedition}"


def fight_words(event: fight.FightEnded) -> str:
    verb = {"won": "beat", "fled": "broke off from", "lost": "was beaten by"}[event.outcome]
    usual = event.faced if event.outcome == "won" else 0
    defeated = "" if event.defeated == usual else f", defeating {event.defeated}"
    return f"{verb} {listed(map(met, (event.encounter, *event.joined)))}{defeated}"


def statistics(it: Monster) -> str:
    values = {"CV": it.cv, "HP": it.hp, "DEX": it.dex, "Armour": it.armour, "Dodge": it.dodge}
    values |= {"Parry": it.parry, "Save": it.save}
    words = [f"{label} {value}" for label, value in values.items() if value is not None]
    for action in it.actions:
        uses = f"({action.uses} uses)" if action.uses > 1 else None
        parts = (f"{action.kind}:", action.name, action.skill, action.damage or None, uses)
        words.append(" ".join(str(part) for part in parts if part is not None))
    return ", ".join(words) or "nothing known"


def equipment_words(it: Equipment) -> str:
    value = {"armour": f"armour {it.armour}", "shield": f"armour {it.armour:+}"}.get(it.slot)
    return f"{it.item}: {value or f'{it.slot} {it.damage}'}"


def affliction_words(it: Affliction) -> str:
    effects = {
        f"{it.modifier:+} to skills": it.modifier,
        f"loses {it.harm} HP a round": it.harm,
        f"for {counted(it.rounds, 'round')}": it.rounds,
    }
    return ", ".join(words for words, number in effects.items() if number)
