"""The part of a history that is one expedition."""

from collections.abc import Iterable, Iterator

from rollbook.domain.events import Event, tag_of
from rollbook.domain.roadwest import canon_events as canon
from rollbook.domain.roadwest.hero_events import GearGiven, GearInherited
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
        *("join-fight", "cast-in-a-fight"),
        *("place-hero", "describe-ground", "hurt", "set-condition"),
    )
)
CORRECTIONS = frozenset(
    f"roadwest.set-{it}" for it in ("attribute", "gauge", "skill", "damage", "fatigue", "coin")
) | {"roadwest.adjust", "roadwest.change-damage"}
TRANSFER = "roadwest.transfer"
TABLE_ROLL = "roll-table"
OF_A_MEMBER = (
    CORRECTIONS
    | {TRANSFER, TABLE_ROLL}
    | {
        f"roadwest.{it}"
        for it in (
            *("test", "mark-skills", "craft-in-downtime", "cast", "buy", "sell", "move-coin"),
            *("give", "inherit", "equip", "put-away", "wound", "heal"),
        )
    }
)


def excerpt(story: Iterable[Entry | Note], expedition: int, report: int) -> Iterator[Entry | Note]:
    """Its steps, and the notes that are its prose. Nothing secret ever is.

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
    if NOBODY in entry.secrets:
        return False
    if entry.procedure not in OF_A_MEMBER:
        return entry.procedure in OF_THE_PARTY
    if entry.procedure == TABLE_ROLL and all(game_of(tag_of(it)) == "" for it in entry.events):
        return False  # It changed no sheet.
    # Nobody else's sheet is sent, so a dealing with an outsider shows as a change between steps.
    concerned = (entry.subject, *(who for it in entry.events for who in _sides_of(it) if who))
    return all(who in party for who in concerned)


def _sides_of(event: Event) -> tuple[SubjectId, ...]:
    match event:
        case GearGiven(to=other) | GearInherited(friend=other):
            return event.subject, other
    return (event.subject,)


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
