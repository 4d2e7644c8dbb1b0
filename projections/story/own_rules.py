"""Moves, in their rules file's own words, and tracks. Any game's story can have them."""

import re
from collections.abc import Iterator

from rollbook.domain.events import Event, RowFound
from rollbook.domain.kit import events
from rollbook.domain.state import SubjectId
from rollbook.projections.story.facts import Fact, Kind, Noun, Quote
from rollbook.projections.story.lore import Step

_NAME = "{name}"
_ROLLS_AGAIN = re.compile(r"(?i)roll (?:again|twice)")
_SINGULAR = re.compile(r"\b(?:was|is|has|does)\b")

DID = Kind("{who} {what}{why}[{using}]", recurs=True)
NAMED = Kind("[{where}]{who:name}[{what}]{why}[{using}]", recurs=True)
HAPPENED = Kind("{what}", recurs=True)
MADE = Kind("{who} made the move {what}{why}[, and the outcome was {amount}]")
DREW = Kind("the dice said {what}", gathers=("what",))
TOOK_ON = Kind("{who} took on {amount}{why}: {what}", "{amount} lay ahead{why}: {what}")
BEGAN_TO_RUN = Kind("the clock of {what} began to run")
GAINED_ON = Kind("{who} made headway with {what}{why}", "there was headway with {what}{why}")
LOST_GROUND = Kind("{what} suffered a setback")
DREW_NEARER = Kind("{what} drew nearer", "the clock of {what} moved on")
DREW_BACK = Kind("{what} receded")
CAME_TO_A_HEAD = Kind("{what} came to a head", turning=True)
ENDED = Kind("{what} came to an end")
CAME_IN = Kind("{what} came into the story", gathers=("what",))
WENT_OUT = Kind("{what} passed out of the story", gathers=("what",))
LOT_FELL = Kind("the lot fell on {what}")


def in_its_words(tell: str, who: SubjectId, step: Step) -> Iterator[Fact]:
    """The words are a user's, so they fill slots, and are never read as a phrase."""
    before, name, after = re.sub(r"(?<!\.)\.$", "", " ".join(tell.split())).partition(_NAME)
    if not (name and who):
        if words := f"{before}{name}{after}".replace(_NAME, "someone"):
            yield HAPPENED(what=words)
        return
    person = step.person(who)
    after = after.replace(_NAME, person.name)
    # A player's reason goes with the deed, and not with what came of it.
    deed, comma, sequel = (after, "", "") if "“" in after else after.partition(", ")
    # The grammar may put "they" for the name, and could not make these verbs agree with it.
    if before or not after.startswith(" ") or (_SINGULAR.search(after) and not person.gender):
        yield NAMED(person, what=deed, where=before, using=comma + sequel)
    else:
        yield DID(person, what=deed[1:], using=comma + sequel)


def is_ours(event: Event, step: Step) -> bool:
    """A row is told here when a move or a phase rolled for it."""
    if type(event) is RowFound:
        return step.first(events.MoveBegun) is not None or step.entry.procedure.endswith("-phase")
    return type(event).__module__ == events.__name__


def facts(event: Event, step: Step) -> Iterator[Fact]:
    who = step.person(event.subject) if event.subject else None
    match event:
        case events.MoveMade(move=move, outcome=outcome, tell=""):
            begun = step.entry.events[0]
            is_the_players = isinstance(begun, events.MoveBegun) and begun.move == move
            if is_the_players and who and outcome:
                yield MADE(who, what=Quote(move), amount=Quote(outcome))
        case (
            events.MoveMade(tell=tell) | events.OfferTaken(tell=tell) | events.TwistCame(tell=tell)
        ):
            yield from in_its_words(tell, event.subject, step)
        case RowFound(table=table, text=text):
            is_prose = any(table in it.outline.tables for it in step.state.rules.values())
            if is_prose and text.endswith((".", "!")):
                yield from in_its_words(text, event.subject, step)
            elif not _ROLLS_AGAIN.match(text):
                yield DREW(what=Quote(" ".join(text.split())))
        case events.ItemPicked(item=item):
            yield LOT_FELL(what=item if item.istitle() or item.islower() else Quote(item))
        case _ if not step.first(events.RulesAdopted):
            yield from _of_a_track(event, step)


def _of_a_track(event: Event, step: Step) -> Iterator[Fact]:
    """What a move does to a track is for the move's own words to tell, until a clock is full."""
    who = step.person(event.subject) if event.subject else None
    by_hand = event is step.entry.events[0]
    match event:
        case events.TrackBegun(track=title, kind="track", rank=rank):
            yield TOOK_ON(who, what=Quote(title), amount=Noun(f"{rank} challenge".strip()))
        case events.TrackBegun(track=title, kind="clock"):
            yield BEGAN_TO_RUN(what=Quote(title))
        case events.TrackMarked(track=title, by=by, ticks=ticks, boxes=boxes) if by:
            it = step.state.tracks.get(title)
            if it and it.kind == "clock" and ticks == boxes:
                yield CAME_TO_A_HEAD(what=Quote(title))
            elif by_hand and it and it.kind == "clock":
                yield (DREW_NEARER if by > 0 else DREW_BACK)(what=Quote(title))
            elif by_hand:
                yield (
                    GAINED_ON(who, what=Quote(title)) if by > 0 else LOST_GROUND(what=Quote(title))
                )
        case events.TrackEnded(track=title) if by_hand:
            yield ENDED(what=Quote(title))
        case events.ItemListed(item=item) if by_hand:
            yield CAME_IN(what=Quote(item))
        case events.ItemStruck(item=item):
            yield WENT_OUT(what=Quote(item))
