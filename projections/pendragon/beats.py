"""What belongs in a knight's story, as sentences."""

from rollbook.domain.events import Event, RowFound
from rollbook.domain.names import listed
from rollbook.domain.pendragon.events import goods, household, manor, sheet, year
from rollbook.domain.pendragon.money import Money
from rollbook.domain.pendragon.statistics import CONCERN
from rollbook.domain.state import kind_of
from rollbook.projections.pendragon.words import relation_word
from rollbook.projections.view import Beat, Names, Weight

FAMOUS_AT = 16
_ERRANDS = {
    "Escort": "rode escort",
    "Illness": "lay ill",
    "Tournament": "rode to a tournament",
    "To the royal court": "was sent to the royal court",
    "To the lord's overlord": "was sent to the overlord's court",
    "A far escort": "escorted a traveller far from home",
    "A near escort": "escorted a traveller through the county",
    "A false alarm": "rode out on a false alarm",
    "A local tournament": "rode in a local tournament",
    "The commoners rise": "faced a rising of the commoners",
}


def beat(event: Event, names: Names) -> Beat | None:
    name = names(event.subject)
    if sentence := _turning_point(event, name, names):
        return Beat(_ended(sentence), Weight.TURNING_POINT)
    if sentence := _deed(event, name, names) or _fortune(event, name, names):
        return Beat(_ended(sentence))
    return None


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."


def _with(sentence: str, why: str) -> str:
    return f"{sentence}: {why}" if why else sentence


def _death(sentence: str, why: str) -> str:
    """`died at 56, of his wounds`, but `died at 56: a fall`."""
    runs_on = why.partition(" ")[0] in ("of", "in", "at", "by", "from", "on")
    return f"{sentence}, {why}" if runs_on else _with(sentence, why)


def _turning_point(event: Event, name: str, names: Names) -> str | None:
    match event:
        case sheet.KnightDied(age=age, why=why):
            return _death(f"{name} died at {age}", why)
        case household.HeirSucceeded(predecessor=predecessor, ward=ward):
            return f"{name}{', still under age,' * ward} succeeded {names(predecessor)}"
        case sheet.PulledThrough():
            return f"{name} lay near death, and lived"
        case household.CameOfAge():
            return f"{name} came of age and was knighted"
        case household.Married(knight=knight) | household.CharactersMarried(knight=knight):
            return f"{names(knight)} married {name}"
        case household.ChildBorn(mother=mother, knight=knight, gender=gender):
            parent = event.other_parent or knight
            father = f" {names(parent)}" if event.relation == "child" and parent != mother else ""
            return f"{names(mother)} bore{father} a {relation_word('child', gender)}, {name}"
        case household.DependantDied(age=age, why=why) if kind_of(event.subject) == "kin":
            return _death(f"{name} died {f'at {age}' if age else 'in infancy'}", why)
        case manor.ManorGranted(name=place):
            return f"{name} was granted {place}"
        case year.WentAstray(wandering=wandering):
            return f"{name} {'went mad' if wandering == 'mad' else 'was lost in the woods'}"
        case year.CameBack(was=was):
            return f"{name} {'was cured of madness' if was == 'mad' else 'came out of the woods'}"
        case year.TournamentWon(amount=amount):
            return f"{name} won the tournament, and a prize of {Money(amount)}"
    return None


def _deed(event: Event, name: str, names: Names) -> str | None:
    match event:
        case sheet.KnightAdded(age=age, line=line) if not line:
            return f"{name} entered the tale at {age}"
        case sheet.GloryEarned(amount=amount, why=why) if why and why != "the match":
            return _with(f"{name} {'won' if amount >= 0 else 'lost'} {abs(amount):,} glory", why)
        case RowFound(table="duties" | "unusual-events", text=errand) if errand in _ERRANDS:
            return f"{name} {_ERRANDS[errand]}"
        case household.MatchSought(found=found):
            return f"{name} {'went courting' if found else 'courted in vain'}"
        case year.LiegeServed(deed=deed):
            return f"{name} followed the liege lord: {deed}"
        case sheet.ContestDecided(result="wins" | "loses" as result, against=foe) if (
            foe and foe != event.subject
        ):
            verb = "bested" if result == "wins" else "was bested by"
            return f"{name} {verb} {names(foe)} at {event.stat}"
        case sheet.Wounded(major=True, why=why):
            return _with(f"{name} took a grievous wound", why)
        case sheet.EyeLost():
            return f"{name} lost an eye"
        case sheet.PassionGained(stat=stat, why=why) if (stat, why) != (CONCERN, "house"):
            return _with(f"{name} took on a new passion, {stat}", why * (why != "house"))
        case sheet.PassionLost(passion=passion, why=why):
            return _with(f"{name} was done with {passion}", why)
        case sheet.StatImproved(stat=stat, value=value) | sheet.StatTrained(stat=stat, value=value):
            if value == FAMOUS_AT and event.group in ("traits", "passions"):
                return f"{name} became known for {'being ' * (event.group == 'traits')}{stat}"
            if value == 20 and event.group == "skills":
                return f"{name} became a master of {stat}"
        case year.GloryTotalled(was=was, glory=glory) if glory // 1000 > was // 1000:
            return f"{name}'s glory passed {glory // 1000 * 1000:,}"
    return None


def _fortune(event: Event, name: str, names: Names) -> str | None:
    match event:
        case manor.IncomeTallied(income=amount, times=times, per=per) if times >= 2 * per:
            return f"{name}'s barns overflowed, with a harvest of {Money(amount)}"
        case manor.IncomeTallied(income=amount, times=times, per=per) if 2 * times < per:
            return f"{name}'s harvest failed, and brought in only {Money(amount)}"
        case goods.UpkeepPaid(living=living, changed=True):
            return f"{name}'s household turned to {living.standard} living"
        case goods.GoodsPurchased(amount=amount, item=item):
            return f"{name} bought {item} for {Money(-amount)}"
        case goods.GearGained(items=items, why=why) if items:
            return _with(f"{name} came by {listed(items)}", why)
        case sheet.AttributeLost(stat=stat, value=3):
            return f"{name} was left bedridden, with {stat} down to 3"
        case household.DependantDied(age=age, why=why):
            return _with(f"{name} died at {age}", why)
        case household.DependantLeft(why=why) if kind_of(event.subject) == "retainer":
            return _with(f"{name} left the household", why)
    return None
