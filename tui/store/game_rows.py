"""Turns a match into a row of the table of games, and a row into a `StoredGame`."""

import json
import sqlite3
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, get_args

from rules import Match, catalogue
from rules.computer import LEVELS
from rules.computer.ladder import RUNGS
from rules.players import check_name
from tui.model.clock import checked_control
from tui.model.game import StoredGame, invited_to, owners_of
from tui.model.ids import derived_uid
from tui.model.people import Names
from tui.model.seats import FREE_SEAT, Dice, Seat, Terms
from tui.scoring.ladder import even_seats
from tui.store.moves import add_moves, anonymous
from tui.store.rows import SECOND, Row, insert_checked
from tui.store.schema import GAME_COLUMNS
from tui.store.versions import Fields

_COLUMNS = list(GAME_COLUMNS)
PLAY_COLUMNS = _COLUMNS[_COLUMNS.index("game") : _COLUMNS.index("version")]
GAME_FIELDS: Fields = {"origin": ("started", "evening_uid"), "counts": ("counts",), "stake": ("stake",)}

NO_GAME = -1  # what a Stechen settles whose game is not in this file
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


_SEAT_FIELDS = itemgetter(*Seat._fields)
_read_json = json.JSONDecoder().raw_decode


@lru_cache(maxsize=4096)
def _checked_seat(name: str, level: str | None, user: str | None) -> Seat:
    if level not in (None, *LEVELS) or not (user or "").isprintable():
        raise ValueError(level, user)
    return Seat(check_name(name), level, user)


@lru_cache(maxsize=4096)
def read_seats_text(text: str) -> tuple[Seat, ...]:
    """Raises one of `UNREADABLE`, as the other readers here do."""
    return tuple([_checked_seat(*_SEAT_FIELDS(seat)) for seat in _read_json(text)[0]])


@lru_cache(maxsize=1024)
def read_terms(text: str) -> Terms:
    fields = json.loads(text)
    clock = checked_control(*fields["clock"]) if fields.get("clock") else None
    terms = Terms(**fields | {"rungs": tuple(fields.get("rungs", ())), "clock": clock})
    on_ladder = all(isinstance(rung, int) and 0 <= rung <= RUNGS for rung in terms.rungs)
    if not (
        terms.dice in get_args(Dice)
        and terms.owner.isprintable()
        and isinstance(terms.days, int)
        and on_ladder
    ):
        raise ValueError(text)
    return terms


def seat_columns(seats: Sequence[Seat], persons: Sequence[str], terms: Terms, *, over: bool) -> Row:
    """The last three repeat what the others say, so that such games can be looked up."""
    return {
        "seats": json.dumps([seat._asdict() for seat in seats]),
        "persons": json.dumps(persons),
        "terms": json.dumps(terms._asdict()),
        "shared": int(terms.shared),
        "free_seat": int(not over and FREE_SEAT in seats),
        "against_even": int(over and bool(even_seats(seats))),
    }


def is_break_off(last_move: str) -> bool:
    return last_move.partition(" ")[0] in ("resign", "timeout", "leave", "draw")


def match_columns(match: Match) -> Row:
    return {
        "game": match.game,
        "title": match.options.get("title", ""),
        "options": json.dumps(match.options),
        "seed": None if match.seed is None else str(match.seed),
        "position": match.position,
        "moves": len(match.plies),
        "over": int(match.over),
        "broken_off": int(match.over and is_break_off(match.after(len(match.plies)).text)),
        "winners": json.dumps(match.winners),
        "losers": json.dumps(match.losers),
        "scores": json.dumps(match.scores),
        "places": json.dumps(match.places),
        "feats": json.dumps(match.rules.feats(match.state) if match.over else {}),
        "joined": len(match.players) - len(match.starters),
        "turn": match.turn,
    }


def new_game_row(uid: str, started: int) -> Row:
    """The columns that neither the match nor its seats fill, as an ordinary game begins with them."""
    return {
        "uid": uid,
        "trail": "",
        "clocks": "",
        "is_rematch": 0,
        "settles_uid": None,
        "settles": None,
        "tied": "[]",
        "from_file": 0,
        "version": "{}",
        "started": started,
        "changed": started,
        "evening_uid": "",
        "evening": None,
        "counts": 1,
        "stake": 0,
        "stamps": "{}",
    }


def copy_uid(uid: str, moves: Sequence[str]) -> str:
    """Of the copy in which these moves of that game are kept."""
    return derived_uid("copy", uid, list(map(anonymous, moves)))


def uncounted_copy(row: Row, moves: Sequence[str]) -> Row:
    """The version of a game that has given way to a later one. Every machine makes the same copy."""
    uid = copy_uid(row["uid"], moves)
    shift = 1 + int(uid[:4], 16)  # microseconds, so that lists have it in the same place everywhere
    times = {name: row[name] + shift for name in ("started", "changed")}
    return row | times | {"id": None, "uid": uid, "counts": 0, "stamps": "{}", "from_file": 0}


def insert_game(connection: sqlite3.Connection, row: Row, moves: Sequence[str]) -> Row:
    row = insert_checked(connection, "games", row)
    add_moves(connection, row["id"], moves)
    _add_users(connection, row)
    return row


@lru_cache(maxsize=1024)
def _users(seats_text: str, terms_text: str) -> tuple[set[str], set[str]]:
    seats = read_seats_text(seats_text)
    return owners_of(seats, read_terms(terms_text)), invited_to(seats)


def write_users(connection: sqlite3.Connection, row: Row) -> None:
    """Two tables repeat what the seats say, so that a user's games and invitations can be looked up."""
    for table in ("owners", "invitations"):
        connection.execute(f"DELETE FROM {table} WHERE game = ?", (row["id"],))
    _add_users(connection, row)


def _add_users(connection: sqlite3.Connection, row: Row) -> None:
    try:
        owners, invited = _users(row["seats"], row["terms"])
    except UNREADABLE:  # it was damaged before there were checksums, and is kept as it is
        return
    for table, users in (("owners", owners), ("invitations", () if row["over"] else invited)):
        for user in users:
            connection.execute(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", (row["id"], user))


@lru_cache(maxsize=256)
def _read_options(game: str, text: str, seats: int) -> dict[str, str]:
    """Raises unless this release can play such a game."""
    entry, options = catalogue[game], dict(json.loads(text))
    entry.resolve_options(options)
    if seats not in entry.players:
        raise ValueError(game)
    return options


@lru_cache(maxsize=4096)
def _read_result(seats: int, winners: str, losers: str, places: str, tied: str) -> tuple[Any, ...]:
    lists = tuple(map(json.loads, (winners, losers, places, tied)))
    if not (
        all(seat in range(seats) for seat in lists[0] + lists[1])
        and len(lists[2]) in (0, seats)
        and all(isinstance(number, int | None) for number in lists[2] + lists[3])
    ):
        raise ValueError(places)
    return lists


@lru_cache(maxsize=4096)
def _read_feats(text: str) -> dict[str, list[int]]:
    return {name: list(map(int, counts)) for name, counts in json.loads(text).items()}


@lru_cache(maxsize=4096)
def named_seats(names: Names, seats_text: str, persons_text: str) -> tuple[Seat, ...]:
    seats = read_seats_text(seats_text)
    return names.renamed(seats, json.loads(persons_text)) if names.people else seats


# A season reads thousands of rows, so they are taken apart in one step, and equal texts are read once.
_READ = (
    "id", "uid", "game", "seats", "persons", "options", "seed", "position", "terms", "moves", "over",
    "broken_off", "winners", "losers", "scores", "places", "feats", "joined", "turn", "trail", "clocks",
    "is_rematch", "settles", "tied", "evening", "counts", "stake", "started", "changed",
)  # fmt: skip
_BY_NAME, _BY_POSITION = itemgetter(*_READ), itemgetter(*map(["id", *_COLUMNS].index, _READ))


def read_game(row: Row | sqlite3.Row, names: Names) -> StoredGame | None:
    """None for a game that this release does not know, or that was damaged before there were checksums.

    Games share their lists and options, which must not be changed.
    """
    (
        id, uid, game, seats, persons, options, seed, position, terms, moves, over,
        broken_off, winners, losers, scores, places, feats, joined, turn, trail, clocks, is_rematch,
        settles, tied, evening, counts, stake, started, changed,
    ) = _BY_NAME(row) if isinstance(row, dict) else _BY_POSITION(row[:])  # fmt: skip
    try:
        seats = named_seats(names, seats, persons)
        count = len(seats)
        winners, losers, places, tied = _read_result(count, winners, losers, places, tied)
        if not (moves >= 0 and 0 <= joined < count and (turn or 0) < count):
            return None
        return StoredGame(
            id, uid, game, seats, _read_options(game, options, count), seed and int(seed), position,
            read_terms(terms), moves, over != 0, broken_off != 0, winners, losers,
            list(map(int, _read_json(scores)[0])), places, _read_feats(feats), joined, turn, trail, clocks,
            is_rematch != 0, settles, tied, evening, counts != 0, stake, started / SECOND, changed / SECOND,
        )  # fmt: skip
    except UNREADABLE:
        return None
