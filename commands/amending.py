"""Reroll and override: the last command is played again with one roll amended."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.declare import PLAYING, command
from rollbook.commands.games import RULES, VIEWS
from rollbook.commands.picking import fits, rerolled, roll_words, rolls_of, say_lapses
from rollbook.commands.table_top import TableTop
from rollbook.domain.dice.expression import LARGEST_TOTAL
from rollbook.domain.dice.hand import Hand, left_over
from rollbook.domain.dice.odds import TooManyTotals, chances
from rollbook.domain.events import Amendment, DiceRolled
from rollbook.domain.play import Policy, Unanswered
from rollbook.domain.questions import whole_number
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.script import Script, Throw
from rollbook.journal.command import Command
from rollbook.journal.records import Entry
from rollbook.journal.retrace import Rewrite, SeenKeys
from rollbook.projections.diff import change_lines, changes

NO_REASON = "no reason given"
MOST_ROLLS_LISTED = 15
Reason = Annotated[str, Option("--why", metavar="TEXT", help="The reason, which stays visible.")]
WHICH = "Words from the roll, or its place among those that they fit. Default: the last."


@command(PLAYING, 'reroll aging --why "A cocked die"')
def reroll(
    top: TableTop,
    which: Annotated[list[str] | None, Argument(metavar="[ROLL]", help=WHICH)] = None,
    why: Reason = NO_REASON,
) -> None:
    """Roll one of the last command's rolls again.

    What followed from it is worked out afresh.
    """
    _amend(top, which or [], why, lambda roll, hand: rerolled(roll, why.strip(), hand))


@command(PLAYING, 'override Sword 15 --why "The GM is kind"')
def override(
    top: TableTop,
    words: Annotated[list[str], Argument(metavar="[ROLL] TOTAL", help=WHICH)],
    why: Reason = NO_REASON,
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

    _amend(top, words[:-1], why, overridden)


Amend = Callable[[DiceRolled, Hand], Throw]


def _amend(top: TableTop, which: list[str], why: str, amended: Amend) -> None:
    if not why.strip():
        raise Refusal("Give the reason after --why, or leave it out.")
    stopped = list(_stopped_steps(top))
    only_asked = len(top.branch.waiting) > 1
    start = top.campaign.start_of_command(top.head).parent
    entries = [] if only_asked else list(top.campaign.entries(top.line.after(start)))
    entry, roll = _the_roll(top, [*entries, *(so_far for so_far, _, _ in stopped)], which)
    changed = {roll.key: amended(roll, top.command.hand)}
    top.result["was"] = roll.total
    for so_far, request, script in stopped:
        if so_far is entry:
            top.attempt(request, script.with_throws(changed))
            return
    _play_again(top, entries, entry, changed)


def _stopped_steps(top: TableTop) -> Iterator[tuple[Entry, Request, Script]]:
    """Each pending step with its rolls so far, which are the latest that the player has seen."""
    for step in top.branch.pending:
        request = RULES.read_request(step.procedure, step.request)
        trial = Command(top.campaign, top.branch.id, Hand(asks=True))
        try:
            trial.do(request)
        except Unanswered as stop:
            yield trial.as_entry(request, stop.events), request, step.script
        except Refusal:
            continue


def _play_again(top: TableTop, entries: list[Entry], at: Entry, changed: dict[str, Throw]) -> None:
    policy = Policy(top.command.policy.given, auto=True, lenient=True)
    hand = Hand(top.command.hand.loose)  # It never asks, since a question would end the rewrite.
    again = Rewrite(top.campaign, top.branch.id, entries[0].parent, SeenKeys(entries))
    again.hand, again.policy, again.supersedes = hand, policy, top.head
    again.retrace(entries, changed)
    if hand.loose:
        raise left_over(hand.loose)
    remade = [(entry, it) for entry, it in rolls_of(again.uncommitted) if it.key in changed]
    if not remade:
        reasons = (it.reason for it in again.lapses if it.skipped and it.entry == at.number)
        raise Refusal(next(reasons, "With those answers, that roll is no longer made."))
    before, top.command = top.state, again
    landed = top.commit(quietly=True)
    entry, roll = remade[0]
    top.tell([entry])
    if found := changes(before, top.state, VIEWS):
        top.say("That changes:")
        top.say_lines(change_lines(found, ("Gone", "New"), top.width))
    decided = {decision for old in entries for decision in old.decisions}
    new = (
        it for each in landed for it in each.decisions if it.by == "default" and it not in decided
    )
    if defaults := [f"{it.key}={it.answer}" for it in new]:
        top.say(f"Taken by default: {'; '.join(defaults)}. For others, undo and add --choose.")
    top.result.update(total=roll.total, faces=roll.faces, lapsed=say_lapses(top, again.lapses))


def _the_roll(top: TableTop, entries: list[Entry], which: list[str]) -> tuple[Entry, DiceRolled]:
    everything = list(rolls_of(entries))
    if not everything:
        raise Refusal("The last command made no roll. For an earlier one, use: rollbook whatif")
    if not which:
        return everything[-1]
    place = int(which[-1][:9]) if which[-1].isdecimal() else None
    words = " ".join(which if place is None else which[:-1])
    fitting = [it for it in everything if not words or fits(top, *it, words)]
    if place is not None and 1 <= place <= len(fitting):
        return fitting[place - 1]
    if place is None and len(fitting) == 1:
        return fitting[0]
    numbered = [*enumerate(fitting or everything, start=1)][-MOST_ROLLS_LISTED:]
    lead = (
        "Add the number of the one you mean:" if fitting else "No roll fits that. These were made:"
    )
    raise Refusal(
        "\n".join([lead, *(f"  {number}  {roll_words(top, *it)}" for number, it in numbered)])
    )
