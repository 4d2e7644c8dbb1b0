"""Turns a function into a command, with the options that all commands of its kind share."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from inspect import Parameter, Signature, cleandoc, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from rollbook.commands import terminal
from rollbook.commands.desk import Desk, Options
from rollbook.domain.refusal import Refusal

Who = Annotated[str, Argument(metavar="NAME", help="Any unambiguous part of the name.")]
Why = Annotated[str, Option("--why", metavar="TEXT", help="The reason, kept in the journal.")]
For = Annotated[str | None, Option("--for", metavar="NAME", help="The character concerned.")]
Sets = Annotated[
    list[str] | None, Option("--set", metavar="STAT=VALUE", help="Give a value. Repeatable.")
]
From = Annotated[Path | None, Option("--from", metavar="FILE", help="Read a sheet from a file.")]

_SHARED: dict[str, tuple[Any, Any]] = {
    "file": (Path | None, Option(None, "--file", "-f", metavar="PATH", help="The campaign file.")),
    "branch": (str | None, Option(None, metavar="NAME", help="Use this branch, this once.")),
    "at": (str | None, Option(None, metavar="WHEN", help="As at a year's end, an entry or a tag.")),
    "json": (bool, Option(False, "--json", help="Print JSON and nothing else.")),
    "dice": (str | None, Option(None, metavar="14,3,5", help="Faces of physical dice, in order.")),
    "ask_dice": (bool, Option(False, "--ask-dice", help="Prompt for each roll.")),
    "auto": (bool, Option(False, "--auto", help="Take each saved preference, else the default.")),
    "choose": (list[str] | None, Option(None, metavar="KEY=VALUE", help="Answer a decision.")),
}
# A script can add --auto to every command, whether or not it could ask anything.
_UNUSED_AUTO = Parameter(
    "unused_auto",
    Parameter.KEYWORD_ONLY,
    default=Option(False, "--auto", hidden=True),
    annotation=bool,
)
SHARED_OPTIONS = tuple(_SHARED)
READING = ("file", "branch", "at", "json")
MOVING = ("file", "branch", "json")
PLAYING = ("file", "branch", "json", "dice", "ask_dice", "auto", "choose")


Furnish = Callable[[type[Desk], Options], Desk]
"""Makes the desk of the kind that a command asks for."""


class Running(NamedTuple):
    words: str
    desk: Desk
    shared: Sequence[str]


RUNNING: ContextVar[Running] = ContextVar("running")
"""The command in hand, so that every file that it writes can be signed for."""


class Declared:
    """A command that has not been built yet, since building all of them would slow each one."""

    def __init__(self, function: Callable[..., None], shared: Sequence[str], example: str) -> None:
        self.function = function
        self.shared = shared
        self.example = f"rollbook {example}".strip()
        self.help = cleandoc(function.__doc__ or "")

    def build(self, name: str) -> TyperCommand:
        desk_parameter, *own = signature(self.function).parameters.values()

        def callback(context: typer.Context, **arguments: Any) -> None:
            options = Options(**{key: arguments.pop(key) for key in self.shared})
            arguments.pop("unused_auto", None)
            furnish: Furnish = context.obj or (lambda kind, options: kind(options))
            desk = furnish(desk_parameter.annotation, options)
            words = context.command_path.removeprefix("rollbook ")
            _run(self.function, Running(words, desk, self.shared), arguments)

        shared = (
            Parameter(
                key, Parameter.KEYWORD_ONLY, default=_SHARED[key][1], annotation=_SHARED[key][0]
            )
            for key in self.shared
        )
        context = Parameter("context", Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
        parameters = [context, *own, *shared, *([] if "auto" in self.shared else [_UNUSED_AUTO])]
        callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        callback.__annotations__ = {it.name: it.annotation for it in parameters}
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(name, help=self.help, epilog=f"\b\nExample:\n  {self.example}")(callback)
        built = typer.main.get_command(app)
        assert isinstance(built, TyperCommand)
        return built


def command(shared: Sequence[str], example: str) -> Callable[[Callable[..., None]], Declared]:
    """The function's first parameter is its desk: a `Desk` to read, or a `TableTop` to play."""
    return lambda function: Declared(function, shared, example)


def _run(function: Callable[..., None], running: Running, arguments: dict[str, Any]) -> None:
    desk, before = running.desk, RUNNING.set(running)
    terminal.PROGRESS.restart()
    try:
        function(desk, **arguments)
        desk.finish()
    except Refusal as refusal:
        raise Refusal(f"{refusal}{desk.kept()}") from refusal
    finally:
        RUNNING.reset(before)
        terminal.PROGRESS.clear()
        desk.close()
