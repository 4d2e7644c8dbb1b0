"""A prompt to keep open at the table."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import typer

from rollbook.commands import main
from rollbook.commands.framework import terminal
from rollbook.commands.framework.campaign_file import VARIABLE, NoCampaign, campaign_path
from rollbook.commands.framework.console import Console
from rollbook.commands.framework.declare import command
from rollbook.commands.framework.options import Shared
from rollbook.commands.framework.shorthand import in_full
from rollbook.commands.framework.typed_line import TypedLine, commands
from rollbook.domain.names import counted
from rollbook.domain.refusal import Refusal

GREETING = 'Type any command without "rollbook", or just dice: 2d6+1. Tab completes.'
OWN_WORDS = ("help", "quit", "exit")
AT_THE_PROMPT = """
At this prompt:
  2d6+1         Dice alone are rolled.
  attack        A group's name can be left out, where only one is meant.
  help COMMAND  Its options, and an example.
  quit          Or Ctrl-D. Every command was saved as it ended."""


@command(("file",), "play")
def play(console: Console) -> None:
    """Keep a prompt open, with completion and history.

    Type any command without "rollbook". Dice alone, such as 2d6+1, are rolled. Lines can be piped
    in too.
    """
    with suppress(NoCampaign):
        console.campaign.status()  # A file that cannot be opened is refused now, and only once.
    console.close()
    failed = 0
    with _keeping_to(console.options.file), terminal.STATUS.only_changes():
        for line in _lines():
            _stay_with_the_campaign()
            typed = TypedLine(line)
            if typed.command.lower() in ("quit", "exit"):
                break
            if line.strip() and not line.lstrip().startswith("#"):
                failed = _run(typed) or failed
    if failed and not terminal.can_ask():
        raise typer.Exit(failed)


def _lines() -> Iterator[str]:
    if terminal.can_ask() and sys.stdout.isatty():
        from rollbook.commands.framework.keyboard import typed_lines

        terminal.say(GREETING)
        for text in typed_lines(_status_line, OWN_WORDS):
            yield from _pasted_apart(text)
    elif sys.stdin is not None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
        yield from sys.stdin


def _pasted_apart(text: str) -> list[str]:
    """A paste is several commands if each line is one. Otherwise it is one, such as a long note.

    Prose can look like commands, so a paste with a secret is never parted after a note begins.
    """
    whole = text.splitlines(keepends=True)
    lines = [TypedLine(line) for line in text.splitlines()]
    if len(lines) > 1 and lines[-1].line.strip().lower() in ("quit", "exit"):
        return [*_pasted_apart("".join(whole[:-1])), lines[-1].line]
    start = next((place for place, it in enumerate(lines) if it.command == "note"), len(lines))
    rest = [it for it in lines[start:] if it.words]
    secret = [it for it in rest if _keeps_a_secret(it)]
    if secret and not (secret == rest and all(it.command == "note" for it in rest)):
        terminal.warn("This paste may hold a secret, so from `note` on it is taken as one note.")
        note = "".join(whole[start:])
        # Two stray quotes, lines apart, would make the option part of the text.
        note += "" if _keeps_a_secret(TypedLine(note)) else " --secret"
        return [*_pasted_apart("".join(whole[:start])), note]
    if all(it.is_dice or it.command in commands() for it in lines if it.words):
        return [it.line for it in lines if it.words]
    return [text]


def _keeps_a_secret(typed: TypedLine) -> bool:
    """An amendment may be to a secret note, and a mistyped option was meant as this one."""
    return any(re.match(r"--(sec(?!ond|rets)|amend)", it.text, re.I) for it in typed.words)


def _run(typed: TypedLine) -> int:
    try:
        typed = in_full(typed)
    except Refusal as refusal:
        terminal.warn(str(refusal))
        return 2
    words = typed.command_line()
    if typed.command == "play" and "--help" not in words:
        terminal.warn("This is the prompt already. Type quit to leave it.")
        return 1
    try:
        with _own_input():
            status = main.run(words)
    except KeyboardInterrupt:
        status = 130
    if words == ["help"]:
        terminal.say(AT_THE_PROMPT)
    sys.stdout.flush()
    return status


@contextmanager
def _own_input() -> Iterator[None]:
    """A command may read the terminal to its end, but never the lines piped in after its own."""
    shared = sys.stdin
    own = os.fdopen(os.dup(shared.fileno()), encoding="utf-8") if shared.isatty() else io.StringIO()
    with own:
        sys.stdin = own
        try:
            yield
        finally:
            sys.stdin = shared


@contextmanager
def _keeping_to(file: Path | None) -> Iterator[None]:
    before = os.environ.get(VARIABLE)
    if file:
        os.environ[VARIABLE] = str(file)
    try:
        yield
    finally:
        os.environ.pop(VARIABLE, None)
        if before is not None:
            os.environ[VARIABLE] = before


def _stay_with_the_campaign() -> None:
    """So that a backup made in this folder does not leave the next line in doubt."""
    with suppress(Refusal):
        os.environ[VARIABLE] = str(campaign_path(None))


def _status_line() -> str:
    with closing(Console(Shared())) as console:
        try:
            status = console.campaign.status()
        except NoCampaign:
            return "No campaign yet. Start one with: init NAME"
        except (Refusal, OSError) as trouble:
            return str(trouble)
        where, waiting = f"{console.campaign.path.stem} · {status.whereabouts}", len(status.waiting)
        return f"{counted(waiting, 'question')} waiting: resume · {where}" if waiting else where
