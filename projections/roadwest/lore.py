"""The Wanderers' story."""

from collections.abc import Iterable, Iterator

from rollbook.domain.events import Event
from rollbook.domain.roadwest import canon_events as canon
from rollbook.domain.roadwest import fight_events as fight
from rollbook.domain.roadwest import hero_events as hero
from rollbook.domain.roadwest import trail_events as trail
from rollbook.domain.roadwest.coin import write_coin
from rollbook.domain.roadwest.state import Encounter
from rollbook.domain.state import SubjectId
from rollbook.projections.story import dealings
from rollbook.projections.story.facts import Fact, Kind, Noun, Quote
from rollbook.projections.story.lore import Lore, Step

JOINED = Kind("{who} joined the Wanderers", gathers=("who",))
ALLIED = Kind("{who} joined the Wanderers as {who:an ally|allies}", gathers=("who",))
DIED = Kind("{who} died", turning=True, gathers=("who",))
SPARED = Kind(
    "{who} escaped death by a twist of the story",
    "{who} escaped death at a price: {what}",
    turning=True,
)
MADE = Kind("{who} made {what}", gathers=("what",))
IMPROVED = Kind("{who:their} {what} rose to {amount}")
TOOK_TREASURE = Kind("{who} took {amount}{who:| each} in treasure", gathers=("who",))
TOOK_A_BOUNTY = Kind(
    "the Wanderers paid {whom} a bounty of {amount}{whom:| each}", gathers=("whom",)
)
LOST_THE_WAY = Kind("the party lost its way")
FOUND = Kind("on day {amount}, {who} found {what} in {where}[, home to {using}]", gathers=("what",))
MET = {
    "avoid": Kind("the party avoided {what}", "the party kept clear of {what}"),
    "talk": Kind("the party talked with {what}"),
    "flee": Kind("the party fled from {what}"),
    "fight": Kind("the party faced {what}"),
}
FOUGHT = {
    "won": Kind("the party beat {what}"),
    "fled": Kind("the party broke off from {what}[, having defeated {amount:words}]"),
    "lost": Kind("the party was beaten by {what}[, having defeated {amount:words}]"),
}
ENDED = Kind("the expedition ended in {where}, on day {amount}")
NAMED = Kind("the {what} became known as {using}[: {where}]", "of the {what} it was told: {where}")
STRUCK_OUT = Kind("the keeper struck out {what} in {where}")
ACCEPTED = Kind("report {amount} became canon")
JUDGED = Kind("the keeper {what} report {amount}")


class RoadWestLore(Lore):
    def facts(self, event: Event, step: Step) -> Iterator[Fact]:
        yield from _of_heroes(event, step)
        yield from _on_the_trail(event, step)
        yield from _of_the_canon(event)

    def party(self, event: Event) -> Iterable[SubjectId]:
        return event.party if isinstance(event, trail.ExpeditionStarted) else ()


def _of_heroes(event: Event, step: Step) -> Iterator[Fact]:
    person, who = step.person, event.subject
    match event:
        case hero.HeroAdded(sheet=sheet):
            yield (ALLIED if sheet.ally else JOINED)(person(who))
        case hero.HeroDied():
            yield DIED(person(who))
        case hero.DeathEscaped(injury=injury):
            yield SPARED(person(who), what=injury)
        case hero.GoodsPurchased() | hero.GoodsSold():
            gained, goods = isinstance(event, hero.GoodsPurchased), [Noun(event.item)]
            price = write_coin(abs(event.amount)) if event.amount else ""
            yield from dealings.goods_moved(event, step, goods, "", gained=gained, price=price)
        case hero.GearGiven(to=to, item=item, why=why):
            yield dealings.GAVE(person(who), person(to), what=Noun(item), why=why)
        case hero.ItemCrafted(item=item):
            yield MADE(person(who), what=Noun(item))
        case hero.SkillImproved(_, skill, value):
            yield IMPROVED(person(who), what=skill, amount=value)
        case hero.TreasureTaken(amount=amount):
            yield TOOK_TREASURE(person(who), amount=write_coin(amount))
        case hero.BountyPaid(amount=amount):
            yield TOOK_A_BOUNTY(None, person(who), amount=write_coin(amount))


def _on_the_trail(event: Event, step: Step) -> Iterator[Fact]:
    match event:
        case trail.PartyLost():
            yield LOST_THE_WAY()
        case trail.FindMade(find=it):
            finder = step.person(event.subject)
            yield FOUND(finder, what=it.text, where=it.hex, amount=it.day, using=it.inhabitants)
        case trail.CreaturesMet(encounter=it):
            yield MET[it.response](what=_foes(it), house="how many were met" * event.house_number)
        case fight.FightEnded(outcome=outcome):
            foes = (*map(_foes, (event.encounter, *event.joined)),)
            yield FOUGHT[outcome](what=foes, amount=event.defeated or None)
        case trail.ExpeditionEnded(_, _, hex, days):
            yield ENDED(where=hex, amount=days)


def _foes(encounter: Encounter) -> str:
    """A chart's title may already be a plural or a band, so the number goes beside it."""
    several = f", {encounter.number} strong" if encounter.number > 1 else ""
    return f"{encounter.title}{several}"


def _of_the_canon(event: Event) -> Iterator[Fact]:
    match event:
        case canon.FindNamed(text=text, name=name, tale=tale) if name or tale:
            yield NAMED(
                what=text, using=name, where=Quote(" ".join(tale.split())) if tale else None
            )
        case canon.FindStruck(text=text, hex=hex, why=why):
            yield STRUCK_OUT(what=text, where=hex, why=why)
        case canon.ReportAccepted(number=number):
            yield ACCEPTED(amount=number)
        case canon.ReportRejected(_, number, why):
            yield JUDGED(what="rejected", amount=number, why=why)
        case canon.VerdictReceived(_, number, report):
            yield JUDGED(what=report.status, amount=number, why=report.reason)
