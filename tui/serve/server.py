"""Listens for guests until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import asyncssh

from rules.notes import RefusalError
from tui.paint.qr import qr_lines
from tui.room.room import Room
from tui.serve.door import Door
from tui.serve.login import Login
from tui.serve.notifier import Notifier
from tui.serve.session import Hall
from tui.serve.ssh_connection import SshConnection
from tui.serve.ssh_session import SshSession
from tui.shell import internals
from tui.shell.guest_app import ESC_SECONDS
from tui.shell.screen_factory import import_all_screens
from tui.text.words import Words

if TYPE_CHECKING:
    from tui.serve.web.address import WebAddress

HOST_KEY = "ssh_host_key"
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"
_KEEPALIVES = 1  # so many may go unanswered; the connection ends when the next is due


def host_key(folder: Path, known: asyncssh.SSHKey | None = None) -> asyncssh.SSHKey:
    """Made once, and never readable by anybody else, not even for a moment."""
    path = folder / HOST_KEY
    try:
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write((known or asyncssh.generate_private_key("ssh-ed25519")).export_private_key())
            draft.rename(path)
        path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise RefusalError("file-unreadable", file=path, reason=getattr(error, "strerror", error)) from error


@contextmanager
def _listening(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise RefusalError("cannot-listen", host=host, port=port, reason=reason) from error


async def listen_for_ssh(hall: Hall, host: str, port: int, key: asyncssh.SSHKey) -> asyncio.Server:
    limits, loop = hall.room.limits, asyncio.get_running_loop()
    internals.wait_for_sequences(ESC_SECONDS)
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: Login(hall.door, hall.words, partial(SshSession, hall)),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,  # or it may look up the machine's name
        max_auth_tries=None,  # `Login` counts them, and tells the guest in words
        login_timeout=limits.login_seconds,
        keepalive_interval=limits.silent_seconds / (_KEEPALIVES + 1),
        keepalive_count_max=_KEEPALIVES,
    )
    with _listening(host, port):
        return await loop.create_server(partial(SshConnection, loop, options), host, port, reuse_address=True)


async def listen_for_browsers(hall: Hall, address: "WebAddress") -> asyncio.Server:
    from tui.serve.web.site import Site  # its libraries are an extra

    with _listening(address.host, address.port):
        return await Site(hall, address).listen()


def log_to_standard_error() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    logging.getLogger("spielkiste").setLevel(logging.INFO)


def _restore_files(door: Door, folder: Path, key: asyncssh.SSHKey) -> None:
    """Writes the host key and the claims again, in case the folder was deleted under the running room."""
    with suppress(RefusalError):
        host_key(folder, key)
        door.names.claims.catch_up()


async def _until_stopped(room: Room, words: Words, signals: "asyncio.Queue[int]") -> None:
    """Ctrl+C asks again before unsaved moves are lost. Other signals do not, since nobody would answer."""
    stop = await signals.get()
    room.catch_up()
    if stop == signal.SIGINT and os.isatty(0) and (unsaved := room.unsaved_games()):
        print(words("serve.unsaved", count=len(unsaved)), file=sys.stderr, flush=True)
        await signals.get()


def _name_to_connect_to(host: str, web: "WebAddress | None") -> str:
    if web and (name := urlsplit(web.link()).hostname):
        return name
    return socket.gethostname() if host in ("", "0.0.0.0", "::") else host


async def serve(hall: Hall, host: str, port: int, folder: Path, web: "WebAddress | None" = None) -> None:
    import_all_screens()
    room, words, key, signals = hall.room, hall.words, host_key(folder), asyncio.Queue[int]()
    hall.follow_host()
    acceptor = await listen_for_ssh(hall, host, port, key)
    listener = await listen_for_browsers(hall, web) if web else None
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as `nohup` leaves it
            asyncio.get_running_loop().add_signal_handler(stop, signals.put_nowait, stop)
    room.database.watchers.append(partial(_restore_files, hall.door, folder, key))
    room.keep_saving()
    room.thinker.warm_up()
    room.director.advance_shared()
    gc.freeze()  # what is loaded by now is never freed, so the garbage collector can skip it
    gc.set_threshold(30_000, 10**6, 10**6)  # the `Collector` chooses when older objects are collected
    port = acceptor.sockets[0].getsockname()[1]
    notifier = Notifier(hall, _name_to_connect_to(host, web), port)
    print(words("serve.listening", host=host, port=port))
    print(words("serve.fingerprint", fingerprint=key.get_fingerprint()), flush=True)
    if web:
        print(words("serve.web", link=web.link()), flush=True)
    if web and web.is_public and sys.stdout.isatty() and not words.ascii_only:
        print(*(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in qr_lines(web.link())), sep="\n", flush=True)
    await _until_stopped(room, words, signals)
    acceptor.close()
    if listener:
        listener.close()
    await notifier.close()
    await hall.close()
