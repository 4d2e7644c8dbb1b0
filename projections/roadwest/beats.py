"""Each event that belongs in the story, in a whole sentence."""

from rollbook.domain.events import Event
from rollbook.domain.names import listed
from rollbook.domain.roadwest import canon_events as canon
from rollbook.domain.roadwest import fight_events as fight
from rollbook.domain.roadwest import hero_events as hero
from rollbook.domain.roadwest import trail_events as trail
from rollbook.domain.roadwest.coin import write_coin
from rollbook.projections.roadwest.words import RESPONSES, fight_words, met
from rollbook.projections.view import Beat, Names, Weight, because


def beat(event: Event, names: Names) -> Beat | None:
    name = names(event.subject)
    match event:
        case trail.ExpeditionStarted(_, number, party):
            return Beat(f"Expedition {number}: {listed(map(names, party))}", Weight.CHAPTER)
        case hero.HeroDied():
            return Beat(f"{name} died.", Weight.TURNING_POINT)
        case hero.DeathEscaped(injury=injury):
            how = f"at a price: {injury}" if injury else "by a twist of the story"
            return Beat(f"{name} escaped death {how}.", Weight.TURNING_POINT)
    return Beat(text) if (text := _notable(event, name)) else None


def _notable(event: Event, name: str) -> str | None:
    match event:
        case hero.HeroAdded(sheet=sheet):
            return f"{name} joined the Wanderers{' as an ally' * sheet.ally}."
        case hero.GoodsPurchased(amount=0, item=item) if event.cause is not None:
            return f"{name} gained {item}."
        case hero.GoodsSold(amount=0, item=item) if event.cause is not None:
            return f"{name} lost {item}."
        case hero.GoodsPurchased(item=item):
            return f"{name} bought {item}."
        case hero.GoodsSold(item=item):
            return f"{name} sold {item}."
        case hero.ItemCrafted(item=item):
            return f"{name} made {item}."
        case hero.SkillImproved(_, skill, value):
            return f"{name}'s {skill} rose to {value}."
        case hero.TreasureTaken(amount=amount):
            return f"{name} took {write_coin(amount)} in treasure."
        case hero.BountyPaid(amount=amount):
            return f"The Wanderers paid {name} a bounty of {write_coin(amount)}."
        case trail.PartyLost():
            return "The party lost its way."
        case trail.FindMade(find=find):
            home = f", home to {find.inhabitants}" if find.inhabitants else ""
            return f"On day {find.day}, {name} found {find.text} in {find.hex}{home}."
        case trail.CreaturesMet(encounter=it):
            return f"The party {RESPONSES[it.response]} {met(it)}."
        case fight.FightEnded():
            return f"The party {fight_words(event)}."
        case trail.ExpeditionEnded(_, _, hex, days):
            return f"The expedition ended in {hex}, on day {days}."
        case canon.FindNamed(text=text, name=given, tale=tale):
            return f"The {text} became known as {given}. {tale}".strip() if given else tale
        case canon.FindStruck(text=text, hex=hex, why=why):
            return f"The keeper struck out {text} in {hex}: {why}."
        case canon.ReportAccepted(number=number):
            return f"Report {number} became canon."
        case canon.ReportRejected(_, number, why):
            return because(f"The keeper rejected report {number}", why) + "."
        case canon.VerdictReceived(_, number, report):
            return because(f"The keeper {report.status} report {number}", report.reason) + "."
    return None
