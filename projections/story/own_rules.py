"""Moves, in their rules file's own words, and tracks. Any game's story can have them."""

import re
from collections.abc import Iterator

from rollbook.domain.events import Event, RowFound
from rollbook.domain.kit import events
from rollbook.domain.state import SubjectId
from rollbook.projections.story.english import continuing
from rollbook.projections.story.facts import Fact, Kind, Noun, Quote
from rollbook.projections.story.lore import Step

_NAME = "{name}"
_ROLLS_AGAIN = re.compile(r"(?i)roll (?:again|twice)")
_SINGULAR = re.compile(r"\b(?:was|is|has|does)\b")
_OF_ONE = re.compile(r"^['’]|\d|\b(?:an?|he|she|him|his|her|himself|herself|alone)\b|\{name\}")
"""Said of two people, these words would be wrong, or would make one thing of two."""
_CLAUSE = re.compile(r"(?:“[^”]*”|(?!, ).)*")


def _in_own_words(phrase: str) -> dict[bool, Kind]:
    """By whether the words would do for several people."""
    return {it: Kind(phrase, recurs=True, gathers=("who",) if it else ()) for it in (False, True)}


DID = _in_own_words("{who} {what}{why}[{using}]")
NAMED = _in_own_words("[{where}]{who:name}[{what}]{why}[{using}]")
HAPPENED = Kind("{what}", recurs=True)
CAME_TO_PASS = Kind("{what}", turning=True)
BEFELL = Kind("for {whom:name}, {what}", gathers=("whom",))
BEFELL_AS_WRITTEN = Kind("for {whom:name}: {what}", gathers=("whom",))
MADE = Kind("{who} made the move {what}{why}[, and the outcome was {amount}]")
DREW = Kind("{who} drew {what}", "the dice said {what}", gathers=("what",))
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
        words = f"{before}{name}{after}".replace(_NAME, "someone")
        if words and who and _is_for_everyone(step):
            words = continuing(words)
            kind = BEFELL_AS_WRITTEN if words[0].isupper() else BEFELL
            yield kind(None, step.person(who), what=words)
        elif words:
            yield (CAME_TO_PASS if not who and _spent(step) else HAPPENED)(what=words)
        return
    person = step.person(who)
    # The grammar may put "they" for the name, and could not make these verbs agree with it.
    is_singular = bool(_SINGULAR.search(after))
    suits_several = not (is_singular or _OF_ONE.search(after))
    after = after.replace(_NAME, person.name)
    # A player's reason goes with the deed, and not with what came of it.
    deed = _CLAUSE.findall(after)[0]
    sequel = after.removeprefix(deed)
    if before or not after.startswith(" ") or (is_singular and not person.gender):
        yield NAMED[suits_several](person, what=deed, where=before, using=sequel)
    else:
        yield DID[suits_several](person, what=deed[1:], using=sequel)


def _is_for_everyone(step: Step) -> bool:
    """A phase or a winter, where nothing else would show whose event it was."""
    return not isinstance(step.entry.events[0], events.MoveBegun)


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
        case events.ItemPicked(item=item) if not step.tells(item):
            yield LOT_FELL(what=item if item.istitle() or item.islower() else Quote(item))
        case _ if not step.first(events.RulesAdopted):
            yield from _of_a_track(event, step)


def _spent(step: Step) -> set[str]:
    """The clocks that filled, and that a move then emptied. Its words say what came of it."""
    marks = [*step.each(events.TrackMarked)]
    filled = {it.track for it in marks if it.by > 0 and it.ticks == it.boxes}
    has_words = any(it.tell for it in step.each(events.MoveMade))
    return {it.track for it in marks if has_words and it.by < 0 and it.track in filled}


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
            if it and it.kind == "clock" and ticks == boxes and title not in _spent(step):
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
        case events.ItemStruck(item=item) if not step.tells(item):
            yield WENT_OUT(what=Quote(item))
