"""Changes to the past that are no move: deleting a game, and renaming a player everywhere."""

import json
import sqlite3
from collections.abc import Iterable

from rules.company import join_text
from tui.store.evenings import drop_if_empty, read_evening
from tui.store.seats import Seat, player_key
from tui.store.stored_game import StoredGame, read_game


def delete_game(connection: sqlite3.Connection, game: StoredGame) -> None:
    connection.execute(
        "DELETE FROM games WHERE id = ?1 OR (evening = ?2 AND settles = ?1)", (game.id, game.evening)
    )
    drop_if_empty(connection, game.evening)


class Renaming:
    """Every spelling of the old name and of the new one becomes the new one."""

    def __init__(self, old: str, new: str) -> None:
        self.new = new
        self.keys = {player_key(old), player_key(new)}

    def seats_in(self, seats: Iterable[Seat]) -> list[int]:
        return [
            n for n, seat in enumerate(seats) if seat.user is not None and player_key(seat.name) in self.keys
        ]

    def names(self, names: Iterable[str]) -> list[str]:
        renamed = [self.new if player_key(name) in self.keys else name for name in names]
        return [name for at, name in enumerate(renamed) if name != self.new or name not in renamed[:at]]

    def in_game(self, connection: sqlite3.Connection, id: int) -> None:
        """Its date, evening and revision stay as they are."""
        row = connection.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
        if not (game := row and read_game(dict(row))):
            return
        seats, began = list(game.seats), len(game.seats) - game.joined
        joins = "SELECT number FROM moves WHERE game = ? AND text LIKE 'join %' ORDER BY number"
        for seat in self.seats_in(seats):
            seats[seat] = seats[seat]._replace(name=self.new)
            if seat >= began:
                connection.execute(
                    f"UPDATE moves SET text = ? WHERE game = ? AND number = ({joins} LIMIT 1 OFFSET ?)",
                    (join_text(self.new), id, id, seat - began),
                )
        connection.execute(
            "UPDATE games SET seats = ? WHERE id = ?", (game._replace(seats=tuple(seats)).row()["seats"], id)
        )

    def in_evenings(self, connection: sqlite3.Connection, owner: str) -> None:
        for row in connection.execute(
            "SELECT * FROM evenings WHERE owner = ? AND by_hand", (owner,)
        ).fetchall():
            evening = read_evening(dict(row))
            if evening and (people := self.names(evening.people)) != list(evening.people):
                connection.execute(
                    "UPDATE evenings SET people = ? WHERE id = ?", (json.dumps(people), evening.id)
                )
