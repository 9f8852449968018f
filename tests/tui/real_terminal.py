"""The installed command in a real pseudo-terminal, and what a player would see there."""

import os
import sys
import time
from functools import cached_property
from pathlib import Path

import pyte
import pytest

pexpect = pytest.importorskip("pexpect", reason="Windows has no pseudo-terminals")

COMMAND = str(Path(sys.executable).with_name("spielkiste"))
ENTER, ESC, UP, DOWN, RIGHT, LEFT = "\r", "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class Terminal:
    def __init__(self, *arguments, command=COMMAND, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self.beside = None  # is read too: an `ssh` whose output is left unread stops sending its keys
        environment = {**os.environ, "TERM": "xterm-256color", **environment}
        self.child = pexpect.spawn(command, list(map(str, arguments)), dimensions=size[::-1], env=environment)
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @cached_property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def read(self, seconds):
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return b""
        self.output += data
        self._stream.feed(data)
        vars(self).pop("text", None)
        return data

    def send(self, keys):
        self.child.send(keys)

    def click(self, x, y):
        self.send(click(x, y))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        vars(self).pop("text", None)
        self.child.setwinsize(rows, columns)

    def until(self, holds, seconds=30):
        end = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < end, f"still waiting at:\n{self.text}"
            self.read(0.02)
            if self.beside:
                self.beside.read(0)

    def sees(self, text):
        self.until(lambda: text in self.text)

    def wait_idle(self, quiet=0.3):
        while self.read(quiet):
            pass

    def ends(self):
        self.until(lambda: not self.child.isalive())
        self.wait_idle(0.05)
        return self.child.exitstatus

    @property
    def restored(self):
        """Whether the alternate screen and the mouse are off again, and the cursor is back."""
        modes = ((b"1049h", b"1049l"), (b"1000h", b"1000l"), (b"25l", b"25h"))
        return all(
            self.output.rfind(b"\x1b[?" + on) < self.output.rfind(b"\x1b[?" + off) for on, off in modes
        )
