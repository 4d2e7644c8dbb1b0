"""The `rollbook` program: finds the command, runs it, and turns failures into plain words."""

import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TextIO

from typer.core import TyperCommand, TyperGroup

from rollbook.commands import menu, terminal
from rollbook.commands.declare import Furnish
from rollbook.domain.refusal import Refusal

HELP = """Version control for tabletop campaigns.

With no command, says where things stand. Add --help to any command for an example."""
_TAKES_A_VALUE = ("-f", "--file", "--branch", "--at", "--dice", "--choose")


class Menu(TyperGroup):
    """The commands that start with some words, built only when asked for."""

    def __init__(self, words: str = "", help: str = HELP) -> None:
        super().__init__(
            name=words or "rollbook",
            help=help,
            no_args_is_help=True,
            rich_markup_mode=None,
            context_settings={"help_option_names": ["--help", "-h"]},
        )
        self.prefix = f"{words} ".lstrip()

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand | TyperGroup | None:
        words = self.prefix + cmd_name
        for section in menu.sections():
            if words in section.commands:
                return menu.load(section.commands[words]).build(cmd_name)
            if words in section.groups:
                return Menu(words, section.groups[words])
        return None

    def _names(self, section: menu.Section) -> list[str]:
        mine = (words for words in section.commands if words.startswith(self.prefix))
        return [*dict.fromkeys(words.removeprefix(self.prefix).split()[0] for words in mine)]

    def list_commands(self, ctx: Any) -> list[str]:
        return [*dict.fromkeys(name for it in menu.sections() for name in self._names(it))]

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None:
            from difflib import get_close_matches

            near = get_close_matches(args[0].lower(), self.list_commands(ctx), n=3)
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            ctx.fail(terminal.printable(f'There is no command "{self.prefix}{args[0]}".{hint}'))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        listed = set()
        for section in menu.sections():
            rows = [
                (name, found.get_short_help_str(formatter.width - 16))
                for name in self._names(section)
                if name not in listed and (found := self.get_command(ctx, name))
            ]
            listed.update(self._names(section))
            if rows:
                with formatter.section(section.title):
                    formatter.write_dl(rows)


def _arranged(arguments: Sequence[str]) -> list[str]:
    """Shared options may come first, and `-5` is a number rather than an option."""
    words = [f" {it}" if re.match(r"-[0-9 (£]", it) else it for it in arguments]
    if words[:1] == ["help"]:
        return [*words[1:], "--help"]
    leading = 0
    while leading < len(words) and words[leading].startswith("-"):
        if words[leading] in ("--help", "-h"):
            return ["--help"]
        leading += 2 if words[leading] in _TAKES_A_VALUE else 1
    return [*(words[leading:] or ["status"]), *words[:leading]]


def _dispatch(arguments: Sequence[str], furnish: Furnish | None) -> None:
    if list(arguments) == ["--version"]:
        from importlib.metadata import version

        terminal.say(f"rollbook {version('rollbook')}")
    elif arguments and arguments[0] == "--complete":
        from rollbook.commands.shells import answer_shell

        answer_shell(" ".join(arguments[1:]))
    else:
        Menu().main(_arranged(arguments), prog_name="rollbook", obj=furnish)


def run(arguments: Sequence[str], furnish: Furnish | None = None) -> int:
    """Run one command line, and give its exit status."""
    try:
        "".join(arguments).encode()
    except UnicodeEncodeError:
        terminal.warn("The command holds bytes that are not text. Set the terminal to UTF-8.")
        return 1
    try:
        _dispatch(arguments, furnish)
        return 0
    except SystemExit as ended:
        return int(ended.code or 0)
    except Refusal as refusal:
        terminal.warn(str(refusal))
    except OSError as error:
        saved = "" if error.filename else " Whatever was recorded is saved."
        terminal.warn(f"{error.filename or 'The system says'}: {error.strerror or error}.{saved}")
    except Exception as fault:
        if os.environ.get("ROLLBOOK_TRACEBACK"):
            raise
        terminal.warn(
            f"Rollbook met a fault of its own ({fault!r}). What was saved before is whole. "
            "Set ROLLBOOK_TRACEBACK=1 to see where, and please report it."
        )
    return 1


def main() -> None:
    # In this order, each closed stream gets its own descriptor back, and no campaign takes it.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = run(sys.argv[1:])
    error = _flushed(sys.stdout)
    # A broken pipe's reader, such as `head`, has seen enough.
    if error and not isinstance(error, BrokenPipeError):
        terminal.warn(f"Cannot print: {error.strerror}. Whatever was recorded is saved.")
        status = status or 1
    _flushed(sys.stderr)
    sys.exit(status)


def _flushed(stream: TextIO) -> OSError | None:
    """What cannot be written is dropped, or Python would try again as it exits, and complain."""
    try:
        stream.flush()
    except OSError as error:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None
