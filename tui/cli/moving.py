"""The commands that carry games out of the games file and into it."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from rules import Match
from rules.notes import RefusalError
from rules.record import MOST_BYTES
from tui.cli.context import Context
from tui.cli.replay import seats_of
from tui.history.game_files import games_in, opened
from tui.store.backup import MAGIC, open_backup, write_backup
from tui.store.merge import Merged, merge_backup, merge_records
from tui.store.seats import Terms
from tui.store.stored_game import StoredGame, stored_form

File = Annotated[str, typer.Argument(metavar="FILE")]


def backup(call: typer.Context, file: File) -> None:
    context: Context = call.obj
    if not context.files:
        raise RefusalError("no-files-written")
    if file == "-":
        raise RefusalError("backup-needs-file")
    count = write_backup(context.host.database, Path(file))
    context.warn_of_trouble()
    print(context.words("moving.backed-up", count=count, file=file))


def import_file(call: typer.Context, file: File) -> None:
    """All of the file in one transaction, or nothing of it."""
    context: Context = call.obj
    if not context.files:
        raise RefusalError("no-files")
    with opened(file) as stream:
        start = stream.read(MOST_BYTES + 1)
        source = open_backup(file, start, stream) if start.startswith(MAGIC) else None
    if not start.strip():
        raise RefusalError("file-empty", file=file)
    if source:
        with closing(source):
            _merge(context, lambda connection: merge_backup(connection, source))
    else:
        games = [(_stored(match, started), match.moves) for match, started in _matches_in(start)]
        _merge(context, lambda connection: merge_records(connection, games))


def _merge(context: Context, merge: Callable[[sqlite3.Connection], Merged]) -> None:
    tries: list[Merged] = []
    if not context.host.database.write(lambda connection: tries.append(merge(connection))):
        raise RefusalError("not-saved")
    context.warn_of_trouble()
    merged, words = tries[-1], context.words
    others = [words(f"moving.{fate}", count=count) for fate, count in merged.items() if fate != "added"]
    print(words("moving.added", count=merged["added"]), *others)


def _matches_in(source: bytes) -> Iterator[tuple[Match, float]]:
    """Each with its time: noon of the day that a PDN file names, or else now."""
    now = time.time()
    for game in games_in(source):
        started = now
        with suppress(ValueError, OverflowError, OSError):
            day = re.sub("[-/]", ".", game.text.tags.get("date", "").strip() if game.text else "")
            noon = datetime.strptime(day, "%Y.%m.%d").replace(hour=12).timestamp()
            started = noon if 0 <= noon < now else now
        yield game.read(), started


def _stored(match: Match, started: float) -> StoredGame:
    """A sheet that was kept by its short entries goes on as one."""
    short = any(move.startswith(("result", "miss")) for move in match.moves)
    by_sheet = match.rules.has_sheet and (short or not match.rules.has_dice)
    return stored_form(match, seats_of(match), Terms("sheet" if by_sheet else "program"), started)
