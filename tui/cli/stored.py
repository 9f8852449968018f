"""The commands about single stored games."""

import sys
from collections.abc import Sequence
from dataclasses import astuple
from datetime import datetime
from typing import Annotated

import typer

from rules.notes import RefusalError, excerpt
from tui import export as formats
from tui.cli.arguments import AsJson, Guest, Output, StoredId
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.printing import write_export
from tui.history.book import Book
from tui.history.summary import summary
from tui.model.game import StoredGame
from tui.model.seats import LOCAL, name_key
from tui.scoring.outcome import outcomes_of
from tui.scoring.players import records_of
from tui.store.games import count_games, find_stored, has_guests_games, list_games
from tui.store.replay import Replay
from tui.store.settings import Settings
from tui.text.words import Words, yes_keys


def whose(context: Context, guest: str | None) -> str:
    """The user whose games are meant: the one at this keyboard, or a guest of the room in this folder."""
    if guest is None:
        return LOCAL
    user, database = name_key(guest), context.host.database
    if not user or not (count_games(database, user) or Settings(database, user).get("name")):
        raise RefusalError("guest-unknown", name=excerpt(guest))
    return user


def holds_only_guests_games(context: Context) -> bool:
    return has_guests_games(context.host.database) and not count_games(context.host.database, LOCAL)


def point_to_guests(context: Context, guest: str | None) -> None:
    """Beside output for a program, which is empty in a room's folder."""
    if guest is None and holds_only_guests_games(context):
        print(context.words("history.only-guests"), file=sys.stderr)


def nothing_stored(context: Context, guest: str | None) -> str:
    if guest is not None:
        return context.words("history.guest-has-none", name=guest)
    return context.words(
        "history.only-guests" if holds_only_guests_games(context) else "refused.nothing-stored"
    )


def history(call: typer.Context, as_json: AsJson = False, guest: Guest = None) -> None:
    context: Context = call.obj
    context.host.database.check(thorough=True)
    games = list_games(context.host.database, whose(context, guest))
    context.warn_of_trouble()
    if as_json:
        context.print_json(list(map(_as_json, games)))
        point_to_guests(context, guest)
    elif games:
        print_columns([_cells(game, context.words) for game in games])
        _print_records(games, context.words)
    else:
        print(nothing_stored(context, guest))


def _cells(game: StoredGame, words: Words) -> tuple[str, ...]:
    *cells, outcome = summary(game, words)
    return str(game.id), *cells, outcome if game.counts else f"{outcome} ({words('records.not-counted')})"


def _as_json(game: StoredGame) -> dict[str, object]:
    fields = ("id", "game", "players", "moves", "over", "winners", "losers", "scores")
    started = datetime.fromtimestamp(game.started).astimezone().isoformat(timespec="seconds")
    return {field: getattr(game, field) for field in fields} | {"started": started}


def _print_records(games: Sequence[StoredGame], words: Words) -> None:
    if records := records_of(outcomes_of(games)):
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
    output: Output = None,
) -> None:
    context: Context = call.obj
    if evening is None:
        write_export(context, output, format, lambda name: _export_game(context, id, name), usual="record")
    elif id is None:
        book = Book(context.host, LOCAL)
        context.host.database.check()
        write_export(
            context,
            output,
            format,
            lambda name: formats.export(book.report(book.find(evening)), name, context.words),
        )
    else:
        raise RefusalError("one-or-the-other", one="ID", other="--evening")


def _export_game(context: Context, id: int | None, format: str) -> str:
    stored = find_stored(context.host.database, LOCAL, id)
    replay = Replay(context.host.database, stored)
    text = formats.export(replay.finish(), format, context.words, stored)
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
