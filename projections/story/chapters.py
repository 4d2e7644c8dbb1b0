"""The history cut into chapters, with what is routine left out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import groupby

from msgspec import Struct

from rollbook.domain.events import (
    Amendment,
    DiceRolled,
    Event,
    RowFound,
    SessionEnded,
    SessionStarted,
    tag_of,
)
from rollbook.domain.state import NOBODY, State, SubjectId
from rollbook.journal.journal import apply_entry
from rollbook.journal.notes import Note
from rollbook.journal.records import Entry
from rollbook.projections.telling import Teller
from rollbook.projections.view import View, Views, Weight, game_of

LONGEST_CHAPTER = 300
"""Past this many moments a chapter runs on in another, so that none fills the memory."""


class Kind(Enum):
    TURNING_POINT = "turning point"
    NOTABLE = "notable"
    NOTE = "note"
    AMENDMENT = "amendment"
    DICE = "dice"


class Moment(Struct, frozen=True, array_like=True, gc=False):
    kind: Kind
    text: str
    subject: SubjectId = NOBODY
    """Whose step or note it was."""
    mentions: tuple[SubjectId, ...] = ()
    """The characters and places that the text names."""
    command: int = 0
    house: bool = False
    in_character: bool = False
    secret: bool = False
    rolls: tuple[str, ...] = ()

    @property
    def is_sentence(self) -> bool:
        return self.kind in (Kind.TURNING_POINT, Kind.NOTABLE)


class Chapter(Struct, array_like=True):
    """A stretch of one year: a session, an expedition or a battle, or what lies between them."""

    year: int
    session: int
    """The number of the open session, or 0."""
    title: str = ""
    game: str = ""
    """Set in a game's own chapter, which ends when another game has something to tell."""
    party: tuple[SubjectId, ...] = ()
    """Whom the game's chapter is about."""
    runs_on: bool = False
    """It continues the chapter before."""
    last_entry: int = 0
    moments: list[Moment] = []


class Storyteller:
    """`final` is the state where the story ends, which knows every name."""

    def __init__(
        self, views: Views, final: State, *, dice: bool = False, secrets: bool = False
    ) -> None:
        self.views = views
        self.final = final
        self.dice = dice
        self.secrets = secrets
        self.names = final.name_of
        self._teller = Teller(views, self.names)
        self._places: dict[View, Mapping[str, SubjectId]] = {}

    def chapters(self, story: Iterable[Entry | Note], state: State) -> Iterator[Chapter]:
        """Every chapter, empty ones too. `state` is from before the story, and is used up."""
        chapter = _opened(state)
        for item in story:
            if isinstance(item, Note):
                if self.secrets or not item.secret:
                    chapter.moments.append(_note(item))
                continue
            told = [it for it, _ in groupby(self._told(item, state))]  # once, if said twice
            apply_entry(state, item)
            game = game_of(item.procedure)
            if told and chapter.game and game and game != chapter.game:
                yield chapter
                chapter = _opened(state)
            for it in told:
                if isinstance(it, Chapter):
                    yield chapter
                    chapter = it
                else:
                    chapter.moments.append(it)
            chapter.last_entry = item.number
            if state.year != chapter.year:
                yield chapter
                chapter = _opened(state)
            elif len(chapter.moments) >= LONGEST_CHAPTER:
                yield chapter
                chapter = Chapter(
                    chapter.year, chapter.session, "", chapter.game, chapter.party, runs_on=True
                )
        yield chapter

    def _told(self, entry: Entry, state: State) -> Iterator[Moment | Chapter]:
        """An entry's moments, and the chapters that it opens among them."""
        own = self.views.of_entry(entry)
        house_rolls = set()
        for event in entry.events:
            if type(event) is DiceRolled:
                if event.amendments:
                    yield self._amendment(event, entry)
            elif type(event) is SessionStarted:
                title = f"Session {event.number}: {event.title}".removesuffix(": ")
                yield Chapter(entry.year, event.number, title)
            elif type(event) is SessionEnded:
                yield Chapter(entry.year, 0)
            else:
                if type(event) is RowFound and event.origin == "house":
                    house_rolls.add(event.cause)
                game = game_of(tag_of(event))
                view = self.views[game] if game else own
                if beat := view.beat(event, self.names):
                    text, mentions = self._sentence(event, view, state)
                    if beat.weight is Weight.CHAPTER:
                        party = (event.subject, *mentions)
                        yield Chapter(entry.year, _session(state), beat.text, game, party)
                    else:
                        kind, house = Kind(beat.weight.value), event.cause in house_rolls
                        subject = entry.subject or event.subject
                        yield Moment(kind, text, subject, mentions, entry.command, house)
        if self.dice and (rolls := [it for it in self._teller.rows(entry) if it.roll]):
            lines = tuple(" ".join(str(it).replace("  ", ", ").split()) for it in rolls)
            rollers = tuple(dict.fromkeys(it.subject for it in rolls))
            heading = str(own.heading(entry, self.names))
            yield Moment(Kind.DICE, heading, entry.subject, rollers, entry.command, rolls=lines)

    def _sentence(
        self, event: Event, view: View, state: State
    ) -> tuple[str, tuple[SubjectId, ...]]:
        """The beat again, more slowly: with its subject introduced, and noting whom it names."""
        asked: dict[SubjectId, None] = {}

        def noted(subject: SubjectId) -> str:
            asked[subject] = None
            return self.names(subject)

        def introducing(subject: SubjectId) -> str:
            is_stranger = subject == event.subject and subject in state.cast
            if is_stranger and state.cast[subject].minor:
                return view.introduced(state, subject, noted)
            return noted(subject)

        beat = view.beat(event, introducing)
        text = _ended(" ".join(beat.text.split())) if beat else ""
        named = (it for it in asked if it and self.names(it) in text)
        return text, (*named, *self._places_in(text, view))

    def _places_in(self, text: str, view: View) -> Iterable[SubjectId]:
        if view not in self._places:
            self._places[view] = {name: it for it, name in view.places(self.final).items()}
        places = self._places[view]
        words = re.findall(r"\w+", text) if places else ()
        return dict.fromkeys(places[word] for word in words if word in places)

    def _amendment(self, roll: DiceRolled, entry: Entry) -> Moment:
        whose = f"{self.names(roll.subject)}'s" if roll.subject else "A"
        label = self.views.of_entry(entry).roll_label(roll, self.names)
        results = [*(it.was for it in roll.amendments[1:]), roll.total]
        changes = ", then ".join(map(_change, roll.amendments, results))
        text = f"{whose} {roll.dice}{f' for {label}' if label else ''} was {changes}."
        mentions = (roll.subject,) if roll.subject else ()
        return Moment(Kind.AMENDMENT, text, entry.subject, mentions, entry.command)


def _change(amendment: Amendment, result: int) -> str:
    verb = "rerolled" if amendment.total is None else "overridden"
    reason = f" ({' '.join(amendment.reason.split())})" if amendment.reason else ""
    return f"{verb} from {amendment.was} to {result}{reason}"


def _ended(sentence: str) -> str:
    """Players' reasons end a sentence with a stop of their own, or none."""
    if re.search(r"[^.][.!?]\.$", sentence):
        return sentence[:-1]
    return sentence if sentence.rstrip("\"'”’").endswith((".", "!", "?", "…")) else f"{sentence}."


def _session(state: State) -> int:
    return 0 if state.open_session is None else state.sessions


def _opened(state: State) -> Chapter:
    return Chapter(state.year, _session(state))


def _note(note: Note) -> Moment:
    return Moment(
        Kind.NOTE, note.text, note.subject, in_character=note.in_character, secret=note.secret
    )
