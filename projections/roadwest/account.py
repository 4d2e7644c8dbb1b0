"""An expedition written up as its report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from rollbook.domain.events import DiceRolled, Event
from rollbook.domain.names import counted, listed
from rollbook.domain.roadwest import fight_events as fight
from rollbook.domain.roadwest import hero_events as hero
from rollbook.domain.roadwest import trail_events as trail
from rollbook.domain.roadwest.canon_events import Account, Passage
from rollbook.domain.roadwest.coin import write_coin
from rollbook.domain.roadwest.reports import BOUNTY
from rollbook.domain.roadwest.state import HexId, Report, with_number
from rollbook.journal.notes import Note
from rollbook.journal.records import Entry
from rollbook.projections.roadwest import words
from rollbook.projections.roadwest.canon import find_words
from rollbook.projections.roadwest.excerpt import TRANSFER
from rollbook.projections.roadwest.rolls import amendments, moved_rolls
from rollbook.projections.view import Names, because


class _Watch(Struct):
    begun: trail.WatchBegun | None
    """None for the time before the first."""
    hex: HexId
    weather: str
    happenings: list[str] = []
    prose: list[Passage] = []

    @property
    def quiet(self) -> bool:
        return not (self.happenings or self.prose)

    @property
    def when(self) -> str:
        return f"day {self.begun.day}, watch {self.begun.watch}" if self.begun else "setting out"

    @property
    def doing(self) -> str:
        if self.begun is None:
            return "in Elmhearth"
        if self.begun.activity == "travel":
            return f"{'no headway from' if self.hex == self.begun.hex else 'travel to'} {self.hex}"
        return f"{self.begun.activity} in {self.hex}"


def account_of(story: Iterable[Entry | Note], names: Names) -> Account:
    """The story is one expedition's excerpt."""
    watches: list[_Watch] = []
    entries: list[Entry] = []
    afterword: list[Passage] = []
    for item in story:
        if isinstance(item, Note):
            voice = f"{names(item.subject)}: " if item.in_character else ""
            ended = isinstance(entries[-1].events[-1], trail.ExpeditionEnded)
            (afterword if ended else watches[-1].prose).append(Passage("prose", voice + item.text))
            continue
        entries.append(item)
        for event in item.events:
            _follow(watches, event, names)
    events = [event for entry in entries for event in entry.events]
    gains = (event for entry in entries if entry.procedure != TRANSFER for event in entry.events)
    rewards = (Passage("item", it) for event in gains if (it := _reward(event, names)))
    summary = (Passage("item", it) for it in _summary(events, watches, names))
    dice = (Passage("item", it) for it in _dice(entries, names))
    return Account(tuple(summary), (*_trail(watches), *afterword), tuple(rewards), tuple(dice))


def _follow(watches: list[_Watch], event: Event, names: Names) -> None:
    match event:
        case trail.ExpeditionStarted(hex=hex):
            watches.append(_Watch(None, hex, ""))
        case trail.WatchBegun(hex=hex):
            watches.append(_Watch(event, hex, watches[-1].weather))
        case trail.WeatherTurned(weather=weather):
            watches[-1].weather = weather
        case trail.PartyMoved(to=to):
            watches[-1].hex = to
        case trail.FindMade(find=find):
            watches[-1].happenings.append(f"{find.by} found {find.text}.")
        case trail.CreaturesMet(encounter=encounter) if encounter.response == "fight":
            pass  # The end of the fight tells of it.
        case _ if happening := _happening(event, names(event.subject)):
            watches[-1].happenings.append(happening)


def _happening(event: Event, name: str) -> str:
    match event:
        case trail.PartyLost():
            return "The party lost its way."
        case trail.CreaturesMet(encounter=it):
            return f"The party {words.RESPONSES[it.response]} {words.met(it)}."
        case fight.FightEnded():
            return f"The party {words.fight_words(event)}."
        case hero.HeroDied():
            return f"{name} died."
        case hero.DeathEscaped(injury=injury):
            how = f"at a price: {injury}" if injury else "by a twist of the story"
            return f"{name} escaped death {how}."
        case hero.ItemCrafted(item=item):
            return f"{name} made {item}."
        case hero.GoodsPurchased(amount=amount, item=item):
            return f"{name} {'bought' if amount or event.cause is None else 'gained'} {item}."
    return ""


def _trail(watches: Sequence[_Watch]) -> Iterator[Passage]:
    told = (it for it in watches if it.begun or not it.quiet)
    for quiet, group in groupby(told, key=lambda it: it.quiet):
        if not quiet:
            for it in group:
                heading = because(f"{it.when.capitalize()}, {it.doing}", it.weather.lower())
                yield Passage("item", " ".join((f"{heading}.", *it.happenings)))
                yield from it.prose
            continue
        first, *rest = group
        span = f" to {rest[-1].when}" if rest else ""
        count = counted(len(rest) + 1, "quiet watch", "quiet watches")
        yield Passage("item", f"{first.when.capitalize()}{span}: {count}.")


def _summary(events: Sequence[Event], watches: Sequence[_Watch], names: Names) -> Iterator[str]:
    for event in events[:1]:
        if isinstance(event, trail.ExpeditionStarted):
            yield f"Party: {listed(map(names, event.party))}"
    yield f"Route: {' → '.join(hex for hex, _ in groupby(it.hex for it in watches))}"
    last = watches[-1].begun
    yield f"Time: {counted(len(watches) - 1, 'watch', 'watches')}" + (
        f", over {counted(last.day, 'day')} (the weather is from a house table)" if last else ""
    )
    surveys = Counter(it.hex for it in events if isinstance(it, trail.HexSurveyed))
    yield f"Surveys: {', '.join(f'{n} of {hex}' for hex, n in surveys.items()) or 'none'}"
    met = (words.sighted(it) for it in events if isinstance(it, trail.CreaturesMet))
    yield f"Encounters: {'; '.join(met) or 'none'}"


def _dice(entries: Sequence[Entry], names: Names) -> Iterator[str]:
    rolls = [it for entry in entries for it in entry.events if isinstance(it, DiceRolled)]
    if typed := sum(bool(it.typed) for it in rolls):
        yield f"Typed in from physical dice: {typed:,} of {counted(len(rolls), 'roll')}"
    yield from amendments(entries, names)
    yield from moved_rolls(entries)


def _reward(event: Event, names: Names) -> str | None:
    name = names(event.subject)
    match event:
        case hero.TreasureTaken(_, amount, creature, number):
            return f"{write_coin(amount)} from {with_number(creature, number)}"
        case hero.CoinMoved(_, amount, why) if amount > 0:
            return because(f"{write_coin(amount)} to {name}", why)
        case hero.SkillImproved(_, skill, value):
            return f"{name}'s {skill} rose to {value}"
    return None


def written_report(report: Report, account: Account) -> Iterator[Passage]:
    revision = f", revision {report.revision}" if report.revision > 1 else ""
    yield Passage("title", f"Report of {words.credit(report)}{revision}")
    yield from account.summary
    if account.trail:
        yield Passage("heading", "On the trail")
        yield from account.trail
    if report.finds:
        yield Passage("heading", "Finds")
    for find in report.finds:
        struck = f" Struck out by the keeper: {find.struck}" if find.struck else ""
        credit = f"Found by {find.by} on day {find.day}."
        yield Passage("item", f"{find.hex}: {find_words(find)}. {credit}{struck}")
        if find.tale:
            yield Passage("prose", find.tale)
    yield Passage("heading", "Rewards")
    yield from account.rewards
    due = (
        "as the report is accepted" if report.status == "accepted" else "if the report is accepted"
    )
    yield Passage("item", f"A bounty of {write_coin(BOUNTY)} to {report.author}, {due}")
    if account.dice:
        yield Passage("heading", "Dice")
        yield from account.dice
