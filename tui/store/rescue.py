"""Carries all that can be read of a damaged file into a new one, and keeps the old one beside it."""

import os
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from tui.store.evenings import Evening, read_evening
from tui.store.files import make_private
from tui.store.pages import StoredRow, read_rows
from tui.store.schema import connect, transaction
from tui.store.stored_game import StoredGame, insert_game, insert_row, read_game
from tui.store.talk import Message, insert_message, note_visit, read_message
from tui.store.upgrade import adopt_strays


class Rescued(NamedTuple):
    """A database in memory. Of `partial` games the later moves are missing."""

    connection: sqlite3.Connection
    whole: int
    partial: int


def rescue(path: Path) -> Rescued:
    """The tables are told apart by the shape of their rows."""
    wal = Path(f"{path}-wal")
    games: dict[int, StoredGame] = {}
    move_rows: list[tuple[int, int, str]] = []
    evenings: dict[int, Evening] = {}
    settings, last_ids = [], {}
    rows = list(read_rows(path.read_bytes(), wal.read_bytes() if wal.exists() else b""))
    for row in rows:
        match row:
            case (int(id), int(number), str(text)):
                move_rows.append((id, number, text))
            case (str(), str(), str()):
                settings.append(row)
            case (int(), "games" | "evenings" as table, int(id)):  # sqlite_sequence
                last_ids[table] = id
            case (int(id), None, *columns) if len(columns) + 1 == len(Evening._fields):
                if evening := read_evening(dict(zip(Evening._fields, (id, *columns), strict=True))):
                    evenings[id] = evening
            case (int(id), None, *columns):
                game = read_game(dict(zip(StoredGame._fields, (id, *columns), strict=False)))
                if game and id > 0 and game.revision >= games.get(id, game).revision:
                    games[id] = game
    connection, moves = connect(":memory:"), _by_key(move_rows)
    with transaction(connection):
        connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids.items())
        connection.executemany("REPLACE INTO settings VALUES (?, ?, ?)", settings)
        for evening in evenings.values():
            insert_row(connection, "evenings", evening.row())
        whole = sum(_insert(connection, game, moves) for game in games.values())
        connection.execute("UPDATE games SET evening = NULL WHERE evening NOT IN (SELECT id FROM evenings)")
        adopt_strays(connection)
        _rescue_talk(connection, rows)
    return Rescued(connection, whole, len(games) - whole)


def _rescue_talk(connection: sqlite3.Connection, rows: list[StoredRow]) -> None:
    messages: dict[int, Message] = {}
    readers: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        match row:
            case (int(id), str(guest), float()):
                readers[id].append(guest)
            case (int(id), str(guest), int(number), float()):
                note_visit(connection, id, guest, number)
            case (int(id), None, *columns) if len(columns) + 1 == len(Message._fields):
                if message := read_message(dict(zip(Message._fields, (id, *columns), strict=True))):
                    messages[id] = message
    for id in sorted(messages):
        insert_message(connection, messages[id], readers[id])


def _by_key(rows: list[tuple[int, int, str]]) -> dict[tuple[int, int], str]:
    """A damaged key may equal another game's. The true move lay beside its neighbours."""
    moves: dict[tuple[int, int], str] = {}
    for at, (id, number, text) in enumerate(rows):
        neighbours = {row[:2] for row in rows[max(0, at - 1) : at + 2]}
        if (id, number) not in moves or neighbours & {(id, number - 1), (id, number + 1)}:
            moves[id, number] = text
    return moves


def _insert(connection: sqlite3.Connection, game: StoredGame, moves: dict[tuple[int, int], str]) -> bool:
    """Whether it has all its moves."""
    keys = list(takewhile(moves.__contains__, ((game.id, number) for number in range(game.moves))))
    insert_game(connection, game, [moves[key] for key in keys])
    return len(keys) == game.moves


def write_file(source: sqlite3.Connection, path: Path) -> Path | None:
    """Puts a copy of `source` at `path`, and returns where the file that was there is kept.

    The last step is one rename, so a crash leaves the old file or the new one, and never none.
    """
    draft = Path(f"{path}.new-{os.getpid()}")
    try:
        make_private(draft)
        with closing(sqlite3.connect(draft)) as new:
            source.backup(new)
            new.execute("PRAGMA journal_mode = WAL")
        aside = _set_aside(path) if path.exists() else None
        for ending in ("-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return aside


def set_aside_files(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.damaged-*[0-9]"))


def _set_aside(path: Path) -> Path:
    stamp = f"{path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (Path(f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            try:
                os.link(f"{path}{ending}", f"{aside}{ending}")
            except OSError:  # not every file system has links
                shutil.copy(f"{path}{ending}", f"{aside}{ending}")
    return aside
