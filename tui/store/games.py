"""Lists stored games, and replays them. A damaged row is left out, and costs no other."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator

from rules import IllegalMove, Match
from rules.notes import Note, RefusalError
from tui.store.database import Database
from tui.store.schema import HAS_FREE_SEAT
from tui.store.seats import LOCAL
from tui.store.stored_game import StoredGame, read_game

log = logging.getLogger("spielkiste")

_OWNED = "EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)"
_TERMS = "CASE WHEN json_valid(CAST(terms AS TEXT)) THEN CAST(terms AS TEXT) END"
_SHARED = f"json_extract({_TERMS}, '$.shared')"
_MOVES_AT_ONCE, _GAMES_AT_ONCE = 2000, 100
SHORT_GAME = 300  # moves that can be replayed without anybody noticing


def _unfinished(owner: str) -> str:
    """A room has many, so a guest's are looked up by owner. `NOT over` keeps SQLite off the other index."""
    if owner == LOCAL:
        return f"{_OWNED} AND over = 0"
    return "id IN (SELECT game FROM owners WHERE owner = ?) AND NOT over"


def sound_games(database: Database, rows: Iterable[sqlite3.Row]) -> Iterator[StoredGame]:
    for row in rows:
        if game := read_game(dict(row)):
            yield game
        else:
            database.note_bad_game(row["id"])


def list_games(
    database: Database, owner: str, *, unfinished: bool = False, game: str | None = None, most: int = -1
) -> list[StoredGame]:
    """The latest first. `most` counts sound games."""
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


def page_of_games(
    database: Database, owner: str, skip: int, size: int, *, unfinished: bool = False, game: str | None = None
) -> list[StoredGame | None]:
    """The latest first, with None for a damaged one. A size of -1 takes all."""
    where = (_unfinished(owner) if unfinished else _OWNED) + (" AND game = ?" if game else "")
    query = f"SELECT * FROM games WHERE {where} ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
    rows = database.rows(query, owner, *filter(None, [game]), size, skip)
    return [next(sound_games(database, [row]), None) for row in rows]


def games_of_evening(database: Database, owner: str, evening: int) -> Iterator[StoredGame]:
    """A Stechen is seen by all who see the game that it settles."""
    seen = _OWNED.replace("games.id", "coalesce(settles, games.id)")
    query = f"SELECT * FROM games WHERE evening = ? AND id > ? AND {seen} ORDER BY id LIMIT {_GAMES_AT_ONCE}"
    rows = database.rows(query, evening, 0, owner)
    yield from sound_games(database, rows)
    while len(rows) == _GAMES_AT_ONCE:
        rows = database.rows(query, evening, rows[-1]["id"], owner)
        yield from sound_games(database, rows)


def broken_off(database: Database, evening: int) -> set[int]:
    """The evening's games that ended by giving up, leaving or agreement, so that their scores are partial."""
    query = """SELECT id FROM games JOIN moves ON moves.game = id AND number = games.moves - 1
        WHERE evening = ? AND (text LIKE 'resign %' OR text LIKE 'leave %' OR text = 'draw')"""
    return {id for (id,) in database.rows(query, evening)}


def games_in_pages(database: Database, owner: str, size: int) -> Iterator[list[StoredGame]]:
    """The latest first. A page costs the same however far back it lies, and may be empty."""
    query = f"SELECT * FROM games WHERE {_OWNED} {{}} ORDER BY changed DESC, id DESC LIMIT ?"
    rows = database.rows(query.format(""), owner, size)
    yield list(sound_games(database, rows))
    while len(rows) == size:
        last = rows[-1]
        rows = database.rows(
            query.format("AND (changed, id) < (?, ?)"), owner, last["changed"], last["id"], size
        )
        yield list(sound_games(database, rows))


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
    for game in sound_games(database, rows):
        return game
    raise RefusalError("damaged-game" if rows else "no-such-stored-game", id=id)


def list_shared(database: Database, most: int, *, free: bool = False) -> list[StoredGame]:
    """The latest unfinished games of a room, whoever's they are; with `free`, those that anybody may join."""
    rows = f"INDEXED BY games_with_free_seat WHERE {HAS_FREE_SEAT}" if free else "WHERE over = 0"
    query = f"SELECT * FROM games {rows} AND {_SHARED} ORDER BY changed DESC LIMIT ?"
    return list(sound_games(database, database.rows(query, most)))


def _is_whole(move: str) -> bool:
    """Only a newcomer's name goes beyond ASCII."""
    return move.isascii() or move.startswith("join ")


class Replay:
    """Builds a stored game's match, one move for each step of `steps`, so that a long one can be spread out.

    It ends before a move that is lost or that the rules reject, and `shortfall` then says so.
    """

    def __init__(self, database: Database, stored: StoredGame) -> None:
        self.stored = stored
        self.shortfall: Note | None = None
        try:
            self.match = stored.set_up()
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
                if number != len(plies) or not isinstance(text, str) or not _is_whole(text):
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
