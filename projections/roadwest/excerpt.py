"""The part of a history that is one expedition."""

from collections.abc import Iterable, Iterator

from rollbook.domain.roadwest import canon_events as canon
from rollbook.domain.roadwest.trail_events import ExpeditionEnded, ExpeditionStarted
from rollbook.domain.state import NOBODY, SubjectId
from rollbook.journal.notes import Note
from rollbook.journal.records import Entry
from rollbook.projections.view import game_of

OF_THE_PARTY = frozenset(
    f"roadwest.{it}"
    for it in (
        *("start-expedition", "travel", "survey", "craft", "rest", "end-expedition"),
        *("start-fight", "next-turn", "attack", "aid", "end-fight"),
        *("place-hero", "describe-ground", "hurt", "set-condition"),
    )
)
CORRECTIONS = frozenset(
    f"roadwest.set-{it}" for it in ("attribute", "gauge", "skill", "damage", "fatigue", "coin")
) | {"roadwest.adjust"}
TRANSFER = "roadwest.transfer"
OF_A_MEMBER = CORRECTIONS | {
    f"roadwest.{it}"
    for it in ("test", "mark-skills", "craft-in-downtime", "buy", "sell", "move-coin", "transfer")
}


def excerpt(story: Iterable[Entry | Note], expedition: int, report: int) -> Iterator[Entry | Note]:
    """Its steps, and the notes that are its prose. Secret notes never are.

    After its end, a note belongs to the report that was last opened for writing, until that is
    handed in or another game is played.
    """
    party: tuple[SubjectId, ...] = ()
    under_way: int | None = None
    writing: int | None = None
    for item in story:
        if isinstance(item, Note):
            ours = under_way == expedition if under_way else writing == report
            if ours and not item.secret and item.subject in (NOBODY, *party):
                yield item
            continue
        for event in item.events[:1]:
            if isinstance(event, ExpeditionStarted):
                under_way = event.number
                party = event.party if under_way == expedition else party
        if under_way == expedition and _is_the_partys(item, party):
            yield item
        if any(isinstance(event, ExpeditionEnded) for event in item.events):
            under_way = None
        writing = _being_written(item, writing)


def _is_the_partys(entry: Entry, party: tuple[SubjectId, ...]) -> bool:
    if entry.procedure == TRANSFER:
        # Nobody else's sheet is sent, so coin to or from outside shows as a change between steps.
        return all(event.subject in party for event in entry.events)
    of_a_member = entry.procedure in OF_A_MEMBER and entry.subject in party
    return of_a_member or entry.procedure in OF_THE_PARTY


def _being_written(entry: Entry, writing: int | None) -> int | None:
    if game_of(entry.procedure) not in ("", "roadwest"):
        return None
    for event in entry.events:
        match event:
            case canon.ReportDrafted(_, number) | canon.ReportRevised(_, number):
                writing = number
            case canon.ReportRejected(_, number):
                writing = number
            case canon.VerdictReceived(_, number, verdict) if verdict.status == "rejected":
                writing = number
            case canon.ReportSubmitted(_, number) | canon.VerdictReceived(_, number):
                writing = None if writing == number else writing
    return writing
