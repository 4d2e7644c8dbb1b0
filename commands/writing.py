"""Notes and sessions."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands.declare import MOVING, PLAYING, For, command
from rollbook.commands.desk import Desk
from rollbook.commands.table_top import TableTop
from rollbook.domain.names import tidy_name
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import EndSession, StartSession
from rollbook.domain.state import NOBODY
from rollbook.journal import moves
from rollbook.journal.command import now
from rollbook.journal.notes import checked_text, notes_on
from rollbook.journal.records import NoteAmended, NoteWithdrawn, NoteWritten


@command(MOVING, 'note "I have seen the white hart." --for Rodric --in-character')
def note(
    desk: Desk,
    words: Annotated[list[str] | None, Argument(metavar="TEXT")] = None,
    name: For = None,
    in_character: Annotated[
        bool, Option("--in-character", help="In the character's voice; earns a knight a solo.")
    ] = False,
    secret: Annotated[bool, Option("--secret", help="Keep it out of logs and exports.")] = False,
    amend: Annotated[int | None, Option(metavar="N", help="Replace the text of note N.")] = None,
    withdraw: Annotated[int | None, Option(metavar="N", help="Withdraw note N.")] = None,
) -> None:
    """Write prose into the journal. Undo never removes it."""
    text = " ".join(words or ())
    campaign, branch = desk.campaign, desk.branch
    if (number := withdraw if amend is None else amend) is not None:
        if name or in_character or secret or (withdraw is not None and (text or amend is not None)):
            raise Refusal("Give --amend N with the new text, or --withdraw N, and nothing else.")
        _revise(desk, number, None if amend is None else checked_text(text))
        return
    if in_character and not name:
        raise Refusal("Say whose voice it is: add --for NAME.")
    who, text = desk.find(name) if name else NOBODY, checked_text(text)

    def written() -> list[NoteWritten]:
        year, number = campaign.state_at(branch.head).year, campaign.refs.notes + 1
        return [
            NoteWritten(
                number, branch.id, branch.head, now(), year, text, who, in_character, secret
            )
        ]

    moves.make(campaign, written)
    desk.say(f"{'Secret note' if secret else 'Note'} {campaign.refs.notes} is saved.")
    desk.give(lambda: {"note": campaign.refs.notes})


def _revise(desk: Desk, number: int, text: str | None) -> None:
    if number not in (it.note for it in notes_on(desk.campaign, desk.branch)):
        raise Refusal(
            f"There is no note {number} on this branch. The log shows each note's number."
        )
    branch = desk.branch.id
    record = NoteWithdrawn(number, branch) if text is None else NoteAmended(number, branch, text)
    moves.make(desk.campaign, lambda: [record])
    desk.say(f"Note {number} is {'withdrawn' if text is None else 'amended'}.")
    desk.give(lambda: {"note": number})


@command(PLAYING, 'session start "The White Hart"')
def start_session(
    top: TableTop, title: Annotated[list[str] | None, Argument(metavar="[TITLE]")] = None
) -> None:
    """Start a game session, ending any that is open."""
    top.play(StartSession(NOBODY, tidy_name(" ".join(title)) if title else ""))


@command(PLAYING, "session end")
def end_session(top: TableTop) -> None:
    """End the game session."""
    top.play(EndSession(NOBODY))
