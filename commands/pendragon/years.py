"""Solos and the winter."""

from collections.abc import Collection, Sequence
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.framework import terminal
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import PLAYING
from rollbook.commands.framework.parameters import Who
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import find, listed
from rollbook.domain.pendragon.bounds import MOST_GLORY
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.game import SOLOS
from rollbook.domain.pendragon.money import read_price
from rollbook.domain.pendragon.solos.requests import MarkAbsence, PlaySolo, ServeLiege, SetWandering
from rollbook.domain.pendragon.solos.tournament import SettleTournament, finalists
from rollbook.domain.pendragon.state import STEP_NAMES, Pendragon, Wandering, knight_in
from rollbook.domain.pendragon.statistics import find_statistic
from rollbook.domain.pendragon.succession import OfferSuccession
from rollbook.domain.pendragon.winter.steps import TurnYear, WinterStep, steps_due, still_to_finish
from rollbook.domain.pendragon.wounds import TendTheDying
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY, SubjectId
from rollbook.journal.notes import notes_on
from rollbook.projections.pendragon.view import advice

MOST_YEARS = 1000
ASTRAY: dict[str, Wandering] = {"lost": "lost", "madness": "mad"}
Knights = Annotated[list[str], Argument(metavar="NAME...")]


@command(PLAYING, "winter --auto")
def winter(
    top: TableTop,
    names: Annotated[list[str] | None, Argument(metavar="[NAME...]", help="Default: all.")] = None,
    step: Annotated[str | None, Option(help=f"Run one alone: {', '.join(STEP_NAMES)}.")] = None,
    years: Annotated[int, Option(metavar="N", min=1, max=MOST_YEARS, help="So many winters.")] = 1,
) -> None:
    """Play the winter. The year turns when all have finished."""
    if not top.state.of(Pendragon).knights:
        raise Refusal("There are no knights yet. Add one with: rollbook knight add NAME")
    chosen = [living_knight(top.state, top.find(name, "knight")) for name in names or ()]
    families = [knight.line for knight in chosen]
    steps = [find(step, STEP_NAMES, "step")] if step else STEP_NAMES
    others = [
        it for it in still_to_finish(top.state) if knight_in(top.state, it).line not in families
    ]
    if years > 1 and (step or (families and others)):
        raise Refusal(
            "--years plays whole winters for the whole table, so leave out names and --step."
        )
    year, head = top.state.year, top.command.head
    writers = _writers(top)
    try:
        for done in range(years):
            terminal.PROGRESS(done, years)
            if not _play_winter(top, steps, families, () if done else writers):
                break
    finally:
        if top.command.pending and 0 < (played := top.state.year - year) < years:
            terminal.warn(
                f"Played {played} of {years} winters. Go on with --years {years - played}."
            )
    if top.command.head == head and not top.command.pending:
        waiting = listed(map(top.state.name_of, still_to_finish(top.state)))
        asked = f"The {steps[0]} step" if step else "That winter"
        raise Refusal(
            f"{asked} has been played in {year}, and no step runs twice in a year. "
            f"The year waits for {waiting}: rollbook winter"
        )
    top.commit()
    top.result["year"] = top.state.year
    if not top.command.pending and (top.state.year == year or not still_to_finish(top.state)):
        top.say(advice(top.state))


def _writers(top: TableTop) -> set[SubjectId]:
    """Rules never read prose, so the request says who wrote in character this year."""
    notes = notes_on(top.campaign, top.branch)
    return {note.subject for note in notes if note.in_character and note.year == top.state.year}


def _play_winter(
    top: TableTop,
    steps: Sequence[str],
    families: Collection[SubjectId],
    writers: Collection[SubjectId],
) -> bool:
    """False if the year could not turn."""
    held_up: set[SubjectId] = set()
    # A solo that stopped at a question belongs before the winter that follows it.
    for request in top.waiting("pendragon"):
        of_the_winter = isinstance(request, WinterStep | OfferSuccession | TendTheDying)
        if not of_the_winter and not top.attempt(request):
            held_up.add(request.subject)
    for request in steps_due(top.state, steps, families, writers, held_up):
        if not top.attempt(request):
            held_up.add(request.subject)
    if held_up or still_to_finish(top.state):
        return False
    top.attempt(TurnYear(NOBODY))
    return True


@command(PLAYING, "solo Rodric standard")
def solo(
    top: TableTop,
    name: Who,
    which: Annotated[str, Argument(metavar="[SOLO]", help=f"{', '.join(SOLOS)}.")] = "",
    cost: Annotated[str, Option(metavar="PRICE", help="What a hunt, joust or feast cost.")] = "0",
    later: Annotated[
        bool, Option("--later", help="Only become lost or mad: the winter plays the solo.")
    ] = False,
) -> None:
    """Play a solo now.

    The default is the standard solo, or that of a knight who is lost or mad.
    """
    knight = living_knight(top.state, top.find(name, "knight"))
    by_default = next((it for it, way in ASTRAY.items() if way == knight.wandering), "standard")
    chosen = find(which, SOLOS, "solo") if which else by_default
    if later and chosen not in ASTRAY:
        raise Refusal(
            f"--later is for lost and madness. To play this one in winter: "
            f"rollbook winter --choose NAME.solo={chosen}"
        )
    astray = knight.wandering if chosen == by_default else ""
    if later:
        top.play(SetWandering(knight.id, ASTRAY[chosen]))
    elif top.attempt(PlaySolo(knight.id, chosen, read_price(cost), astray)):
        knights = top.state.of(Pendragon).knights.values()
        if finalists(top.state) and all(it.year.at_tournament for it in knights if it.in_play):
            top.attempt(SettleTournament(NOBODY))


@command(PLAYING, 'liege Rodric "The siege of Terrabil" --check Battle --glory 30')
def liege(
    top: TableTop,
    name: Who,
    deed: Annotated[str, Argument(metavar="DEED", help="What the liege lord did.")],
    checks: Annotated[
        list[str] | None, Option("--check", metavar="STAT", help="Repeatable.")
    ] = None,
    glory: Annotated[int, Option(min=0, max=MOST_GLORY, help="The knight's share.")] = 0,
) -> None:
    """Record what a knight did in the liege lord's train."""
    knight = living_knight(top.state, top.find(name, "knight"))
    stats = tuple(find_statistic(knight, stat) for stat in checks or ())
    top.play(ServeLiege(knight.id, deed.strip(), stats, glory, bool(knight.wandering)))


@command(PLAYING, "absent Rodric")
def absent(top: TableTop, names: Knights) -> None:
    """Mark a player away: a solo each winter, until back."""
    for name in names:
        top.attempt(MarkAbsence(top.find(name, "knight"), absent=True))


@command(PLAYING, "present Rodric")
def present(top: TableTop, names: Knights) -> None:
    """Mark a player back at the table."""
    for name in names:
        top.attempt(MarkAbsence(top.find(name, "knight"), absent=False))


@command(PLAYING, "cure Rodric")
def cure(top: TableTop, name: Who) -> None:
    """Bring back a knight who is mad or lost."""
    who = top.find(name, "knight")
    top.play(SetWandering(who, "", knight_in(top.state, who).wandering))
