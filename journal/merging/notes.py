"""Another copy's notes. A note is known by when it was written, for whom, and its first words."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rollbook.domain.state import SubjectId
from rollbook.journal.merging.sides import Side
from rollbook.journal.notes import Note, NoteRecord, Thread, note_links, notes_on, threads_in
from rollbook.journal.records import NoteAmended, NoteWithdrawn

Key = tuple[str, str, str, int]
Texts = Sequence[str | None]


class NoteMerge:
    def __init__(
        self, our_side: Side, their_side: Side, fork: int, namesakes: Container[SubjectId]
    ) -> None:
        """Our entries stand as they are up to `fork`."""
        ours, branch = our_side.journal, our_side.branch
        theirs, theirs_on = their_side.journal, their_side.branch
        self._branch, self._fork, self._namesakes = branch.id, fork, namesakes
        self._last_number = ours.refs.notes
        self.hidden: list[int] = []
        superseded = ours.refs.line_to(branch.head).after(fork)
        our_threads = threads_in(note_links(ours, without=superseded))
        their_threads = threads_in(note_links(theirs))
        our_keys, their_keys = _keys(our_threads), _keys(their_threads)
        self._ours = {our_keys[it.first.note]: it for it in our_threads.values()}
        self._theirs = {their_keys[it.first.note]: it for it in their_threads.values()}
        self._shown = {
            our_keys[our_threads[it.note].first.note]: it for it in notes_on(ours, branch)
        }
        self._offered = {
            their_keys[their_threads[it.note].first.note]: it for it in notes_on(theirs, theirs_on)
        }
        self.new = {
            key: note
            for key, note in self._offered.items()
            if key not in self._shown and (key not in self._ours or self._ours[key].texts[-1])
        }
        revisions = (
            (mine.first.note, _revisions(mine.texts, self._theirs[key].texts))
            for key, mine in self._ours.items()
            if key in self._theirs
        )
        self.revised = {number: texts for number, texts in revisions if texts}

    def records(self, place_of: Callable[[int], int], merge: int) -> Iterator[NoteRecord]:
        """`place_of` gives our entry for one of theirs, and `merge` is the last that it brings."""
        for key, note in self._offered.items():
            shown = self._shown.get(key)
            stands = not shown or max(shown.anchor, shown.came_with) <= self._fork
            if key not in self.new and stands:
                continue
            placed = replace(
                note, branch=self._branch, anchor=place_of(note.anchor), came_with=merge
            )
            if key in self._ours:
                yield self._in_safety(replace(placed, note=self._ours[key].first.note), shown)
            else:
                self._last_number += 1
                thread = self._theirs[key]
                placed = replace(placed, note=self._last_number, text=thread.first.text)
                yield self._in_safety(placed, shown)
                yield from self._revising(self._last_number, thread.texts[1:], merge)
        for number, texts in self.revised.items():
            yield from self._revising(number, texts, merge)

    def _in_safety(self, note: Note, ours: Note | None) -> Note:
        """One for their namesake must not give away a secret, or speak in our character's voice."""
        if note.subject not in self._namesakes or ours:
            return note
        self.hidden.append(note.note)
        return replace(note, secret=True, in_character=False)

    def _revising(self, number: int, texts: Texts, merge: int) -> Iterator[NoteRecord]:
        for text in texts:
            if text:
                yield NoteAmended(number, self._branch, text, merge)
            else:
                yield NoteWithdrawn(number, self._branch, merge)


def _keys(threads: Mapping[int, Thread]) -> dict[int, Key]:
    """By each thread's first number. The same words may be written twice in one second."""
    keys: dict[int, Key] = {}
    alike = Counter[tuple[str, str, str]]()
    for number, thread in threads.items():
        if (note := thread.first).note == number:
            alike[saying := (note.time, note.subject, note.text)] += 1
            keys[number] = (*saying, alike[saying])
    return keys


def _revisions(ours: Texts, theirs: Texts) -> Texts:
    """Where both have changed a note, a withdrawal stands, and otherwise their last words."""
    if theirs[: len(ours)] == ours:
        return theirs[len(ours) :]
    missing = [it for it in theirs if it not in ours]
    if not missing or ours[-1] is None:
        return ()
    return missing if missing[-1] == theirs[-1] else [*missing, theirs[-1]]
