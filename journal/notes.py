"""Prose. It is anchored to an entry, outside the line of undo."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rollbook.domain.events import YearTurned
from rollbook.domain.refusal import Refusal
from rollbook.journal.campaign import Campaign
from rollbook.journal.chain import Damaged, Link
from rollbook.journal.records import Entry, NoteAmended, NoteWithdrawn, NoteWritten, Record
from rollbook.journal.refs import Branch, Line

Note = NoteWritten
LONGEST_NOTE = 100_000


def notes_on(campaign: Campaign, branch: Branch) -> list[Note]:
    """As last amended. A note whose entry was undone moves to the nearest entry that stands."""
    links = campaign.store.note_links(campaign.refs.position)
    if len(links) != campaign.refs.note_records:
        raise Damaged("a note's record is missing")
    return list(_notes(campaign, links, branch, branch.head).values())


def _notes(
    campaign: Campaign, links: Sequence[Link[Record]], branch: Branch, head: int
) -> dict[int, Note]:
    refs = campaign.refs
    notes: dict[int, Note] = {}
    if branch.source:
        earlier = [link for link in links if link.position < branch.created_at]
        shared = refs.line_to(branch.fork)
        inherited = _notes(campaign, earlier, refs.branches[branch.source], branch.source_head)
        notes = {number: note for number, note in inherited.items() if note.anchor in shared}
    for link in links:
        match link.record:
            case NoteWritten(note=number, branch=branch.id) as note:
                notes[number] = note
            case NoteAmended(note=number, branch=branch.id, text=text) if number in notes:
                notes[number] = replace(notes[number], text=text)
            case NoteWithdrawn(note=number, branch=branch.id):
                notes.pop(number, None)
    line = refs.line_to(head)
    return {
        number: note
        if note.anchor in line
        else replace(note, anchor=_nearest(campaign, line, note))
        for number, note in notes.items()
    }


def _nearest(campaign: Campaign, line: Line, note: Note) -> int:
    """The note's last ancestor on the line or, if its command was only rerolled, that one's end."""
    old = campaign.refs.line_to(note.anchor)
    shared = line.last_shared_with(old)
    later = line.after(shared)
    if not len(later):
        return shared
    old_start, new_start = campaign.entry(old.after(shared)[0]), campaign.entry(later[0])
    if _first_played(campaign, old_start) != _first_played(campaign, new_start):
        return shared
    end = bisect_right(later, new_start.command, key=lambda number: campaign.entry(number).command)
    return later[end - 1]


def _first_played(campaign: Campaign, start: Entry) -> int:
    while 0 < start.supersedes < start.number:
        start = campaign.start_of_command(start.supersedes)
    return start.number


def notes_along(campaign: Campaign, branch: Branch, line: Line) -> list[Note]:
    """Notes on the turn of a year belong to the next, which a line cut there leaves out."""
    notes = [note for note in notes_on(campaign, branch) if note.anchor in line]
    if notes and line.head != branch.head:
        last = campaign.entry(line.head)
        if _year_after(last) != last.year:
            return [note for note in notes if note.anchor != line.head]
    return notes


def story(campaign: Campaign, branch: Branch, line: Line) -> Iterator[Entry | Note]:
    """The entries of a line, with the branch's notes where they were written."""
    anchored = defaultdict(list)
    for note in notes_along(campaign, branch, line):
        anchored[note.anchor].append(note)
    for entry in campaign.entries(line):
        yield entry
        for note in anchored.get(entry.number, ()):
            yield replace(note, year=_year_after(entry))


def _year_after(entry: Entry) -> int:
    return next((it.to for it in entry.events if isinstance(it, YearTurned)), entry.year)


def carried_notes(
    campaign: Campaign, source: Branch, branch: int, heads: Mapping[int, int]
) -> list[Note]:
    """Copies for a what-if, each anchored where its old entry was played again."""
    later = (note for note in notes_on(campaign, source) if note.anchor in heads)
    return [
        replace(note, note=number, branch=branch, anchor=heads[note.anchor])
        for number, note in enumerate(later, start=campaign.refs.notes + 1)
    ]


def checked_text(text: str) -> str:
    if not text.strip():
        raise Refusal("The note is empty.")
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note can have {LONGEST_NOTE:,} characters at most. Split it in two.")
    return text.strip()
