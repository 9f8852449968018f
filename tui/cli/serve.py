"""Starts the games room. The server's libraries are imported only here."""

import os
import sys
import time
import warnings
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from rules.notes import RefusalError
from tui.cli.context import Context
from tui.serve.host_files import password_in_file, password_in_variable
from tui.text.words import Words

if TYPE_CHECKING:
    from tui.serve.keys_file import ListedKey
    from tui.serve.web.address import WebAddress

PASSWORD_VARIABLE = "SPIELKISTE_PASSWORD"
_WEB_LIBRARIES = ("aiohttp", "ifaddr", "jinja2", "segno", "textual_serve")
_THINKERS = max(1, min(4, (os.cpu_count() or 2) - 1))


def serve(
    call: typer.Context,
    host: Annotated[str, typer.Option(metavar="H")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535)] = 2222,
    authorized_keys: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    password_file: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    open_to_all: Annotated[bool, typer.Option("--open")] = False,
    web: Annotated[int | None, typer.Option(metavar="PORT", min=0, max=65535)] = None,
    web_url: Annotated[str | None, typer.Option(metavar="URL")] = None,
    trusted_proxy: Annotated[str | None, typer.Option(metavar="ADDRESS")] = None,
) -> int:
    if sys.platform == "win32":
        raise RefusalError("serve-on-windows")
    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers, and no help to a host
    import asyncio

    from tui.room.room import Room
    from tui.serve import server
    from tui.serve.door import Door, is_loopback
    from tui.serve.session import Hall
    from tui.store.files import home
    from tui.thinking.thinker import Thinker

    context: Context = call.obj
    password = _password(password_file)
    keys = None if authorized_keys is None else _keys(authorized_keys, context.words)
    if not (is_loopback(host) or keys or password or open_to_all):
        raise RefusalError("unguarded", host=host, variable=PASSWORD_VARIABLE)
    browsers = _web_address(host, web, web_url, trusted_proxy)
    if browsers and browsers.is_public and not (password or open_to_all):
        raise RefusalError("web-unguarded", host=web_url or host, variable=PASSWORD_VARIABLE)
    if browsers and keys and not password:
        print(context.words("serve.web-keys-only"), file=sys.stderr)
    if browsers and browsers.is_unencrypted and (password or not keys):
        print(context.words("serve.plain-http"), file=sys.stderr)
    server.log_to_standard_error()
    database = context.host.database
    if not database.is_on_disk and database.trouble:
        raise RefusalError("room-needs-file", cause=context.words(f"trouble.{database.trouble.code}.short"))
    database.news = None  # the log has told of it
    room = context.host = Room(database, Thinker(_THINKERS))
    hall = Hall(room, Door(database, room.limits, keys, password), context.words)
    asyncio.run(server.serve(hall, host, port, home(), browsers))
    room.catch_up()
    return 1 if room.unsaved_games() else 0


def _web_address(host: str, port: int | None, url: str | None, proxy: str | None) -> "WebAddress | None":
    if port is None:
        if url is not None or proxy is not None:
            raise RefusalError("needs-web", flag="--trusted-proxy" if url is None else "--web-url")
        return None
    if not all(map(find_spec, _WEB_LIBRARIES)):
        raise RefusalError("no-web-extra")
    from tui.serve.web.address import WebAddress

    return WebAddress(host, port, url, proxy)


def _password(file: str | None) -> str | None:
    """Never an argument, which any user of the machine could read; nor do the computer's processes get it."""
    value = os.environ.pop(PASSWORD_VARIABLE, None)
    if file is not None:
        return password_in_file(file)
    return None if value is None else password_in_variable(PASSWORD_VARIABLE, value)


def _keys(file: str, words: Words) -> "list[ListedKey]":
    """Warns of lines that are valid, but let nobody play."""
    from tui.serve.keys_file import read_keys

    keys = read_keys(file)
    for key in keys:
        if key.options.expiry < time.time():
            print(words("serve.key-expired", file=file, line=key.line), file=sys.stderr)
        elif not key.options.terminal:
            print(words("serve.key-without-terminal", file=file, line=key.line), file=sys.stderr)
    return keys
