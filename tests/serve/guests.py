"""A room on loopback, in this process or in its own, and guests who come to it over SSH."""

import asyncio
import os
import re
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cached_property
from types import SimpleNamespace

import asyncssh
import pyte
import pytest

from tests.tui.real_terminal import COMMAND
from tui.room.limits import Limits
from tui.room.room import Room
from tui.serve.door import Door
from tui.serve.keys_file import read_keys
from tui.serve.server import host_key, listen_for_browsers, listen_for_ssh
from tui.serve.session import Hall
from tui.store.database import Database
from tui.text.words import Words
from tui.thinking.thinker import Thinker

LOOPBACK = "127.0.0.1"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
TO_LOBBY = "\x1b[H\r"  # from the picker: its first row


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def public(key):
    return key.export_public_key().decode().strip()


def listing(folder, *lines):
    path = folder / "authorized_keys"
    path.write_text("\n".join(lines), encoding="utf-8")
    return read_keys(str(path))


def openssh_arguments(folder, port, name, *, keyless=False):
    """For OpenSSH's client. The guest's key is made in that folder."""
    key = folder / name
    if not key.exists():
        new_key().write_private_key(key)
        key.chmod(0o600)
    settings = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        "SendEnv=LANG COLORTERM",
        f"PubkeyAuthentication={'no' if keyless else 'yes'}",
    ]
    options = [f"-o{each}" for each in settings]
    return ["-F", "/dev/null", "-i", key, "-p", str(port), *options, f"{name}@{LOOPBACK}"]


def connect(port, name, key=None, **more):
    """With nothing of this machine's user: no agent, no configuration, no keys."""
    options = {"known_hosts": None, "agent_path": None, "config": None, "gss_host": None}
    return asyncssh.connect(
        LOOPBACK, port, username=name, **options | {"client_keys": [key] if key else None} | more
    )


async def refusal(*arguments, **more):
    with pytest.raises((asyncssh.PermissionDenied, asyncssh.DisconnectError)) as refused:
        await connect(*arguments, **more)
    return refused.value.reason


class Guest(asyncssh.SSHClientSession):
    def __init__(self, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self.gone = False
        self.bells = 0
        self.screen.bell = lambda: setattr(self, "bells", self.bells + 1)
        self._stream = pyte.ByteStream(self.screen)

    @classmethod
    async def arrive(cls, port, name, key=None, *, size=(80, 24), term="xterm-256color", env=None, **more):
        guest = cls(size)
        guest.connection = await connect(port, name, key, **more)
        environment = {"TEXTUAL_ANIMATIONS": "none", **(env or {})}
        guest.channel, _ = await guest.connection.create_session(
            lambda: guest, term_type=term, term_size=size, env=environment, encoding=None
        )
        return guest

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)
        vars(self).pop("text", None)

    def connection_lost(self, exc):
        self.gone = True

    @cached_property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def send(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n"), 1) if text in line)
        self.send("".join(f"\x1b[<0;{line.index(text) + 1};{y}{end}" for end in "Mm"))

    async def until(self, holds):
        end = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < end, f"still waiting at:\n{self.text}"
            await asyncio.sleep(0.01)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def does(self, keys, then_sees):
        self.send(keys)
        await self.sees(then_sees)

    async def leaves_with(self, text):
        await self.until(lambda: self.gone)
        assert text.encode() in self.output.rpartition(b"\x1b[?1049l")[2]

    async def opens_table(self, game, set_up=""):
        """With one free seat."""
        await self.does(f"{TO_LOBBY}n{game}\r{set_up}\r", "Chat")


class TestRoom:
    __test__ = False

    def __init__(self, hall, port):
        self.hall, self.room, self.port = hall, hall.room, port
        self.keys, self.guests, self.listener = {}, [], None

    async def open_to_browsers(self, url=None, proxy=None):
        """Gives the link."""
        from tui.serve.web.address import WebAddress  # the SSH tests also run without the extra

        address = WebAddress(LOOPBACK, 0, url, proxy)
        self.listener = await listen_for_browsers(self.hall, address)
        return f"http://{LOOPBACK}:{address.port}/"

    async def guest(self, name, *, keyless=False, sees="Esc", **more):
        key = None if keyless else self.keys.setdefault(name.lower(), new_key())
        guest = await Guest.arrive(self.port, name, key, **more)
        self.guests.append(guest)
        await guest.sees(sees)
        return guest

    async def pair(self, game, set_up=""):
        anna, ben = await self.guest("Anna"), await self.guest("Ben")
        await anna.opens_table(game, set_up)
        await ben.does(f"{TO_LOBBY}\r", "Chat")
        await anna.sees("Ben")
        return anna, ben


@asynccontextmanager
async def open_room(folder, *, keys=None, password=None, **limits):
    room = Room(Database(folder), Thinker(seconds=0.02), Limits(**{"reading_seconds": 0} | limits))
    hall = Hall(room, Door(room.database, room.limits, keys, password), Words("en"))
    hall.follow_host()
    acceptor = await listen_for_ssh(hall, LOOPBACK, 0, host_key(folder))
    opened = TestRoom(hall, acceptor.sockets[0].getsockname()[1])
    try:
        yield opened
    finally:
        acceptor.close()
        if opened.listener:
            opened.listener.close()
        await hall.close()
        for guest in opened.guests:
            guest.connection.abort()
        room.close()


@asynccontextmanager
async def relay(port):
    """Leads to that port. While `silent` it swallows everything, and while `deaf` all answers.

    `cut` ends the connections so far.
    """
    ends = []

    async def carry(reader, writer, *, answers):
        with suppress(OSError):
            while data := await reader.read(65536):
                if line.silent or (answers and line.deaf):
                    line.swallowed += len(data)
                else:
                    writer.write(data)
        if not line.silent:
            writer.close()

    def cut():
        while ends:
            ends.pop().close()

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        ends.extend([writer, far_writer])
        await asyncio.gather(
            carry(reader, far_writer, answers=False), carry(far_reader, writer, answers=True)
        )

    listener = await asyncio.start_server(join, LOOPBACK, 0)
    own_port = listener.sockets[0].getsockname()[1]
    line = SimpleNamespace(port=own_port, silent=False, deaf=False, swallowed=0, cut=cut)
    try:
        yield line
    finally:
        listener.close()
        cut()


@contextmanager
def served(*arguments, under=(), command=COMMAND, **environment):
    """The installed command. Gives its process, with `port` and `greeting`."""
    command = [*under, command, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            process.greeting = process.stdout.readline() + process.stdout.readline()
            process.port = int(re.search(r"-p (\d+)", process.greeting)[1])
            if "--web" in arguments:
                process.link = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.kill()
