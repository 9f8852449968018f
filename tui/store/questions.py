"""The open question at each table, such as the offer of a draw. It is not imported."""

import sqlite3

from tui.store.database import Database


def read_question(database: Database, game: int) -> str:
    return next(
        (str(text) for (text,) in database.rows("SELECT text FROM questions WHERE game = ?", game)), ""
    )


def write_question(connection: sqlite3.Connection, game: int, text: str) -> None:
    if text:
        connection.execute("REPLACE INTO questions VALUES (?, ?)", (game, text))
    else:
        connection.execute("DELETE FROM questions WHERE game = ?", (game,))
