"""A row of the table of games, checked as it is read."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from rules import Match, catalogue
from rules.computer import LEVELS
from rules.computer.ladder import RUNGS
from rules.game import AnyGame
from rules.players import check_name
from tui.store.seats import Dice, Seat, Terms

LATEST_TIME = 2**35  # about the year 3000, beyond which no system can tell the date


class StoredGame(NamedTuple):
    """A stored game without its moves. `moves` is their count, and times are in seconds since 1970.

    Its date is that of `started`. The last `joined` of its seats came in mid-game. A Stechen `settles` the
    tie between the seats `tied` of another game. `trail` is the text of a `Trail`. A rematch has each seat's
    `wins_before` it. Format 1 had the fields up to `changed`.
    """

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
    evening: int | None = None
    places: Sequence[int | None] = ()
    joined: int = 0
    counts: bool = True
    settles: int | None = None
    tied: Sequence[int] = ()
    turn: int | None = None
    trail: str = ""
    wins_before: Sequence[int] = ()

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def owners(self) -> set[str]:
        """The users among whose games it is."""
        return {self.terms.owner, *(seat.user for seat in self.seats if seat.user is not None)}

    @property
    def invited(self) -> set[str]:
        return set() if self.over else {seat.invited for seat in self.seats if seat.invited}

    def set_up(self) -> Match:
        """Before its first move. Raises SetupError."""
        began = self.players[: len(self.seats) - self.joined]
        return Match(
            self.game, began, catalogue[self.game].as_recorded(self.options), self.seed, self.position
        )

    def rules(self) -> AnyGame:
        return catalogue[self.game].build(len(self.seats), self.options)

    def row(self) -> dict[str, Any]:
        """The inverse of `read_game`."""
        fields = self._asdict()
        fields["seats"] = [seat._asdict() for seat in self.seats]
        fields["terms"] = self.terms._asdict()
        fields["seed"] = None if self.seed is None else str(self.seed)
        return fields | {name: json.dumps(fields[name]) for name in _AS_JSON}


_AS_JSON = ("seats", "options", "terms", "winners", "losers", "scores", "places", "tied", "wins_before")


def stored_form(match: Match, seats: Sequence[Seat], terms: Terms, started: float) -> StoredGame:
    """As a game that is new to the file, with id 0."""
    return StoredGame(
        id=0,
        game=match.game,
        seats=tuple(seats),
        options=match.options,
        seed=match.seed,
        position=match.position,
        terms=terms,
        moves=len(match.plies),
        over=match.over,
        winners=match.winners,
        losers=match.losers,
        scores=match.scores,
        revision=1,
        started=started,
        changed=started,
        places=match.places,
        joined=len(seats) - match.rules.seats,
        turn=match.turn,
    )


def insert_row(connection: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> int:
    """Returns its id."""
    columns, gaps = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    query = f"INSERT INTO {table} ({columns}) VALUES ({gaps})"
    return connection.execute(query, tuple(row.values())).lastrowid or 0


def insert_game(connection: sqlite3.Connection, game: StoredGame, moves: Sequence[str]) -> int:
    """Returns its id, which is a new one if it had 0."""
    id = insert_row(connection, "games", game.row() | {"id": game.id or None})
    _write_parts(connection, id, game, moves)
    return id


def replace_game(connection: sqlite3.Connection, game: StoredGame, moves: Sequence[str]) -> None:
    """In place, so that its chat stays."""
    row = game.row()
    settings = ", ".join(f"{name} = :{name}" for name in row if name != "id")
    connection.execute(f"UPDATE games SET {settings} WHERE id = :id", row)
    connection.execute("DELETE FROM moves WHERE game = ?", (game.id,))
    _write_parts(connection, game.id, game, moves)


def _write_parts(connection: sqlite3.Connection, id: int, game: StoredGame, moves: Sequence[str]) -> None:
    write_people(connection, id, game)
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", ((id, *move) for move in enumerate(moves)))


def write_people(connection: sqlite3.Connection, id: int, game: StoredGame) -> None:
    """Two tables repeat what its seats say, so that a user's games and invitations can be looked up."""
    for table, users in (("owners", game.owners), ("invitations", game.invited)):
        connection.execute(f"DELETE FROM {table} WHERE game = ?", (id,))
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", ((id, user) for user in users))


def read_game(row: Mapping[str, Any]) -> StoredGame | None:
    """None if the row is damaged."""
    try:
        fields = dict(row) | {name: json.loads(row[name]) for name in _AS_JSON if name in row}
        fields["seats"] = tuple(Seat(**seat) for seat in fields["seats"])
        fields["terms"] = Terms(**fields["terms"] | {"rungs": tuple(fields["terms"].get("rungs", ()))})
        fields["seed"] = None if row["seed"] is None else int(row["seed"])
        fields["over"] = bool(row["over"])
        fields["counts"] = bool(row.get("counts", True))
        game = StoredGame(**fields)
        return game if _is_sound(game) else None
    except (ValueError, TypeError, LookupError, AttributeError):
        return None


def _is_sound(game: StoredGame) -> bool:
    """May raise instead of saying no."""
    entry = catalogue[game.game]
    entry.settle(game.options)
    for seat in game.seats:
        check_name(seat.name)
    return (
        len(game.seats) in entry.players
        and all(seat.level in (None, *LEVELS) for seat in game.seats)
        and all(isinstance(owner, str) and owner.isprintable() for owner in game.owners)
        and game.terms.dice in get_args(Dice)
        and all(isinstance(rung, int) and 0 <= rung <= RUNGS for rung in game.terms.rungs)
        and isinstance(game.position, str | None)
        and all(isinstance(number, int) for number in (game.id, game.moves, game.revision, *game.scores))
        and all(isinstance(seat, int) and 0 <= seat < len(game.seats) for seat in game.winners + game.losers)
        and game.moves >= 0
        and all(isinstance(number, int | None) for number in (game.evening, game.settles, *game.places))
        and len(game.places) in (0, len(game.seats))
        and game.turn in (None, *range(len(game.seats)))
        and all(
            isinstance(number, int)
            for number in (game.joined, game.terms.days, *game.tied, *game.wins_before)
        )
        and isinstance(game.trail, str)
        and 0 <= game.joined < len(game.seats)
        and all(0 <= time < LATEST_TIME for time in (game.started, game.changed))
    )
