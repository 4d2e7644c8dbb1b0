"""What could be typed next. The prompt and every shell ask here."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from rollbook.commands.framework.console import Console
from rollbook.commands.framework.options import Shared
from rollbook.commands.framework.parameters import CHARACTER, Completes, Typing
from rollbook.commands.framework.typed_line import Parameter, TypedLine, commands
from rollbook.domain.names import best_matches, plain
from rollbook.domain.refusal import Refusal

_PATHS = (Path, Path | None, list[Path] | None)


class Completions(Struct, frozen=True):
    typed: str
    """The end of the line, which a candidate replaces."""
    candidates: list[str] = []
    """None of them needs quotes, or means anything to a shell."""
    wants_file: bool = False


def complete(line: str) -> Completions:
    """`line` is the text before the cursor."""
    typed = "" if line[-1:].isspace() else "".join(line.rsplit(maxsplit=1)[-1:])
    before = TypedLine(line.removesuffix(typed))
    if before.command == "help" or before.command.startswith("help "):
        return Completions(typed, _starting(typed, _next_words(before.command[5:])))
    if typed.startswith("-") and not before.awaiting:
        options = (name for it in before.known_options for name in it.opts if name[:2] == "--")
        return Completions(typed, _starting(typed, (*options, "--help")))
    if before.command not in commands() and not before.awaiting:
        return Completions(typed, _starting(typed, _next_words(before.command)))
    parameter = before.awaiting or _next_argument(before)
    if parameter is None:
        return Completions(typed)
    kind, *marks = before.declared(parameter) or (None,)
    if kind in _PATHS:
        return Completions(typed, wants_file=True)
    if choices := getattr(parameter.type, "choices", None):
        return Completions(typed, _starting(typed, choices))
    completes = next((it for it in marks if isinstance(it, Completes)), None)
    return Completions(typed, _values(completes, before, typed) if completes else [])


def _starting(typed: str, words: Iterable[str]) -> list[str]:
    return [it for it in dict.fromkeys(words) if it.lower().startswith(typed.lower())]


def _next_words(group: str) -> Iterator[str]:
    prefix = f"{group} ".lstrip()
    return (it.removeprefix(prefix).split()[0] for it in commands() if it.startswith(prefix))


def _next_argument(line: TypedLine) -> Parameter | None:
    known, place = line.known_arguments, len(line.arguments)
    if place < len(known):
        return known[place]
    return known[-1] if known and known[-1].nargs == -1 else None


def _values(completes: Completes, line: TypedLine, typed: str) -> list[str]:
    file = line.values.get("file")
    console = Console(Shared(Path(file).expanduser() if file else None, line.values.get("branch")))
    given = zip(line.known_arguments, line.arguments, strict=False)
    characters = [word.text for it, word in given if CHARACTER in line.declared(it)]
    with closing(console), suppress(Refusal, OSError):
        found = [*completes.candidates(Typing(console, typed, characters))]
        return _handles(typed, found) if completes.are_names else _starting(typed, found)
    return []


def _handles(typed: str, names: Collection[str]) -> list[str]:
    """For each name that fits, one word that finds it: `Rodric` for `rod`, or `First-Aid`."""
    wanted, names = plain(typed), dict.fromkeys(names)
    found = []
    for name in names:
        if plain(name).startswith(wanted):
            found.append(_hyphenated(name))
        elif word := next((it for it in _words(name) if plain(it).startswith(wanted)), None):
            found.append(word if best_matches(word, names) == [name] else _hyphenated(name))
    return [*dict.fromkeys(filter(None, found))]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def _hyphenated(name: str) -> str:
    """Names match whatever their punctuation, so hyphens can stand in for quotes."""
    joined = "-".join(_words(name))
    return joined if plain(joined) == plain(name) else plain(name).replace(" ", "-")
