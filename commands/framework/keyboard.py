"""The prompt's line editor: history, completion and the status line."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import has_focus
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth

from rollbook.commands.framework import terminal
from rollbook.commands.framework.completion import complete
from rollbook.commands.framework.typed_line import TypedLine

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
                self._path.chmod(0o600)
                super().store_string(string)


def _enter(event: KeyPressEvent) -> None:
    """Some terminals paste as if typing. A secret note's lines must still arrive together."""
    buffer, queue = event.current_buffer, event.key_processor.input_queue
    coming = "".join(it.data for it in queue if it.key != Keys.CPRResponse)
    is_note = TypedLine(buffer.text).command == "note"
    goes_on = coming.strip() and all(it.isprintable() or it.isspace() for it in coming)
    if is_note and goes_on and _SECRET.search(f"{buffer.text}\n{coming}"):
        buffer.insert_text("\n")
    else:
        buffer.validate_and_handle()


def typed_lines(status: Callable[[], str], own_words: Sequence[str]) -> Iterator[str]:
    """Ctrl-C abandons a line, and Ctrl-D ends them."""
    keys = KeyBindings()
    keys.add("enter", filter=has_focus(DEFAULT_BUFFER))(_enter)
    session: PromptSession[str] = PromptSession(
        PROMPT,
        history=_PrivateHistory(),
        completer=_Completer(own_words),
        key_bindings=keys,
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
