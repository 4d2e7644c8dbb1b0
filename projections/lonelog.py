"""The history in Lonelog, Roberto Bisceglie's notation for solo play, in its Markdown form."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from msgspec import Struct

from rollbook.domain.events import (
    CampaignBegun,
    DiceRolled,
    RowFound,
    SessionEnded,
    SessionStarted,
    YearTurned,
)
from rollbook.domain.freeform.events import OracleAnswered
from rollbook.domain.state import State
from rollbook.journal.notes import Note
from rollbook.journal.records import Entry
from rollbook.projections.markdown import escaped, outside_urls
from rollbook.projections.telling import Row, Teller, amendment_words

_TOLD_BY_A_HEADING = (CampaignBegun, SessionStarted, SessionEnded, YearTurned)
_LOOKALIKES = str.maketrans({"[": "⟦", "]": "⟧", "|": "¦", "`": "\N{MODIFIER LETTER GRAVE ACCENT}"})
_IN_A_URL = str.maketrans({"[": "%5B", "]": "%5D", "|": "%7C"})
_ARROW = re.compile(r"(?<=[-=])>")
_MARKER = re.compile(r"(\b(?:d|tbl|gen|PC)|\(\w[\w ]{0,20}):", re.IGNORECASE)


def inert(text: str) -> str:
    """Lonelog has no escapes, so text keeps to one line and its marks become lookalikes."""
    return outside_urls(" ".join(text.split()), _lookalikes, lambda url: url.translate(_IN_A_URL))


def _lookalikes(words: str) -> str:
    line = _ARROW.sub(
        "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", words.translate(_LOOKALIKES)
    )
    return _MARKER.sub("\\1\N{MODIFIER LETTER COLON}", line) if ":" in line else line


class _Heading(Struct, frozen=True):
    markdown: str


def lonelog(
    title: str, story: Iterable[Entry | Note], state: State, teller: Teller
) -> Iterator[str]:
    """`state` gives the sheets that close the log."""
    yield f"# {escaped(inert(title))}\n"
    lines = chain(_scenes(story, teller), _closing_sheets(state, teller))
    for _, run in groupby(lines, type):
        first = next(run)
        if isinstance(first, _Heading):
            yield from (f"\n{it.markdown}\n" for it in (first, *run) if isinstance(it, _Heading))
        else:
            yield f"\n```\n{first}\n" if first else "\n```\n"
            yield from (f"{line}\n" for line in run)
            yield "```\n"


def _scenes(story: Iterable[Entry | Note], teller: Teller) -> Iterator[str | _Heading]:
    """A session, a year, an expedition or a battle each opens a scene."""
    scenes, year = 0, None
    for item in story:
        chapter = ""
        if isinstance(item, Note):
            lines = [*_note_lines(item, teller)]
        else:
            for event in item.events:
                if isinstance(event, SessionStarted):
                    yield _Heading(f"## Session {event.number}")
                    year = None
                    if event.title:
                        yield _Heading(f"*{escaped(inert(event.title))}*")
                elif isinstance(event, SessionEnded):
                    yield from ("", f"(note: session {event.number} ends)")
                    year = None
                elif not isinstance(event, DiceRolled):
                    view = teller.views.of_event(event)
                    chapter = view.chapter_title(event, teller.names) or chapter
            lines = [*_entry_lines(item, teller)]
        if lines and (chapter or item.year != year):
            scenes, year = scenes + 1, item.year
            context = ", ".join(filter(None, (f"Year {year}", escaped(inert(chapter)))))
            yield _Heading(f"### S{scenes} *{context}*")
        if lines:
            yield from ("", *lines)


def _note_lines(note: Note, teller: Teller) -> Iterator[str]:
    name = inert(teller.names(note.subject))
    tag = f" [PC:{name}]" if name else ""
    for paragraph in filter(None, map(inert, note.text.splitlines())):
        if note.in_character:
            yield 'PC: "{}"{}'.format(paragraph.replace('"', "'"), tag)
        else:
            yield f"(note: {_aside(paragraph)}){tag}"


def _entry_lines(entry: Entry, teller: Teller) -> Iterator[str]:
    if all(isinstance(it, _TOLD_BY_A_HEADING) for it in entry.events) or entry.number == 1:
        return
    rows = teller.rows(entry)
    asked = next((it for it in entry.events if isinstance(it, OracleAnswered)), None)
    if asked and (roll := rows[0].roll):
        answer = inert(rows[0].outcome.removeprefix(asked.question))
        yield f"? {inert(asked.question) or 'Yes or no?'}"
        yield f"-> {answer} ({inert(rows[0].label)}, {_die(roll)})"
        return
    heading = teller.views.of_entry(entry).heading(entry, teller.names)
    if rows and (action := ", ".join(filter(None, (heading.title, heading.margin.lower())))):
        yield f"@ {inert(action)}"
    looked_up = {it.cause: it.table for it in entry.events if isinstance(it, RowFound)}
    for row in rows:
        if row.roll is None:
            yield f"=> {inert(row.outcome)}"
        elif row.roll.key in looked_up:
            yield from _roll_lines("tbl:", row.label or looked_up[row.roll.key], row.roll, row)
        else:
            yield from _roll_lines("d:", row.label, row.roll, row)


def _roll_lines(symbol: str, label: str, roll: DiceRolled, row: Row) -> Iterator[str]:
    """The first thing that a roll caused is its result, and the rest are consequences."""
    result, *consequences = [*map(inert, row.phrases)] or [str(roll.modified)]
    yield " ".join(filter(None, (symbol, inert(label), _die(roll), "->", result)))
    yield from (f"=> {it}" for it in consequences)
    yield from (f"(note: {_aside(amendment_words(it))})" for it in roll.amendments)


def _die(roll: DiceRolled) -> str:
    return f"{roll.dice}={roll.total}{f'{roll.modifier:+}' if roll.modifier else ''}"


def _aside(text: str) -> str:
    """A bracket inside an aside would end it."""
    return inert(text).replace("(", "⟨").replace(")", "⟩")


def _closing_sheets(state: State, teller: Teller) -> Iterator[str | _Heading]:
    present = {who: it for who, it in state.cast.items() if not it.minor and not it.gone}
    if present:
        yield _Heading("## As things stand")
    for who, member in present.items():
        facts = teller.views[member.game].facts(state, who)
        fields = (member.name, *(f"{label} {it}" for label, it in facts.items() if it != ""))
        yield f"[PC:{'|'.join(map(inert, fields))}]"
