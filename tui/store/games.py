"""Lists and finds stored games. One that cannot be read is left out, and costs no other."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.notes import RefusalError
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.seats import LOCAL, Seat
from tui.scoring.kinds import GameKind, kinds_among
from tui.store.database import Database
from tui.store.game_rows import UNREADABLE, named_seats, read_game
from tui.store.people import read_names

_OWNED = "EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)"
_GAMES_AT_ONCE = 100


def _unfinished(owner: str) -> str:
    """A room has many, so a guest's are looked up by owner. `NOT over` keeps SQLite off the other index."""
    if owner == LOCAL:
        return f"{_OWNED} AND over = 0"
    return "id IN (SELECT game FROM owners WHERE owner = ?) AND NOT over"


def _read_rows(database: Database, rows: Sequence[sqlite3.Row]) -> list[StoredGame | None]:
    names = read_names(database)
    games = [read_game(row, names) for row in rows]
    for row, game in zip(rows, games, strict=True):
        if not game:
            database.note_bad_game(row["id"])
    return games


def select_games(database: Database, query: str, *values: object) -> list[StoredGame]:
    """The query selects all columns of `games`."""
    return list(filter(None, _read_rows(database, database.checked_rows(query, *values))))


def list_games(
    database: Database, owner: str, *, unfinished: bool = False, game: str | None = None, most: int = -1
) -> list[StoredGame]:
    """The latest first. `most` counts the games that can be read."""
    games: list[StoredGame] = []
    skip = 0
    while True:
        size = most - len(games)
        page = page_of_games(database, owner, skip, size, unfinished=unfinished, game=game)
        games += filter(None, page)
        if len(page) != size or len(games) == most:
            return games
        skip += size


def count_games(database: Database, owner: str, *, unfinished: bool = False) -> int:
    rows = f"games WHERE {_unfinished(owner)}" if unfinished else "owners WHERE owner = ?"
    count: int = database.rows(f"SELECT count(*) FROM {rows}", owner)[0][0]
    return count


def has_played(database: Database, owner: str, game: str, *, but: int | None) -> bool:
    """Whether a game of this kind has been begun, apart from the one with that id."""
    rows = "owners JOIN games ON games.id = owners.game"
    where = "owner = ? AND games.game = ? AND moves > 0 AND id IS NOT ?"
    return bool(database.rows(f"SELECT 1 FROM {rows} WHERE {where} LIMIT 1", owner, game, but))


def has_guests_games(database: Database) -> bool:
    return bool(database.rows("SELECT 1 FROM owners WHERE owner > ? LIMIT 1", LOCAL))


def page_of_games(
    database: Database, owner: str, skip: int, size: int, *, unfinished: bool = False, game: str | None = None
) -> list[StoredGame | None]:
    """The latest first, with None for one that cannot be read. A size of -1 takes all."""
    where = (_unfinished(owner) if unfinished else _OWNED) + (" AND game = ?" if game else "")
    query = f"SELECT * FROM games WHERE {where} ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
    return _read_rows(database, database.checked_rows(query, owner, *filter(None, [game]), size, skip))


def games_in_pages(database: Database, owner: str, size: int) -> Iterator[list[StoredGame]]:
    """The latest first. A page costs the same however far back it lies, and may be empty."""
    query = f"SELECT * FROM games WHERE {_OWNED} {{}} ORDER BY changed DESC, id DESC LIMIT ?"
    rows = database.checked_rows(query.format(""), owner, size)
    yield list(filter(None, _read_rows(database, rows)))
    while len(rows) == size:
        earlier = query.format("AND (changed, id) < (?, ?)")
        rows = database.checked_rows(earlier, owner, rows[-1]["changed"], rows[-1]["id"], size)
        yield list(filter(None, _read_rows(database, rows)))


def games_of_evenings(
    database: Database, user: str, evenings: Sequence[Evening]
) -> Iterator[list[StoredGame]]:
    """In pages. A kept evening is seen whole, and of any other only one's own games with their Stechen."""
    own = _OWNED.replace("games.id", "coalesce(settles, games.id)")
    ids = []
    for evening in evenings:
        query = "SELECT id FROM games WHERE evening = ?" + ("" if evening.kept else f" AND {own}")
        ids += [id for (id,) in database.rows(query, evening.id, *([] if evening.kept else [user]))]
    for at in range(0, len(ids), _GAMES_AT_ONCE):
        yield _games_by_id(database, json.dumps(ids[at : at + _GAMES_AT_ONCE]))


def _games_by_id(database: Database, ids: str) -> list[StoredGame]:
    """The ids are a JSON list."""
    return select_games(database, "SELECT * FROM games WHERE id IN (SELECT value FROM json_each(?))", ids)


def stechen_by_game(database: Database, user: str | None = None) -> dict[int, list[StoredGame]]:
    """The Stechen of all games, or of all the user's, by the game that each settles."""
    own = _OWNED.replace("games.id", "settles").replace("?", "?1")
    query = f"SELECT * FROM games WHERE settles IS NOT NULL AND (?1 IS NULL OR {own})"
    found = defaultdict(list)
    for game in select_games(database, query, user):
        found[game.settles or 0].append(game)
    return dict(found)


def stechen_of(database: Database, id: int) -> list[StoredGame]:
    return select_games(database, "SELECT * FROM games WHERE settles = ?", id)


def finished_among(
    database: Database, owner: str, game: str, wanted: Callable[[Sequence[Seat]], bool]
) -> Iterator[StoredGame]:
    """The owner's finished games of one kind whose seats are `wanted`. Only those are read whole."""
    query = f"""SELECT seats, persons, json_group_array(id) FROM games
        WHERE game = ? AND over AND settles IS NULL AND {_OWNED} GROUP BY seats, persons"""
    names = read_names(database)
    for seats, persons, ids in database.rows(query, game, owner):
        try:
            named = named_seats(names, seats, persons)
        except UNREADABLE:
            continue
        if wanted(named):
            yield from _games_by_id(database, ids)


def line_ups(database: Database, user: str) -> Iterable[tuple[StoredGame, list[str], int]]:
    """One game for each company in which the user has played, with the ids of its people and how often."""
    query = (
        f"SELECT min(id), count(*) FROM games WHERE {_OWNED} GROUP BY seats, persons, terms, settles IS NULL"
    )
    for id, count in database.rows(query, user):
        rows = database.checked_rows("SELECT * FROM games WHERE id = ?", id)
        for game in filter(None, _read_rows(database, rows)):
            yield game, json.loads(rows[0]["persons"]), count


def kinds_played(database: Database, user: str) -> list[GameKind]:
    """All that the user has played to the end."""
    query = f"""SELECT * FROM games WHERE id IN
        (SELECT max(id) FROM games WHERE over AND settles IS NULL AND {_OWNED} GROUP BY game, title)"""
    return kinds_among(select_games(database, query, user))


def find_stored(database: Database, owner: str, id: int | None, *, unfinished: bool = False) -> StoredGame:
    """That game, or without an id the latest."""
    if id is not None:
        return _find(database, id, _OWNED, owner)
    for game in list_games(database, owner, unfinished=unfinished, most=1):
        return game
    raise RefusalError("nothing-to-resume" if unfinished else "nothing-stored")


def find_any(database: Database, id: int) -> StoredGame:
    return _find(database, id, "1")


def find_shared(database: Database, id: int) -> StoredGame:
    return _find(database, id, "shared")


def _find(database: Database, id: int, condition: str, *values: object) -> StoredGame:
    query = f"SELECT * FROM games WHERE id = ? AND {condition}"
    rows = database.checked_rows(query, id, *values) if abs(id) < 2**63 else []
    for game in filter(None, _read_rows(database, rows)):
        return game
    raise RefusalError("damaged-game" if rows else "no-such-stored-game", id=id)


def list_shared(database: Database, most: int, *, free: bool = False) -> list[StoredGame]:
    """The latest unfinished games of a room, whoever's they are; with `free`, those that anybody may join."""
    where = "free_seat" if free else "over = 0"
    query = f"SELECT * FROM games WHERE {where} AND shared ORDER BY changed DESC LIMIT ?"
    return select_games(database, query, most)
