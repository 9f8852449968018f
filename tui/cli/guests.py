"""Lists the names of a games room, and frees, bans or notifies one. The room may be running."""

import logging
import sys
import time
from collections.abc import Container
from datetime import datetime
from importlib.util import find_spec
from typing import Annotated

import typer

from rules.notes import RefusalError, excerpt
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.model.seats import name_key
from tui.room.limits import Limits
from tui.room.names import NameClaims
from tui.store.addresses import read_addresses, set_address
from tui.store.guests import Guest, list_guests
from tui.text.words import Words

Name = Annotated[str | None, typer.Option(metavar="NAME")]


def guests(
    call: typer.Context,
    as_json: AsJson = False,
    free: Name = None,
    ban: Name = None,
    unban: Name = None,
    notify: Annotated[tuple[str, str] | None, typer.Option(metavar="NAME URL")] = None,
    no_notify: Annotated[str | None, typer.Option("--no-notify", metavar="NAME")] = None,
) -> None:
    context: Context = call.obj
    database, words = context.host.database, context.words
    if not (context.files and database.folder):
        raise RefusalError("no-files")
    asked = {"free": free, "ban": ban, "unban": unban, "notify": notify and notify[0], "no-notify": no_notify}
    changes = {flag: name for flag, name in asked.items() if name is not None}
    if len(changes) > 1:
        one, other, *_ = (f"--{flag}" for flag in changes)
        raise RefusalError("one-or-the-other", one=one, other=other)
    codes = {}
    for flag, name in changes.items():
        names = NameClaims(database, Limits())  # first, since it brings back names that the file has lost
        guest = next((each for each in list_guests(database) if each.user == name_key(name)), None)
        if guest is None:
            raise RefusalError("no-such-guest", name=excerpt(name))
        if flag == "free":
            codes[guest.user] = names.free(guest.user)
        elif flag in ("notify", "no-notify"):
            set_address(database.folder, guest.user, _checked_address(notify[1]) if notify else None)
        else:
            names.claims.set_banned(guest.user, flag == "ban")
        if not as_json:
            print(words(f"guests.{flag}", name=guest.name, code=codes.get(guest.user)))
    notified = read_addresses(database.folder)
    found = list_guests(database)
    context.warn_of_trouble()
    if as_json:
        context.print_json([_as_json(guest, codes.get(guest.user), notified) for guest in found])
    elif not changes and found:
        heads = [words(f"guests.head.{head}") for head in ("name", "visit", "games", "running")]
        print_columns([[*heads, ""], *(_cells(guest, words, notified) for guest in found)], figures_from=2)
    elif not changes:
        print(words("guests.none"))


def _checked_address(address: str) -> str:
    """`-` is read from standard input, where no other user and no shell history can see it."""
    if not find_spec("apprise"):
        raise RefusalError("no-notify-extra")
    from tui.serve.send_word import is_address

    logging.getLogger("apprise").disabled = True  # its errors may quote the address
    address = (sys.stdin.readline() if address == "-" else address).strip()
    if not is_address(address):
        raise RefusalError("bad-address")
    return address


def _as_json(guest: Guest, code: str | None, notified: Container[str]) -> dict[str, object]:
    """`code` is the one that `--free` has just made."""
    visit = guest.visit and datetime.fromtimestamp(guest.visit).astimezone().isoformat(timespec="seconds")
    return {
        "name": guest.name,
        "last_visit": visit,
        "games": guest.games,
        "unfinished": guest.unfinished,
        "banned": guest.banned,
        "notify": guest.user in notified,
    } | ({"code": code} if code else {})


def _cells(guest: Guest, words: Words, notified: Container[str]) -> list[str]:
    visit = (
        time.strftime(words("history.date") + " %H:%M", time.localtime(guest.visit)) if guest.visit else "-"
    )
    note = words("guests.banned") if guest.banned else ""
    if guest.user in notified and not note:
        note = words("guests.notified")
    return [words.shown(guest.name), visit, str(guest.games), str(guest.unfinished), note]
