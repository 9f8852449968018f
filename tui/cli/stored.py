"""The commands about single stored games."""

import sys
from collections.abc import Sequence
from dataclasses import astuple
from datetime import date, datetime
from typing import Annotated

import typer

from rules.notes import RefusalError
from tui import export as formats
from tui.cli.arguments import AsJson, StoredId
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.history.book import Book
from tui.history.summary import summary
from tui.store.games import Replay, find_stored, list_games
from tui.store.records import records_of
from tui.store.seats import LOCAL
from tui.store.stored_game import StoredGame
from tui.text.words import Words, yes_keys


def history(call: typer.Context, as_json: AsJson = False) -> None:
    context: Context = call.obj
    games = list_games(context.host.database, LOCAL)
    context.warn_of_trouble()
    if as_json:
        context.print_json(list(map(_as_json, games)))
    elif games:
        print_columns([(str(game.id), *summary(game, context.words)) for game in games])
        _print_records(games, context.words)
    else:
        print(context.words("refused.nothing-stored"))


def _as_json(game: StoredGame) -> dict[str, object]:
    fields = ("id", "game", "players", "moves", "over", "winners", "losers", "scores")
    started = datetime.fromtimestamp(game.started).astimezone().isoformat(timespec="seconds")
    return {field: getattr(game, field) for field in fields} | {"started": started}


def _print_records(games: Sequence[StoredGame], words: Words) -> None:
    if records := records_of(games):
        heads = ("", *(words(f"records.{head}") for head in ("played", "won", "lost")))
        print()
        print_columns(
            [heads, *((record.called(words), *map(str, astuple(record.tally))) for record in records)]
        )


def export(
    call: typer.Context,
    id: StoredId = None,
    evening: Annotated[int | None, typer.Option(metavar="ID")] = None,
    format: Annotated[str | None, typer.Option(metavar="|".join(formats.SUFFIXES))] = None,
) -> None:
    context: Context = call.obj
    if format is None:
        format = "record" if evening is None else "markdown"
    if evening is None:
        text = _export_game(context, id, format.lower())
    elif id is None:
        book = Book(context.host, LOCAL)
        text = formats.export(book.report(book.find(evening)), format.lower(), context.words)
    else:
        raise RefusalError("one-or-the-other", one="ID", other="--evening")
    context.warn_of_trouble()
    sys.stdout.buffer.write(text.encode())


def _export_game(context: Context, id: int | None, format: str) -> str:
    stored = find_stored(context.host.database, LOCAL, id)
    replay = Replay(context.host.database, stored)
    text = formats.export(replay.finish(), format, context.words, date.fromtimestamp(stored.started))
    if replay.shortfall:
        print(context.words.for_game(None).note("notice", replay.shortfall), file=sys.stderr)
    return text


def delete(
    call: typer.Context,
    id: Annotated[int, typer.Argument(metavar="ID")],
    yes: Annotated[bool, typer.Option("--yes")] = False,
) -> None:
    context: Context = call.obj
    words = context.words
    game = ", ".join(summary(find_stored(context.host.database, LOCAL, id), words))
    if not yes:
        if sys.stdin and sys.stdin.isatty():
            print(
                words("moving.delete", game=game, yes=words("key.yes")), end=" ", file=sys.stderr, flush=True
            )
        answer = sys.stdin.readline().strip().lower() if sys.stdin else ""
        if answer not in {*yes_keys(), "yes", words("moving.yes")}:
            raise RefusalError("not-deleted")
    Book(context.host, LOCAL).delete(id)
    print(words("moving.deleted", game=game))
