"""A real pseudo-terminal, 80 columns wide."""

import os
import signal

import pexpect


def _as_in_the_foreground():
    """A shell's background job ignores Ctrl-C, and so would every program that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


class Terminal(pexpect.spawn):
    def __init__(self, line, **variables):
        environment = {**os.environ, "TERM": "xterm", **variables}
        super().__init__(
            line,
            env=environment,
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=30,
            preexec_fn=_as_in_the_foreground,
        )
        self.shown = ""

    def enter(self, keys):
        self.send(f"{keys}\r")

    def sees(self, text):
        """Wait for the text, answering as a terminal does when asked where its cursor is."""
        while True:
            asked = self.expect_exact([text, "\x1b[6n"])
            self.shown += self.before + self.after
            if not asked:
                return
            self.send("\x1b[1;1R")

    def ends_with(self):
        self.expect(pexpect.EOF)
        return self.wait()
