"""Lists stored games, and replays them. A damaged row is left out, and costs no other."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator

from rules import IllegalMove, Match
from rules.notes import Note, RefusalError
from tui.store.database import Database
from tui.store.stored_game import StoredGame, read_game

log = logging.getLogger("spielkiste")

_OWNED = "EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)"
_TERMS = "CASE WHEN json_valid(CAST(terms AS TEXT)) THEN CAST(terms AS TEXT) END"
_SHARED = f"json_extract({_TERMS}, '$.shared')"
_MOVES_AT_ONCE = 2000
SHORT_GAME = 300  # moves that can be replayed without anybody noticing


def _sound(database: Database, rows: Iterable[sqlite3.Row]) -> Iterator[StoredGame]:
    for row in rows:
        if game := read_game(dict(row)):
            yield game
        else:
            database.note_bad_game(row["id"])


def list_games(
    database: Database,
    owner: str,
    *,
    unfinished: bool = False,
    game: str | None = None,
    most: int = -1,
    skip: int = 0,
) -> list[StoredGame]:
    """The latest first. `most` counts sound games, and `skip` rows."""
    conditions, values = [_OWNED], [owner]
    if unfinished:
        conditions.append("over = 0")
    if game:
        conditions.append("game = ?")
        values.append(game)
    where = " AND ".join(conditions)
    query = f"SELECT * FROM games WHERE {where} ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
    rows = database.rows(query, *values, most, skip)
    games = list(_sound(database, rows))
    if len(games) < len(rows) == most:
        more = most - len(games)
        games += list_games(database, owner, unfinished=unfinished, game=game, most=more, skip=skip + most)
    return games


def count_games(database: Database, owner: str, *, unfinished: bool = False) -> int:
    rows = f"games WHERE over = 0 AND {_OWNED}" if unfinished else "owners WHERE owner = ?"
    count: int = database.rows(f"SELECT count(*) FROM {rows}", owner)[0][0]
    return count


def page_of_games(database: Database, owner: str, skip: int, size: int) -> list[StoredGame | None]:
    """The latest first, with None for a damaged one."""
    query = f"SELECT * FROM games WHERE {_OWNED} ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
    return [next(_sound(database, [row]), None) for row in database.rows(query, owner, size, skip)]


def games_in_pages(database: Database, owner: str, size: int) -> Iterator[list[StoredGame]]:
    """The latest first. A page costs the same however far back it lies, and may be empty."""
    query = f"SELECT * FROM games WHERE {_OWNED} {{}} ORDER BY changed DESC, id DESC LIMIT ?"
    rows = database.rows(query.format(""), owner, size)
    yield list(_sound(database, rows))
    while len(rows) == size:
        last = rows[-1]
        rows = database.rows(
            query.format("AND (changed, id) < (?, ?)"), owner, last["changed"], last["id"], size
        )
        yield list(_sound(database, rows))


def find_stored(database: Database, owner: str, id: int | None, *, unfinished: bool = False) -> StoredGame:
    """That game, or without an id the latest."""
    if id is not None:
        return _find(database, id, _OWNED, owner)
    for game in list_games(database, owner, unfinished=unfinished, most=1):
        return game
    raise RefusalError("nothing-to-resume" if unfinished else "nothing-stored")


def find_shared(database: Database, id: int) -> StoredGame:
    return _find(database, id, _SHARED)


def _find(database: Database, id: int, condition: str, *values: object) -> StoredGame:
    query = f"SELECT * FROM games WHERE id = ? AND {condition}"
    rows = database.rows(query, id, *values) if abs(id) < 2**63 else []
    for game in _sound(database, rows):
        return game
    raise RefusalError("damaged-game" if rows else "no-such-stored-game", id=id)


def list_shared(database: Database, most: int) -> list[StoredGame]:
    """The unfinished games of a room, whoever's they are, the latest first."""
    query = f"SELECT * FROM games WHERE over = 0 AND {_SHARED} ORDER BY changed DESC LIMIT ?"
    return list(_sound(database, database.rows(query, most)))


def list_opened(database: Database, owner: str) -> list[StoredGame]:
    """The unfinished games that this user has opened."""
    query = f"SELECT * FROM games WHERE over = 0 AND json_extract({_TERMS}, '$.owner') = ?"
    return list(_sound(database, database.rows(query, owner)))


class Replay:
    """Builds a stored game's match, one move for each step of `steps`, so that a long one can be spread out.

    It ends before a move that is lost or that the rules reject, and `shortfall` then says so.
    """

    def __init__(self, database: Database, stored: StoredGame) -> None:
        self.stored = stored
        self.shortfall: Note | None = None
        try:
            self.match = Match(stored.game, stored.players, stored.options, stored.seed, stored.position)
        except RefusalError as refusal:
            raise RefusalError("damaged-game", id=stored.id) from refusal
        self.steps = self._play(database)

    def finish(self) -> Match:
        for _ in self.steps:
            pass
        return self.match

    def _play(self, database: Database) -> Iterator[None]:
        stored, plies = self.stored, self.match.plies
        query = "SELECT number, text FROM moves WHERE game = ? AND number >= ? ORDER BY number LIMIT ?"
        cause = "moves-lost"
        while len(plies) < stored.moves:
            before = len(plies)
            for number, text in database.rows(query, stored.id, before, _MOVES_AT_ONCE):
                if number != len(plies) or not (isinstance(text, str) and text.isascii()):
                    break
                try:
                    self.match.play(text)
                except IllegalMove as refusal:
                    cause = "moves-lost" if refusal.code == "unreadable" else "cut-short"
                    break
                yield
            if len(plies) == before and not database.check():
                log.warning(
                    "stored game %d opens without its moves from %d on: %s", stored.id, before + 1, cause
                )
                if cause == "moves-lost" and not before:
                    cause = "all-moves-lost"
                self.shortfall = Note(cause, number=before + 1, id=stored.id)
                return


def load_match(database: Database, stored: StoredGame) -> Match:
    return Replay(database, stored).finish()
