"""A row of the table of evenings, and the evening that a game belongs to."""

import json
import sqlite3
import time
from collections.abc import Mapping
from datetime import date
from typing import Any, Literal, NamedTuple, get_args

from rules.players import check_name, is_text
from tui.store.stored_game import LATEST_TIME, StoredGame, insert_row

LONGEST_BREAK = 3 * 60 * 60  # seconds without a game or a move, after which an evening is over
LONGEST_GROUP = 40
HIGHEST_STAKE = 1_000_000  # cents
_COARSE = 60  # seconds by which `active` may lag, so that most moves need not write it

Counting = Literal["last", "wins", "places"]

RUNNING = f"""SELECT * FROM evenings WHERE owner = ?1 AND by_hand IN (0, 1) AND NOT closed
    AND active BETWEEN ?2 - {LONGEST_BREAK} AND ?2 + {LONGEST_BREAK} ORDER BY active DESC, id DESC LIMIT 1"""


class Evening(NamedTuple):
    """`stake` is in cents a mark, and `people` are those who are ticked to play. With id 0 it is not stored.

    One that a game has begun by itself is not `by_hand`. `active` is when it was last played on.
    """

    id: int
    owner: str
    date: date
    group: str
    counting: Counting
    stake: int
    people: tuple[str, ...]
    closed: bool
    by_hand: bool
    started: float
    active: float

    @property
    def running(self) -> bool:
        return not self.closed and abs(time.time() - self.active) <= LONGEST_BREAK

    def row(self) -> dict[str, Any]:
        """The inverse of `read_evening`."""
        return self._asdict() | {
            "id": self.id or None,
            "date": self.date.isoformat(),
            "people": json.dumps(self.people),
        }


def blank_evening(owner: str, started: float) -> Evening:
    return Evening(0, owner, date.fromtimestamp(started), "", "wins", 0, (), False, False, started, started)


def read_evening(row: Mapping[str, Any]) -> Evening | None:
    """None if the row is damaged."""
    try:
        evening = Evening(**row)._replace(
            date=date.fromisoformat(row["date"]),
            people=tuple(map(check_name, json.loads(row["people"]))),
            closed=bool(row["closed"]),
            by_hand=bool(row["by_hand"]),
        )
        sound = (
            all(map(is_text, evening.owner + evening.group))
            and evening.counting in get_args(Counting)
            and isinstance(evening.stake, int)
            and 0 <= evening.stake <= HIGHEST_STAKE
            and all(0 <= moment < LATEST_TIME for moment in (evening.started, evening.active))
        )
    except (ValueError, TypeError, LookupError):
        return None
    return evening if sound else None


def enter_evening(connection: sqlite3.Connection, game: StoredGame) -> int:
    """The evening of a game that is new to the file: its own, the running one, or one that it begins."""
    owner = game.terms.owner
    row = connection.execute("SELECT id FROM evenings WHERE id = ?", (game.evening,)).fetchone()
    row = row or connection.execute(RUNNING, (owner, game.started)).fetchone()
    id: int = (
        row["id"] if row else insert_row(connection, "evenings", blank_evening(owner, game.started).row())
    )
    suit_counting(connection, id, game)
    return id


def suit_counting(connection: sqlite3.Connection, id: int, game: StoredGame) -> None:
    """Where nobody has chosen, the last pays as soon as a sheet is kept."""
    if game.rules().has_sheet:
        connection.execute("UPDATE evenings SET counting = 'last' WHERE id = ? AND NOT by_hand", (id,))


def keep_running(connection: sqlite3.Connection, id: int | None, now: float) -> None:
    """An evening that is over stays over, whatever is done to its games."""
    query = "UPDATE evenings SET active = ?1 WHERE id = ?2 AND ?1 - active BETWEEN ?3 AND ?4"
    connection.execute(query, (now, id, _COARSE, LONGEST_BREAK))


def drop_if_empty(connection: sqlite3.Connection, id: int | None) -> None:
    """An evening that a game began goes with its last game."""
    empty = "NOT EXISTS (SELECT 1 FROM games WHERE evening = ?1)"
    connection.execute(f"DELETE FROM evenings WHERE id = ?1 AND NOT by_hand AND {empty}", (id,))
