"""Road West's things in plain words."""

from rollbook.domain.roadwest import fight_events as fight
from rollbook.domain.roadwest.state import Encounter, Gauge, Report, with_number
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
    usual = event.encounter.number if event.outcome == "won" else 0
    defeated = "" if event.defeated == usual else f", defeating {event.defeated}"
    return f"{verb} {met(event.encounter)}{defeated}"
