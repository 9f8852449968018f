"""The command that prints the ratings at one game."""

import asyncio
from typing import Annotated

import typer

from rules.notes import SetupError
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.history.ratings import kinds_to_rate, ratings_of
from tui.model.seats import LOCAL
from tui.scoring.kinds import GameKind
from tui.scoring.ratings import SURE_AFTER
from tui.store.database import Database
from tui.text.lookup import find_game


def ratings(
    call: typer.Context, game: Annotated[str, typer.Argument(metavar="GAME")], as_json: AsJson = False
) -> None:
    context: Context = call.obj
    database, words = context.host.database, context.words
    kind = _kind_called(game, database)
    found = asyncio.run(ratings_of(database, LOCAL, kind))
    context.warn_of_trouble()
    if as_json:
        context.print_json(
            [
                {
                    "name": each.name,
                    "rating": each.rating,
                    "games": each.games,
                    "uncertain": each.is_uncertain,
                }
                for each in found
            ]
        )
    elif found:
        rows = [(each.called(words), each.shown(), str(each.games)) for each in found]
        print_columns([("", words("head.rating"), words("head.games")), *rows], figures_from=1)
        if any(each.is_uncertain for each in found):
            print(words("ratings.uncertain", games=SURE_AFTER))
    else:
        print(words("ratings.none", title=kind.called(words)))


def _kind_called(name: str, database: Database) -> GameKind:
    """A name that the box does not know may be the title of a free sheet."""
    try:
        return GameKind(find_game(name))
    except SetupError:
        for kind in kinds_to_rate(database, LOCAL):
            if kind.is_named(name):
                return kind
        raise
