"""How Road West's commands take their steps."""

from rollbook.commands.table_top import TableTop
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest.premises import Step
from rollbook.projections.roadwest.view import expedition_json
from rollbook.projections.view import game_of


def attempt(top: TableTop, request: Step) -> None:
    """One step of several. A question about the party holds up the whole party."""
    resumed = top.command.backlog.resumed_by(request, top.state)
    for waiting in top.command.pending:
        is_the_partys = game_of(waiting.procedure) == "roadwest" and not waiting.subject
        if is_the_partys and waiting not in resumed:
            raise Refusal(
                f"A question is waiting: {waiting.question} Answer it with `rollbook resume`, "
                "or abandon its step with `rollbook resume --drop`."
            )
    if top.attempt(request.pinned(top.state)) is None:
        top.finish()


def take(top: TableTop, request: Step) -> None:
    attempt(top, request)
    close(top)


def state(top: TableTop, request: Step) -> None:
    """A step that only says how things stand."""
    top.play(request.pinned(top.state))


def close(top: TableTop) -> None:
    """Tell the steps, and then where the party stands."""
    top.commit()
    top.say_status("roadwest")
    top.result["expedition"] = expedition_json(top.state)
