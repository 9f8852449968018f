"""The tables of tournaments and rulings. What is deleted keeps its row, so that the deletion travels."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import get_args

from rules import catalogue
from tui.model.game import StoredGame
from tui.model.ids import derived_uid
from tui.model.tournament import Tournament, Verdict
from tui.store.database import Database
from tui.store.game_rows import UNREADABLE, named_seats, read_terms, seat_columns
from tui.store.games import select_games
from tui.store.people import names_in, read_names
from tui.store.rows import SECOND, Row, find_row, insert_checked, stored_time, update_checked
from tui.store.versions import stamp_after

_GAME, _PLAYER, _WITHDRAWN = "game", "player", "withdrawn"


def _select(database: Database, where: str, *values: object) -> list[Tournament]:
    """The latest first. One that this release cannot read is left out."""
    query = f"SELECT * FROM tournaments WHERE NOT deleted AND {where} ORDER BY made DESC, uid"
    tournaments = []
    for row in database.checked_rows(query, *values):
        rulings = database.checked_rows("SELECT * FROM rulings WHERE tournament_uid = ?", row["uid"])
        players = named_seats(read_names(database), row["seats"], row["persons"])
        with suppress(*UNREADABLE):
            tournaments.append(
                Tournament(
                    id=row["id"],
                    uid=row["uid"],
                    game=catalogue[row["game"]].id,
                    options=json.loads(row["options"]),
                    terms=read_terms(row["terms"]),
                    players=players,
                    cycles=row["cycles"],
                    made=row["made"] / SECOND,
                    begun=bool(row["begun"]),
                    ended=row["ended"] / SECOND,
                    changed=row["stamp"] / SECOND,
                    verdicts={
                        each["number"]: each["verdict"]
                        for each in rulings
                        if each["verdict"] in get_args(Verdict)
                    },
                    withdrawn=frozenset(each["number"] for each in rulings if each["verdict"] == _WITHDRAWN),
                )
            )
    return tournaments


def all_tournaments(database: Database) -> list[Tournament]:
    return _select(database, "1")


def tournaments_since(database: Database, when: float) -> list[Tournament]:
    """Those that had not ended by then."""
    return _select(database, "(ended = 0 OR ended > ?)", stored_time(when))


def find_tournament(database: Database, uid: str) -> Tournament | None:
    return next(iter(_select(database, "uid = ?", uid)), None)


def games_by_uid(database: Database, uids: Sequence[str]) -> list[StoredGame]:
    query = "SELECT * FROM games WHERE uid IN (SELECT value FROM json_each(?))"
    return select_games(database, query, json.dumps(uids))


def people_in_tournaments(database: Database) -> Iterator[tuple[int, dict[str, str]]]:
    """The id of each tournament, and today's names of its people by their ids."""
    names = read_names(database)
    for row in database.checked_rows("SELECT * FROM tournaments WHERE NOT deleted"):
        seats = zip(json.loads(row["persons"]), named_seats(names, row["seats"], row["persons"]), strict=True)
        yield row["id"], {person: seat.name for person, seat in seats if person}


def _write(connection: sqlite3.Connection, table: str, uid: str, columns: Row) -> None:
    if row := find_row(connection, table, uid):
        update_checked(connection, table, row, columns | {"stamp": stamp_after(row["stamp"])})
    else:
        insert_checked(connection, table, columns | {"uid": uid, "stamp": stamp_after(0)})


def write_tournament(connection: sqlite3.Connection, tournament: Tournament) -> None:
    """A new one, or one that has yet to begin."""
    players, terms = tournament.players, tournament.terms
    seats = seat_columns(players, names_in(connection).persons(players, terms), terms, over=False)
    columns = {name: seats[name] for name in ("seats", "persons", "terms")} | {
        "game": tournament.game,
        "options": json.dumps(tournament.options),
        "cycles": tournament.cycles,
        "made": stored_time(tournament.made),
        "begun": int(tournament.begun),
        "ended": 0,
        "deleted": 0,
    }
    _write(connection, "tournaments", tournament.uid, columns)


def note_end(connection: sqlite3.Connection, uid: str, ended: float) -> None:
    _write(connection, "tournaments", uid, {"ended": stored_time(ended)})


def delete_tournament(connection: sqlite3.Connection, uid: str) -> None:
    _write(connection, "tournaments", uid, {"deleted": 1})


def _write_ruling(connection: sqlite3.Connection, uid: str, about: str, number: int, verdict: str) -> None:
    columns = {"tournament_uid": uid, "number": number, "verdict": verdict}
    _write(connection, "rulings", derived_uid("ruling", uid, about, number), columns)


def write_verdict(connection: sqlite3.Connection, uid: str, pairing: int, verdict: Verdict | None) -> None:
    _write_ruling(connection, uid, _GAME, pairing, verdict or "")


def write_withdrawal(connection: sqlite3.Connection, uid: str, player: int, *, withdrawn: bool) -> None:
    _write_ruling(connection, uid, _PLAYER, player, _WITHDRAWN if withdrawn else "")
