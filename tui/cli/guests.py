"""Lists the names of a games room, and frees, bans or unbans one. The room may be running."""

import time
from datetime import datetime
from typing import Annotated

import typer

from rules.notes import RefusalError, excerpt
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.model.seats import name_key
from tui.room.limits import Limits
from tui.room.names import NameClaims
from tui.store.guests import Guest, list_guests
from tui.text.words import Words

Name = Annotated[str | None, typer.Option(metavar="NAME")]


def guests(
    call: typer.Context, as_json: AsJson = False, free: Name = None, ban: Name = None, unban: Name = None
) -> None:
    context: Context = call.obj
    if not context.files:
        raise RefusalError("no-files")
    database, words = context.host.database, context.words
    changes = {
        flag: name for flag, name in (("free", free), ("ban", ban), ("unban", unban)) if name is not None
    }
    if len(changes) > 1:
        one, other, *_ = (f"--{flag}" for flag in changes)
        raise RefusalError("one-or-the-other", one=one, other=other)
    codes = {}
    for flag, name in changes.items():
        names = NameClaims(
            database, Limits()
        )  # first, since it brings back names that the games file has lost
        guest = next((each for each in list_guests(database) if each.user == name_key(name)), None)
        if guest is None:
            raise RefusalError("no-such-guest", name=excerpt(name))
        if flag == "free":
            codes[guest.user] = names.free(guest.user)
        else:
            names.claims.set_banned(guest.user, flag == "ban")
        if not as_json:
            print(words(f"guests.{flag}", name=guest.name, code=codes.get(guest.user)))
    found = list_guests(database)
    context.warn_of_trouble()
    if as_json:
        context.print_json([_as_json(guest, codes.get(guest.user)) for guest in found])
    elif not changes and found:
        heads = [words(f"guests.head.{head}") for head in ("name", "visit", "games", "running")]
        print_columns([[*heads, ""], *(_cells(guest, words) for guest in found)], figures_from=2)
    elif not changes:
        print(words("guests.none"))


def _as_json(guest: Guest, code: str | None) -> dict[str, object]:
    """`code` is the one that `--free` has just made."""
    visit = guest.visit and datetime.fromtimestamp(guest.visit).astimezone().isoformat(timespec="seconds")
    return {
        "name": guest.name,
        "last_visit": visit,
        "games": guest.games,
        "unfinished": guest.unfinished,
        "banned": guest.banned,
    } | ({"code": code} if code else {})


def _cells(guest: Guest, words: Words) -> list[str]:
    visit = (
        time.strftime(words("history.date") + " %H:%M", time.localtime(guest.visit)) if guest.visit else "-"
    )
    banned = words("guests.banned") if guest.banned else ""
    return [words.shown(guest.name), visit, str(guest.games), str(guest.unfinished), banned]
