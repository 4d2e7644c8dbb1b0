"""The prompt's line editor: history, completion and the status line."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.output import ColorDepth

from rollbook.commands import terminal
from rollbook.commands.completion import complete

PROMPT = "rollbook> "
_SECRET = re.compile(r"--(sec(?!ond)|seed|reseed|amend)", re.IGNORECASE)


class _Completer(Completer):
    def __init__(self, own_words: Sequence[str]) -> None:
        self._own_words = own_words

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        line = document.text_before_cursor
        found = complete(line)
        if found.wants_file:
            return PathCompleter(expanduser=True).get_completions(Document(found.typed), event)
        own = (it for it in self._own_words if it.startswith(line.lstrip()))
        words = [*found.candidates, *own]
        ending = " " if len(words) == 1 and not words[0].endswith("=") else ""
        return [Completion(word + ending, -len(found.typed), display=word) for word in words]


class _PrivateHistory(FileHistory):
    """Only its owner can read the file, secrets never reach it, and play goes on without it."""

    def __init__(self) -> None:
        self._path = user_state_path("rollbook") / "history"
        super().__init__(self._path)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return ()

    def store_string(self, string: str) -> None:
        if not _SECRET.search(string):
            with suppress(OSError, UnicodeEncodeError):
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
                super().store_string(string)


def typed_lines(status: Callable[[], str], own_words: Sequence[str]) -> Iterator[str]:
    """Ctrl-C abandons a line, and Ctrl-D ends them."""
    session: PromptSession[str] = PromptSession(
        PROMPT,
        history=_PrivateHistory(),
        completer=_Completer(own_words),
        complete_while_typing=False,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )
    while True:
        try:
            yield session.prompt(bottom_toolbar=terminal.printable(f" {status()}"))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
