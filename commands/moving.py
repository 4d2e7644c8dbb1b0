"""Moving through history: undo, redo, tags and branches."""

import shlex
from typing import Annotated

from typer import Argument, Option

from rollbook.commands.declare import MOVING, command
from rollbook.commands.desk import Desk
from rollbook.commands.games import VIEWS
from rollbook.domain.names import counted, listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Reseed
from rollbook.domain.state import NOBODY
from rollbook.journal import moves
from rollbook.journal.records import NoteWritten, Switched
from rollbook.journal.refs import MAIN, Branch
from rollbook.journal.retrace import Rewrite
from rollbook.projections.diff import change_lines, changes, dropped_rules
from rollbook.projections.telling import Teller

MOST_LINES_RETOLD = 8
BranchName = Annotated[str, Argument(metavar="BRANCH")]


@command(MOVING, "undo")
def undo(desk: Desk) -> None:
    """Take back the last command. Nothing is deleted."""
    moves.make_once(desk.campaign, moves.undo(desk.campaign, desk.branch))
    _say_move(desk, "Undid", desk.branch.redo[-1][0], "To put it back: rollbook redo")


@command(MOVING, "redo")
def redo(desk: Desk) -> None:
    """Put back what was last undone."""
    was = desk.branch.head
    moves.make_once(desk.campaign, moves.redo(desk.branch))
    _say_move(desk, "Redid", was, "")


def _say_move(desk: Desk, verb: str, was: int, hint: str) -> None:
    campaign, now = desk.campaign, desk.branch.head
    before, after = campaign.state_at(was), campaign.state_at(now)
    earlier, later = (campaign.refs.line_to(head) for head in sorted((was, now)))
    moved = later.after(earlier.last_shared_with(later))
    found = changes(before, after, VIEWS)
    if not len(moved):
        desk.say(f"{verb} a command that changed only what was waiting.")
    else:
        span = f"e{moved[0]}" if len(moved) == 1 else f"e{moved[0]} to e{moved.head}"
        amendment = ", a reroll or override" * (earlier.head not in later)
        desk.say(f"{verb} {span} ({counted(len(moved), 'entry', 'entries')}{amendment}).")
        teller = Teller(VIEWS, (before if was > now else after).name_of, desk.width - 2)
        retold = [*teller.lines(campaign.entries(moved))] if len(moved) <= MOST_LINES_RETOLD else []
        desk.say_lines(f"  {line}" for line, _ in retold if len(retold) <= MOST_LINES_RETOLD)
    if found:
        desk.say("That changes:")
        desk.say_lines(change_lines(found, ("Gone", "Back"), desk.width))
    desk.say_waiting(desk.branch.pending)
    if hint:
        desk.say(hint)
    desk.give(lambda: {"entry": now, "differences": [change.as_json() for change in found]})


@command(MOVING, "tag before-badon")
def tag(
    desk: Desk,
    name: Annotated[str | None, Argument(metavar="[NAME]")] = None,
    when: Annotated[str | None, Option("--at", metavar="WHEN", help="Default: now.")] = None,
) -> None:
    """Name this point in history, or list the tags."""
    refs = desk.campaign.refs
    if name is not None:
        _, entry = desk.place(when)
        moves.make(desk.campaign, lambda: [moves.tag(refs, name, entry)])
    shown = dict([*refs.tags.items()][-1:]) if name else refs.tags
    desk.say_lines(f"{it} is e{entry}." for it, entry in shown.items())
    if not shown:
        desk.say("There are no tags yet. Make one with: rollbook tag NAME")
    desk.give(lambda: refs.tags)


@command(MOVING, "branch quiet-life --at 512")
def branch(
    desk: Desk,
    name: Annotated[str | None, Argument(metavar="[NAME]")] = None,
    when: Annotated[
        str | None, Option("--at", metavar="WHEN", help="A year's end, an entry or a tag.")
    ] = None,
    reseed: Annotated[str | None, Option(metavar="TEXT", help="Give it luck of its own.")] = None,
) -> None:
    """Start another history, or list the branches.

    A branch keeps the same luck unless it is reseeded.
    """
    campaign = desk.campaign
    if name is None:
        if when or reseed:
            raise Refusal("Give the new branch a name: rollbook branch NAME")
        from rollbook.projections import branching

        desk.say_lines(branching.graph_lines(campaign, desk.branch))
        desk.give(lambda: branching.branches_json(campaign))
        return
    source, fork = desk.place(when)
    if reseed is None:
        moves.make(campaign, lambda: [moves.new_branch(campaign.refs, name, source, fork)])
    else:
        created = moves.new_branch(campaign.refs, name, source, fork)
        reseeding = Rewrite(campaign, created.branch, fork)
        reseeding.do(Reseed(NOBODY, reseed))
        reseeding.commit(before=[created])
    made = [*campaign.refs.branches.values()][-1].name
    luck = "the same luck" if reseed is None else "luck of its own"
    desk.say(
        f"Branch {made} starts after e{fork}, with {luck}. You are still on {desk.branch.name}."
    )
    desk.say(f"To play on it: rollbook switch {shlex.quote(made)}")
    desk.give(lambda: {"branch": made, "fork": fork})


@command(("file", "json"), "switch quiet-life")
def switch(desk: Desk, name: BranchName) -> None:
    """Play on another branch from now on."""
    chosen = desk.campaign.refs.branch_named(name)
    moves.make(desk.campaign, lambda: [Switched(chosen.id)])
    desk.say(f"On branch {chosen.name}, in {desk.state.year}.")
    desk.give(lambda: {"branch": chosen.name, "year": desk.state.year})


@command(("file", "json"), "promote corrected")
def promote(
    desk: Desk,
    name: Annotated[str | None, Argument(metavar="[BRANCH]", help="Default: this one.")] = None,
    keep_as: Annotated[str | None, Option(metavar="NAME", help="Default: old-main.")] = None,
) -> None:
    """Make a branch main, keeping the old one."""
    refs = desk.campaign.refs
    chosen, old = refs.branch_named(name), refs.branch_named(MAIN)
    was = chosen.name
    left_behind = _left_behind(desk, old, chosen)
    dropped = dropped_rules(*(desk.campaign.state_at(it.head) for it in (old, chosen)))
    moves.make(desk.campaign, lambda: [moves.promote(refs, chosen, keep_as)])
    desk.say(f"{was} is now main, and you are on it. The old main is kept as {old.name}.")
    if left_behind:
        desk.say(f"It has {left_behind} from after {was} was made, which the new main lacks.")
    if dropped:
        desk.say(f"These house rules of {old.name} no longer hold: {'; '.join(dropped)}.")
    desk.give(lambda: {"branch": MAIN, "old_main": old.name, "dropped_rules": dropped})


def _left_behind(desk: Desk, old: Branch, new: Branch) -> str:
    campaign = desk.campaign
    while new.source not in (0, old.id):
        new = campaign.refs.branches[new.source]
    if not new.source:
        return ""
    entries = len(campaign.refs.line_to(old.head).after(new.source_head))
    links = campaign.store.note_links(campaign.refs.position)
    later = (it.record for it in links if it.position > new.created_at)
    notes = sum(isinstance(it, NoteWritten) and it.branch == old.id for it in later)
    sizes = ((entries, "entry", "entries"), (notes, "note"), (len(old.pending), "waiting step"))
    return listed(counted(*size) for size in sizes if size[0])
