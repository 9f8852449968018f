"""What is said in a room, and who has yet to read it or to see a game's last moves."""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tui.model.game import LATEST_TIME


class Channel(NamedTuple):
    """The table of a game, or a `pair` of guests among themselves. With neither it is the lobby."""

    game: int | None = None
    pair: str = ""


LOBBY = Channel()


def between(one: str, other: str) -> Channel:
    return Channel(pair="\n".join(sorted((one, other))))


class Message(NamedTuple):
    """With a `note` it tells what its sender did, in each reader's language."""

    id: int
    game: int | None
    pair: str
    sender: str
    name: str
    text: str
    note: str
    said: float

    @property
    def channel(self) -> Channel:
        return Channel(self.game, self.pair)


def read_message(row: Mapping[str, Any]) -> Message | None:
    """None if the row is damaged."""
    message = Message(**row)
    texts = (message.pair, message.sender, message.name, message.text, message.note)
    dated = isinstance(message.said, int | float) and 0 <= message.said < LATEST_TIME
    sound = dated and isinstance(message.game, int | None) and all(isinstance(text, str) for text in texts)
    return message if sound else None


def sound_messages(rows: Iterable[sqlite3.Row]) -> list[Message]:
    return [message for row in rows if (message := read_message(dict(row)))]


def insert_message(connection: sqlite3.Connection, message: Message, readers: Iterable[str]) -> None:
    """It is unread for `readers`. What was said at a game that is gone is dropped."""
    query = "SELECT 1 FROM games WHERE id = ?"
    if message.game is None or connection.execute(query, (message.game,)).fetchall():
        id = connection.execute(
            "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", message[1:]
        ).lastrowid
        rows = ((id, reader, message.said) for reader in readers)
        connection.executemany("INSERT OR IGNORE INTO unread VALUES (?, ?, ?)", rows)


def keep_latest(connection: sqlite3.Connection, channel: Channel, most: int) -> None:
    older = "SELECT id FROM messages WHERE game IS ? AND pair = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    connection.execute(f"DELETE FROM messages WHERE id IN ({older})", (*channel, most))


def mark_read(connection: sqlite3.Connection, guest: str, messages: Sequence[Message]) -> None:
    rows = ((message.id, guest) for message in messages)
    connection.executemany("DELETE FROM unread WHERE message = ? AND guest = ?", rows)


def merge_messages(
    connection: sqlite3.Connection, backup: sqlite3.Connection, ids: Mapping[int | None, int]
) -> int:
    """`ids` has our games by the backup's. A line is known by who said it when. Counts the new ones."""
    added = 0
    known = set(map(tuple, connection.execute("SELECT sender, said FROM messages")))
    for message in sound_messages(backup.execute("SELECT * FROM messages ORDER BY id")):
        if (message.sender, message.said) not in known and (message.game is None or message.game in ids):
            rows = backup.execute("SELECT guest FROM unread WHERE message = ?", (message.id,))
            insert_message(connection, message._replace(game=ids.get(message.game)), (row[0] for row in rows))
            added += 1
    return added


def note_visit(connection: sqlite3.Connection, game: int, guest: str, moves: int | None) -> None:
    """How many of its moves the guest has seen. The row goes, with None, once they have seen its end."""
    if moves is None:
        connection.execute("DELETE FROM visits WHERE game = ? AND guest = ?", (game, guest))
    else:
        query = "REPLACE INTO visits SELECT id, ?, ?, ? FROM games WHERE id = ?"
        connection.execute(query, (guest, moves, time.time(), game))


def insert_and_trim(
    connection: sqlite3.Connection, message: Message, readers: Iterable[str], most: int
) -> None:
    """Adds the message, and keeps only the latest `most` lines of its channel."""
    insert_message(connection, message, readers)
    keep_latest(connection, message.channel, most)
