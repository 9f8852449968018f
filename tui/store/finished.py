"""Reads finished games of all users, for the ratings."""

import json
from collections.abc import Iterator

from tui.model.game import StoredGame
from tui.scoring.kinds import GameKind, kinds_among
from tui.store.database import Database
from tui.store.games import select_games

_GAMES_AT_ONCE = 100
_FINISHED = "over AND counts AND settles IS NULL"


def _in_pages(database: Database, query: str, *values: object) -> Iterator[list[StoredGame]]:
    """The query selects ids, whose order is kept."""
    ids = [id for (id,) in database.rows(query, *values)]
    by_ids = "SELECT games.* FROM json_each(?) AS wanted CROSS JOIN games ON games.id = wanted.value"
    for at in range(0, len(ids), _GAMES_AT_ONCE):
        yield select_games(database, by_ids, json.dumps(ids[at : at + _GAMES_AT_ONCE]))


def finished_games(database: Database, game: str, *, only_shared: bool) -> Iterator[list[StoredGame]]:
    """In pages, the earliest first. Two machines that have exchanged backups agree on the order."""
    query = f"SELECT id FROM games WHERE game = ? AND {_FINISHED} AND shared >= ? ORDER BY started, uid"
    return _in_pages(database, query, game, only_shared)


def finished_between(database: Database, user: str, other: str) -> Iterator[list[StoredGame]]:
    query = f"""SELECT id FROM owners AS own JOIN owners AS other USING (game) JOIN games ON id = own.game
        WHERE own.owner = ? AND other.owner = ? AND {_FINISHED}"""
    return _in_pages(database, query, user, other)


def finished_kinds(database: Database, *, only_shared: bool) -> list[GameKind]:
    """The one that was played last comes first. A room lists no kind that was only played in private."""
    seen = "(NOT ?1 OR shared AND (json_extract(terms, '$.rated') OR NOT json_extract(terms, '$.private')))"
    query = f"""SELECT * FROM games WHERE id IN
        (SELECT max(id) FROM games WHERE {_FINISHED} AND {seen} GROUP BY game, title) ORDER BY started DESC"""
    return kinds_among(select_games(database, query, only_shared))
