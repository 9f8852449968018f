"""Starts the games room. The server's libraries are imported only here."""

import os
import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

from rules.notes import RefusalError
from tui.cli.context import Context

PASSWORD_VARIABLE = "SPIELKISTE_PASSWORD"
_THINKERS = max(1, min(4, (os.cpu_count() or 2) - 1))


def serve(
    call: typer.Context,
    host: Annotated[str, typer.Option(metavar="H")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535)] = 2222,
    authorized_keys: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    password_file: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    open_to_all: Annotated[bool, typer.Option("--open")] = False,
) -> None:
    if sys.platform == "win32":
        raise RefusalError("serve-on-windows")
    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers, and no help to a host
    import asyncio

    import asyncssh

    from tui.serve import server
    from tui.serve.door import Door, is_loopback
    from tui.store.database import home
    from tui.table.room import Room
    from tui.table.thinker import Thinker

    context: Context = call.obj
    password = _password(password_file)
    try:
        keys = None if authorized_keys is None else asyncssh.import_authorized_keys(_read(authorized_keys))
    except ValueError as error:
        raise (
            error if isinstance(error, RefusalError) else RefusalError("no-keys", file=authorized_keys)
        ) from None
    if not (is_loopback(host) or keys or password or open_to_all):
        raise RefusalError("unguarded", host=host, variable=PASSWORD_VARIABLE)
    database = context.host.database
    if not database.lasting and database.trouble:
        raise RefusalError("room-needs-file", cause=context.words(f"trouble.{database.trouble.code}.short"))
    context.warn_of_trouble()
    room = context.host = Room(database, Thinker(_THINKERS))
    asyncio.run(
        server.serve(room, Door(database, room.limits, keys, password), context.words, host, port, home())
    )


def _password(file: str | None) -> str | None:
    """Never an argument, which any user of the machine could read; nor do the computer's processes get it."""
    password = os.environ.pop(PASSWORD_VARIABLE, None)
    password = password if file is None else _read(file).strip()
    if password == "":
        raise RefusalError("empty-password")
    return password


def _read(file: str) -> str:
    try:
        return Path(file).expanduser().read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise RefusalError("file-unreadable", file=file, reason=error.strerror) from error
