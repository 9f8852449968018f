"""The commands that carry games out of the games file and into it."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rules import Match
from rules.notes import RefusalError
from rules.record import MOST_BYTES
from tui.cli.context import Context
from tui.cli.replay import read_each, seats_of
from tui.history.game_files import FoundGame, games_in, opened
from tui.history.renaming import follow_renames, partings_after_import
from tui.history.summary import summary
from tui.model.seats import LOCAL, Terms
from tui.store.backup import MAGIC, import_backup, open_backup, write_backup
from tui.store.games import find_any
from tui.store.merged import Merged
from tui.store.people import read_names
from tui.store.records import RecordedGame, merge_records
from tui.store.settings import Settings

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


def import_file(
    call: typer.Context,
    file: File,
    restore_deleted: Annotated[bool, typer.Option("--restore-deleted")] = False,
    count: Annotated[bool, typer.Option("--count")] = False,
) -> int:
    """All that can be read goes in one transaction. A game with a fault does not keep the others out."""
    context: Context = call.obj
    if not context.files:
        raise RefusalError("no-files")
    with opened(file) as stream:
        start = stream.read(MOST_BYTES + 1)
        source = open_backup(file, start, stream) if start.startswith(MAGIC) else None
    if not start.strip():
        raise RefusalError("file-empty", file=file)
    database = context.host.database
    database.check()
    if source is None:
        found = games_in(start)
        games = [_recorded(game, match, count=count) for _, game, match in read_each(found, context)]
        merged = database.write_for(partial(merge_records, games=games, writer=database.writer))
        _report(context, merged)
        if merged.games["added"] and not all(game.counts for game in games):
            print(context.words("moving.uncounted"))
        if faulty := len(found) - len(games):
            print(context.words("moving.faulty", count=faulty), file=sys.stderr)
        return int(faulty > 0)
    names = read_names(database)
    merged = import_backup(database, source, restore_deleted=restore_deleted)
    _report(context, merged)
    for line in partings_after_import(database, names, merged.parted, context.words):
        print(line)
    return 0


def _report(context: Context, merged: Merged) -> None:
    host, words = context.host, context.words
    follow_renames(host, Settings(host.database, LOCAL))
    context.warn_of_trouble()
    sentences = [
        words(f"moving.{fate}", count=count) for fate, count in merged.games.items() if fate != "added"
    ]
    if merged.others:
        sentences.append(words("moving.others", count=merged.others))
    print(words("moving.added", count=merged.games["added"]), *sentences)
    for copy, original in merged.copies:
        with suppress(RefusalError):
            game = ", ".join(summary(find_any(host.database, copy), words)[:3])
            print(
                words(
                    "moving.copy" if original else "moving.copy-of-deleted", game=game, id=original, copy=copy
                )
            )


def _recorded(game: FoundGame, match: Match, *, count: bool) -> RecordedGame:
    """A sheet that was kept by its short entries goes on as one. Another program's game counts for nobody."""
    short = any(move.startswith(("result", "miss")) for move in match.moves)
    by_sheet = match.rules.has_sheet and (short or not match.rules.has_dice)
    day, precision = game.date or (None, "none" if game.text else "day")
    terms = Terms("sheet" if by_sheet else "program", dated=precision)
    return RecordedGame(match, seats_of(match), terms, day, counts=count or game.text is None)
