"""The commands that read stored games."""

import sys
from collections.abc import Sequence
from dataclasses import astuple
from typing import Annotated

import typer

from tui import export as formats
from tui.cli.arguments import AsJson, StoredId
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.store.games import Replay, find_stored, list_games
from tui.store.records import records_of
from tui.store.seats import LOCAL
from tui.store.stored_game import StoredGame
from tui.table.summary import summary
from tui.text.words import Words


def history(call: typer.Context, as_json: AsJson = False) -> None:
    context: Context = call.obj
    games = list_games(context.host.database, LOCAL)
    context.warn_of_trouble()
    if as_json:
        fields = ("id", "game", "players", "moves", "over", "winners")
        context.print_json([{field: getattr(game, field) for field in fields} for game in games])
    elif games:
        print_columns([(str(game.id), *summary(game, context.words)) for game in games])
        _print_records(games, context.words)
    else:
        print(context.words("refused.nothing-stored"))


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
    format: Annotated[str, typer.Option(metavar="|".join(formats.FORMATS))] = "record",
) -> None:
    context: Context = call.obj
    replay = Replay(context.host.database, find_stored(context.host.database, LOCAL, id))
    text = formats.export(replay.finish(), format.lower(), context.words)
    context.warn_of_trouble()
    if replay.shortfall:
        print(context.words.for_game(None).note("notice", replay.shortfall), file=sys.stderr)
    sys.stdout.buffer.write(text.encode())
