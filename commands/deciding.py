"""Standing answers, campaign settings, and steps that wait on a question."""

from typing import Annotated

from typer import Argument, Option

from rollbook.commands import games, lookup
from rollbook.commands.declare import PLAYING, command
from rollbook.commands.table_top import TableTop
from rollbook.commands.verbs import Verbs
from rollbook.domain.names import counted, find
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import ChangeSetting, Prefer
from rollbook.domain.state import NOBODY
from rollbook.projections.layout import columns
from rollbook.projections.view import game_of

Key = Annotated[str | None, Argument(metavar="KEY")]
Value = Annotated[list[str] | None, Argument(metavar="VALUE")]


@command(PLAYING, "prefer Rodric standard Rich")
def prefer(
    top: TableTop,
    name: Annotated[str | None, Argument(metavar="NAME")] = None,
    key: Key = None,
    value: Value = None,
    forget: Annotated[bool, Option("--forget", help="Ask this question again.")] = False,
) -> None:
    """Save a standing answer to a decision.

    With no key, lists the decisions and the character's standing answers.
    """
    who = NOBODY if name is None else top.find(name)
    if key is None:
        saved = top.state.preferences.get(who, {})
        known = [
            game for game in games.RULES.games if not who or game.name == top.state.cast[who].game
        ]
        helps = {key: topic.help for game in known for key, topic in game.topics.items()}
        rows = [(key, saved.get(key, ""), helps.get(key, "")) for key in {**helps, **saved}]
        top.say_lines(columns(rows, top.width))
        top.result["preferences"] = saved
        return
    if forget == bool(value):
        raise Refusal("Give the answer to keep, or --forget.")
    answer = " ".join(value).strip() if value else None
    topic = lookup.topic_key(key, answer)
    if answer and (options := games.topics()[topic.partition(":")[0]].options):
        answer = find(answer, options, "answer")
    if answer:
        games.verbs_of(top.state.cast[who].game).vet_preference(top, who, topic, answer)
    top.play(Prefer(who, topic, answer))


@command(PLAYING, "setting annual-glory 6th")
def setting(top: TableTop, key: Key = None, value: Value = None) -> None:
    """List the campaign's settings, or change one."""
    settings = games.settings()
    chosen = [settings[find(key, settings, "setting")]] if key else list(settings.values())
    if value:
        top.play(ChangeSetting(NOBODY, chosen[0].key, chosen[0].read(" ".join(value).strip())))
    else:
        top.say_lines(
            columns([(it.key, it.value_in(top.state), it.help) for it in chosen], top.width)
        )
    top.result["settings"] = {it.key: it.value_in(top.state) for it in chosen}


@command(PLAYING, "resume --auto")
def resume(
    top: TableTop,
    drop: Annotated[bool, Option("--drop", help="Abandon the waiting steps instead.")] = False,
) -> None:
    """Go on with the steps that stopped at a question."""
    waiting = top.command.pending
    if not waiting:
        top.say("Nothing is waiting.")
        return
    if drop:
        top.command.backlog.settle(waiting)
        top.commit()
        top.say(f"Dropped {counted(len(waiting), 'waiting step')}.")
        return
    try:
        for game in dict.fromkeys(game_of(it.procedure) for it in waiting):
            (games.verbs_of(game) if game else Verbs()).resume(top, top.waiting(game))
    except Refusal as refusal:
        raise Refusal(f"{refusal} To abandon what is waiting: rollbook resume --drop") from None
