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
from tui.seats import LOCAL
from tui.store.games import StoredGame, find_stored, list_games, load_match
from tui.store.records import records_of
from tui.text.summary import summary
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
    context.warn_of_trouble()
    stored = find_stored(context.host.database, LOCAL, id)
    match = load_match(context.host.database, stored)
    text = formats.export(match, format.lower(), context.words)
    if len(match.plies) < stored.moves:
        print(context.words("notice.cut-short", number=len(match.plies) + 1, id=stored.id), file=sys.stderr)
    sys.stdout.buffer.write(text.encode())
