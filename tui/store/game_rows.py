"""Turns a match into a row of the table of games, and a row into a `StoredGame`."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from rules import Match, catalogue
from rules.computer import LEVELS
from rules.computer.ladder import RUNGS
from rules.players import check_name
from tui.model.game import LATEST_TIME, StoredGame, invited_to, owners_of
from tui.model.ids import derived_uid
from tui.model.people import Names
from tui.model.seats import FREE_SEAT, Dice, Seat, Terms
from tui.scoring.ladder import even_seats
from tui.store.moves import anonymous, write_moves
from tui.store.rows import SECOND, Row, insert_checked
from tui.store.schema import GAME_COLUMNS
from tui.store.versions import Fields

_COLUMNS = list(GAME_COLUMNS)
PLAY_COLUMNS = _COLUMNS[_COLUMNS.index("game") : _COLUMNS.index("version")]
GAME_FIELDS: Fields = {"origin": ("started", "evening_uid"), "counts": ("counts",), "stake": ("stake",)}

NO_GAME = -1  # what a Stechen settles whose game is not in this file
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


@lru_cache(maxsize=1024)
def read_seats_text(text: str) -> tuple[Seat, ...]:
    return tuple(Seat(**seat) for seat in json.loads(text))


@lru_cache(maxsize=1024)
def read_terms(text: str) -> Terms:
    fields = json.loads(text)
    return Terms(**fields | {"rungs": tuple(fields.get("rungs", ()))})


@lru_cache(maxsize=1024)
def _read_list(text: str) -> tuple[Any, ...]:
    return tuple(json.loads(text))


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
    return last_move.partition(" ")[0] in ("resign", "leave", "draw")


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
        "joined": len(match.players) - len(match.starters),
        "turn": match.turn,
    }


def new_game_row(uid: str, started: int) -> Row:
    """The columns that neither the match nor its seats fill, as an ordinary game begins with them."""
    return {
        "uid": uid,
        "trail": "",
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
    write_moves(connection, row["id"], moves)
    write_users(connection, row)
    return row


@lru_cache(maxsize=1024)
def _users(seats_text: str, terms_text: str) -> tuple[set[str], set[str]]:
    seats = read_seats_text(seats_text)
    return owners_of(seats, read_terms(terms_text)), invited_to(seats)


def write_users(connection: sqlite3.Connection, row: Row) -> None:
    """Two tables repeat what the seats say, so that a user's games and invitations can be looked up."""
    try:
        owners, invited = _users(row["seats"], row["terms"])
    except UNREADABLE:  # it was damaged before there were checksums, and is kept as it is
        return
    for table, users in (("owners", owners), ("invitations", () if row["over"] else invited)):
        connection.execute(f"DELETE FROM {table} WHERE game = ?", (row["id"],))
        for user in users:
            connection.execute(f"INSERT INTO {table} VALUES (?, ?)", (row["id"], user))


@lru_cache(maxsize=1024)
def _read_set_up(game: str, options_text: str, seats_text: str, terms_text: str) -> dict[str, str]:
    """Returns the options. Raises unless this release can play such a game."""
    entry, options = catalogue[game], dict(json.loads(options_text))
    seats, terms = read_seats_text(seats_text), read_terms(terms_text)
    entry.settle(options)
    if not (
        len(seats) in entry.players
        and all(check_name(seat.name) and seat.level in (None, *LEVELS) for seat in seats)
        and all(owner.isprintable() for owner in owners_of(seats, terms))
        and terms.dice in get_args(Dice)
        and isinstance(terms.days, int)
        and all(rung in range(RUNGS + 1) for rung in terms.rungs)
    ):
        raise ValueError(game)
    return options


@lru_cache(maxsize=1024)
def _check_result(seats: int, winners: str, losers: str, places: str, tied: str) -> None:
    if not (
        all(seat in range(seats) for seat in _read_list(winners) + _read_list(losers))
        and len(_read_list(places)) in (0, seats)
        and all(isinstance(number, int | None) for number in _read_list(places) + _read_list(tied))
    ):
        raise ValueError(places)


@lru_cache(maxsize=1024)
def named_seats(names: Names, seats_text: str, persons_text: str) -> tuple[Seat, ...]:
    return names.renamed(read_seats_text(seats_text), _read_list(persons_text))


def read_game(row: Mapping[str, Any] | sqlite3.Row, names: Names) -> StoredGame | None:
    """None for a game that this release does not know, or that was damaged before there were checksums."""
    try:
        options = _read_set_up(row["game"], row["options"], row["seats"], row["terms"])
        seats = named_seats(names, row["seats"], row["persons"])
        _check_result(len(seats), row["winners"], row["losers"], row["places"], row["tied"])
        game = StoredGame(
            id=row["id"],
            uid=row["uid"],
            game=row["game"],
            seats=seats,
            options=dict(options),
            seed=None if row["seed"] is None else int(row["seed"]),
            position=row["position"],
            terms=read_terms(row["terms"]),
            moves=row["moves"],
            over=bool(row["over"]),
            broken_off=bool(row["broken_off"]),
            winners=list(_read_list(row["winners"])),
            losers=list(_read_list(row["losers"])),
            scores=list(map(int, json.loads(row["scores"]))),
            places=list(_read_list(row["places"])),
            joined=row["joined"],
            turn=row["turn"],
            trail=row["trail"],
            is_rematch=bool(row["is_rematch"]),
            settles=row["settles"],
            tied=list(_read_list(row["tied"])),
            evening=row["evening"],
            counts=bool(row["counts"]),
            stake=row["stake"],
            started=row["started"] / SECOND,
            changed=row["changed"] / SECOND,
        )
        fits = game.moves >= 0 and 0 <= game.joined < len(seats) and (game.turn or 0) < len(seats)
        return game if fits and 0 <= game.started < LATEST_TIME and 0 <= game.changed < LATEST_TIME else None
    except UNREADABLE:
        return None
