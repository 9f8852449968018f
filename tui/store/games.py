"""Stored games: listing and loading them, and keeping one up with its match."""

import json
import sqlite3
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules import IllegalMove, Match, catalogue
from rules.match import Ply
from rules.notes import Note, RefusalError
from tui.seats import Seat, Terms
from tui.store.database import Database, trouble_of

_OWNED = "EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)"
_SHARED = "json_extract(terms, '$.shared')"


class StoredGame(NamedTuple):
    """A stored game without its moves. `moves` is their count, and times are in seconds since 1970."""

    id: int
    game: str
    seats: tuple[Seat, ...]
    options: dict[str, str]
    seed: int | None
    position: str | None
    terms: Terms
    moves: int
    over: bool
    winners: list[int]
    losers: list[int]
    scores: list[int]
    revision: int
    started: float
    changed: float

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]


def _stored(row: sqlite3.Row) -> StoredGame:
    fields: dict[str, Any] = dict(row)
    for name in ("seats", "options", "terms", "winners", "losers", "scores"):
        fields[name] = json.loads(fields[name])
    fields["seats"] = tuple(Seat(**seat) for seat in fields["seats"])
    fields["terms"] = Terms(**fields["terms"])
    fields["seed"] = None if row["seed"] is None else int(row["seed"])
    fields["over"] = bool(row["over"])
    return StoredGame(**fields)


def list_games(
    database: Database, owner: str, *, unfinished: bool = False, most: int = -1
) -> list[StoredGame]:
    """The latest first."""
    state = "over = 0 AND" if unfinished else ""
    query = f"SELECT * FROM games WHERE {state} {_OWNED} ORDER BY changed DESC, id DESC LIMIT ?"
    return [_stored(row) for row in database.rows(query, owner, most) if row["game"] in catalogue]


def find_stored(database: Database, owner: str, id: int | None, *, unfinished: bool = False) -> StoredGame:
    """That game, or without an id the latest."""
    if id is None:
        for game in list_games(database, owner, unfinished=unfinished, most=1):
            return game
        raise RefusalError("nothing-to-resume" if unfinished else "nothing-stored")
    if abs(id) < 2**63:
        for row in database.rows(f"SELECT * FROM games WHERE id = ? AND {_OWNED}", id, owner):
            return _stored(row)
    raise RefusalError("no-such-stored-game", id=id)


def list_shared(database: Database, most: int) -> list[StoredGame]:
    """The unfinished games of a room, whoever's they are, the latest first."""
    query = f"SELECT * FROM games WHERE over = 0 AND {_SHARED} ORDER BY changed DESC LIMIT ?"
    return [_stored(row) for row in database.rows(query, most)]


def find_shared(database: Database, id: int) -> StoredGame:
    for row in database.rows(f"SELECT * FROM games WHERE id = ? AND {_SHARED}", id):
        return _stored(row)
    raise RefusalError("no-such-stored-game", id=id)


def count_opened(database: Database, owner: str) -> int:
    """How many unfinished games this user has opened."""
    query = "SELECT count(*) FROM games WHERE over = 0 AND json_extract(terms, '$.owner') = ?"
    count: int = database.rows(query, owner)[0][0]
    return count


def load_match(database: Database, stored: StoredGame) -> Match:
    """The match up to its last legal move: fewer than `stored.moves` if a corrected rule rejects one."""
    match = Match(stored.game, stored.players, stored.options, stored.seed, stored.position)
    for (text,) in database.rows("SELECT text FROM moves WHERE game = ? ORDER BY number", stored.id):
        try:
            match.play(text)
        except IllegalMove:
            break
    return match


class Keeper:
    """Keeps one stored game up with a match, writing only what has changed.

    It never writes over moves that it has not seen. If another copy of the app has played on, or the rules
    rejected the end of the stored game, this match goes on as a new stored game.
    """

    def __init__(
        self, database: Database, stored: StoredGame | None = None, plies: Sequence[Ply] = ()
    ) -> None:
        self._database = database
        whole = stored is not None and stored.moves == len(plies)
        self.id = stored.id if stored and whole else None
        self._revision = stored.revision if stored else 0
        self._kept = list(plies) if whole else []
        self.trouble = None if database.lasting else database.trouble

    def save(self, match: Match, seats: Sequence[Seat], terms: Terms) -> Note | None:
        """Returns a note if the game had to part from its stored self. A failure shows in `trouble`."""
        plies, kept = match.plies, self._kept
        same = min(len(kept), len(plies))
        while same and kept[same - 1] is not plies[same - 1]:
            same -= 1
        try:
            with self._database.writing() as connection:
                id = self._write_head(connection, match, seats, terms)
                same = same if id == self.id else 0
                connection.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (id, same))
                new = ((id, number, plies[number].text) for number in range(same, len(plies)))
                connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", new)
        except sqlite3.Error as error:
            self.trouble = trouble_of(error)
            return None
        parted = self.id not in (None, id)
        self.id, self._revision = id, self._revision + 1
        kept[same:] = plies[same:]
        self.trouble = None if self._database.lasting else self._database.trouble
        return Note("parted", id=id) if parted else None

    def _write_head(
        self, connection: sqlite3.Connection, match: Match, seats: Sequence[Seat], terms: Terms
    ) -> int:
        changing = {
            "seats": json.dumps([seat._asdict() for seat in seats]),
            "terms": json.dumps(terms._asdict()),
            "moves": len(match.plies),
            "over": match.over,
            "winners": json.dumps(match.winners),
            "losers": json.dumps(match.losers),
            "scores": json.dumps(match.scores),
            "revision": self._revision + 1,
            "changed": time.time(),
        }
        id = self.id
        settings = ", ".join(f"{name} = ?" for name in changing)
        update = f"UPDATE games SET {settings} WHERE id = ? AND revision = ?"
        if id is None or not connection.execute(update, (*changing.values(), id, self._revision)).rowcount:
            row = changing | {
                "game": match.game,
                "options": json.dumps(match.options),
                "seed": None if match.seed is None else str(match.seed),
                "position": match.position,
                "started": changing["changed"],
            }
            insert = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            id = connection.execute(insert, tuple(row.values())).lastrowid or 0
        owners = {terms.owner, *(seat.user for seat in seats if seat.user is not None)}
        connection.executemany("INSERT OR IGNORE INTO owners VALUES (?, ?)", ((id, user) for user in owners))
        return id

    def lowest_score(self, game: str, name: str, owner: str) -> int | None:
        """The best result of this player alone, in a game where fewer is better."""
        query = f"SELECT * FROM games WHERE game = ? AND over = 1 AND {_OWNED}"
        games = map(_stored, self._database.rows(query, game, owner))
        return min(
            (game.scores[0] for game in games if game.players == [name] and game.winners), default=None
        )

    def discard(self) -> None:
        """Forgets a game that was left before it began."""
        try:
            with self._database.writing() as connection:
                connection.execute(
                    "DELETE FROM games WHERE id = ? AND revision = ?", (self.id, self._revision)
                )
        except sqlite3.Error as error:
            self.trouble = trouble_of(error)
        else:
            self.id = None
