"""What could be typed next. The prompt and every shell ask here."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from rollbook.commands import games
from rollbook.commands.desk import Desk, Options
from rollbook.commands.typed_line import Parameter, TypedLine, homes, placeholders
from rollbook.domain.events import tag_of
from rollbook.domain.names import best_matches, plain
from rollbook.domain.refusal import Refusal

_PEOPLE = {
    "NAME",
    "KNIGHT",
    "HEIR",
    "FIGURE",
    "SOLDIER",
    "WHO",
    "FOE",
    "ATTACKER",
    "TARGET",
    "VICTIM",
}
_STATISTICS = {"STAT", "SKILL", "COUNTER", "PASSION"}
_FILES = {"FILE", "PATH", "FOLDER"}
_NEW_NAMES = {"branch", "tag", "whatif", "promote", "warband name", "expedition name"}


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
    if before.command not in homes() and not before.awaiting:
        return Completions(typed, _starting(typed, _next_words(before.command)))
    parameter = before.awaiting or _next_argument(before)
    if parameter is None:
        return Completions(typed)
    if placeholders(parameter) & _FILES:
        return Completions(typed, wants_file=True)
    file = before.values.get("file")
    desk = Desk(Options(Path(file).expanduser() if file else None, before.values.get("branch")))
    with closing(desk), suppress(Refusal, OSError):
        return Completions(typed, _values(desk, before, parameter, typed))
    return Completions(typed)


def _starting(typed: str, words: Iterable[str]) -> list[str]:
    return [it for it in dict.fromkeys(words) if it.lower().startswith(typed.lower())]


def _next_words(group: str) -> Iterator[str]:
    prefix = f"{group} ".lstrip()
    return (it.removeprefix(prefix).split()[0] for it in homes() if it.startswith(prefix))


def _next_argument(line: TypedLine) -> Parameter | None:
    known, place = line.known_arguments, len(line.arguments)
    if place < len(known):
        return known[place]
    return known[-1] if known and known[-1].nargs == -1 else None


def _values(desk: Desk, line: TypedLine, parameter: Parameter, typed: str) -> list[str]:
    stands_for = placeholders(parameter)
    if choices := getattr(parameter.type, "choices", None):
        return _starting(typed, choices)
    if parameter.name == "choose":
        return _decisions(typed)
    if parameter.name == "kinds":
        return _starting(typed, (tag_of(it).rpartition(".")[2] for it in games.RULES.event_types))
    if stands_for == {"KEY"}:
        return _starting(typed, games.settings() if line.command == "setting" else games.topics())
    return _handles(typed, _names(desk, line, parameter))


def _decisions(typed: str) -> list[str]:
    key, equals, _ = typed.partition("=")
    topics = games.topics()
    if not equals:
        return _starting(typed, (f"{it}=" for it in topics))
    options = topics[key].options if key in topics else ()
    return _starting(typed, (f"{key}={_hyphenated(it)}" for it in options))


def _names(desk: Desk, line: TypedLine, parameter: Parameter) -> Collection[str]:
    stands_for = placeholders(parameter)
    if "TABLE" in stands_for:
        from rollbook.commands.tables import Shelf

        return Shelf(desk).names
    if "WHEN" in stands_for:
        return desk.campaign.refs.tags
    if parameter.name == "branch" or "BRANCH" in stands_for or line.command == "diff":
        return [it.name for it in desk.campaign.refs.branches.values()]
    if stands_for & _STATISTICS and "VALUE" not in stands_for:
        return _statistics(desk, line)
    if stands_for & _PEOPLE and not _is_new(line, parameter):
        return [
            it.name for it in sorted(desk.state.cast.values(), key=lambda it: (it.gone, it.minor))
        ]
    return ()


def _is_new(line: TypedLine, parameter: Parameter) -> bool:
    """Whether the name is one that the command gives, or that of a thing."""
    if parameter.param_type_name == "option":
        return parameter.opts[0] not in ("--for", "--by", "--to", "--watch", "--pay")
    return line.command in _NEW_NAMES or (
        line.command.endswith(" add") and parameter.name == "name"
    )


def _statistics(desk: Desk, line: TypedLine) -> Collection[str]:
    """Those of the character last named, or else of every main character."""
    state = desk.state
    whose = [who for who, it in state.cast.items() if not it.minor and not it.gone]
    for word in line.arguments[::2] if line.command == "oppose" else line.arguments[:1]:
        with suppress(Refusal):
            whose = [desk.find(word.text)]
    facts = (games.VIEWS[state.cast[who].game].facts(state, who) for who in whose)
    return dict.fromkeys(label for its in facts for label in its)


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
