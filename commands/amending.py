"""Reroll and override: the last command is played again with one roll amended."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from rollbook.commands import lookup
from rollbook.commands.declare import command
from rollbook.commands.desk import Desk
from rollbook.commands.games import VIEWS
from rollbook.commands.picking import fits, rerolled, roll_words, rolls_of, say_lapses
from rollbook.domain.dice.expression import LARGEST_TOTAL
from rollbook.domain.dice.hand import Hand, left_over, read_faces
from rollbook.domain.dice.odds import TooManyTotals, chances
from rollbook.domain.events import Amendment, DiceRolled
from rollbook.domain.play import Policy
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.script import Throw
from rollbook.journal.command import Command
from rollbook.journal.records import Entry
from rollbook.journal.retrace import retrace
from rollbook.projections.diff import change_lines, changes
from rollbook.projections.log import log_json
from rollbook.projections.telling import Teller, die_words

AMENDING = ("file", "branch", "json", "dice", "auto", "choose")
MOST_ROLLS_LISTED = 15
Reason = Annotated[str, Option("--why", metavar="TEXT", help="The reason, which stays visible.")]
WHICH = "Words from the roll, or its place among those that they fit. Default: the last."


@command(AMENDING, 'reroll aging --why "A cocked die"')
def reroll(
    desk: Desk,
    why: Reason,
    which: Annotated[list[str] | None, Argument(metavar="[ROLL]", help=WHICH)] = None,
) -> None:
    """Roll one of the last command's rolls again.

    What followed from it is worked out afresh.
    """
    _amend(desk, which or [], why, lambda roll, hand: rerolled(roll, why.strip(), hand))


@command(AMENDING, 'override Sword 15 --why "The GM is kind"')
def override(
    desk: Desk,
    words: Annotated[list[str], Argument(metavar="[ROLL] TOTAL", help=WHICH)],
    why: Reason,
) -> None:
    """Set the result of one of the last command's rolls.

    What followed from it is worked out afresh.
    """
    total = whole_number(words[-1], -LARGEST_TOTAL, LARGEST_TOTAL)

    def overridden(roll: DiceRolled, hand: Hand) -> Throw:
        with suppress(TooManyTotals):
            if total not in (possible := chances(roll.dice)):
                span = f"{min(possible)} to {max(possible)}"
                raise Refusal(f"{roll.dice} cannot total {total}. It runs from {span}.")
        amendments = (*roll.amendments, Amendment(why.strip(), roll.total, total))
        return Throw(roll.key, roll.dice, roll.faces[: roll.typed], amendments)

    _amend(desk, words[:-1], why, overridden)


def _amend(
    desk: Desk, which: list[str], why: str, amended: Callable[[DiceRolled, Hand], Throw]
) -> None:
    if not why.strip():
        raise Refusal("Give the reason, with --why.")
    campaign, before = desk.campaign, desk.state
    start = campaign.entry(campaign.entry(desk.head).command).parent
    entries = list(campaign.entries(desk.line.after(start)))
    roll = _the_roll(desk, entries, which)
    hand = Hand(read_faces(desk.options.dice or ""))
    policy = Policy(
        lookup.given_answers(before, desk.options.choose or ()), auto=True, lenient=True
    )
    again = Command(campaign, desk.branch.id, hand, policy, head=start)
    again.supersedes = desk.head
    retraced = retrace(again, entries, {roll.key: amended(roll, hand)})
    if hand.loose:
        raise left_over(hand.loose)
    amended_at = next(entry for entry, it in rolls_of(entries) if it is roll)
    for lapse in retraced.lapses:
        if lapse.skipped and lapse.entry is amended_at:
            raise Refusal(f"With that result the step cannot be played: {lapse.reason}")
    landed = again.commit()
    entry, new = next(it for it in rolls_of(landed) if it[1].key == roll.key)
    teller = Teller(VIEWS, again.state.name_of, desk.width)
    desk.say_lines(line for line, _ in teller.lines([entry]))
    if found := changes(before, again.state, VIEWS):
        desk.say("That changes:")
        desk.say_lines(change_lines(found, ("Gone", "New"), desk.width))
    lapses = say_lapses(desk, retraced.lapses)
    desk.give(
        lambda: {
            "total": new.total,
            "faces": new.faces,
            "was": roll.total,
            "events": list(log_json(landed, again.state.name_of)),
            "lapsed": lapses,
        }
    )


def _the_roll(desk: Desk, entries: list[Entry], which: list[str]) -> DiceRolled:
    everything = [roll for _, roll in rolls_of(entries)]
    if not everything:
        raise Refusal("The last command made no roll. For an earlier one, use: rollbook whatif")
    if not which:
        return everything[-1]
    place = int(which[-1][:9]) if which[-1].isdecimal() else None
    words = " ".join(which if place is None else which[:-1])
    fitting = [roll for roll in everything if not words or fits(desk, roll, words)]
    if place is not None and 1 <= place <= len(fitting):
        return fitting[place - 1]
    if place is None and len(fitting) == 1:
        return fitting[0]
    choices = [
        f"  {number}  {roll_words(desk, roll)}  {die_words(roll)}"
        for number, roll in enumerate(fitting or everything, start=1)
    ]
    lead = (
        "Add the number of the one you mean:" if fitting else "No roll fits that. These were made:"
    )
    raise Refusal("\n".join([lead, *choices[-MOST_ROLLS_LISTED:]]))
