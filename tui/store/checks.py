"""Looks through a whole games file for damage."""

import sqlite3

from tui.store.connection import has_sound_pages, strict_text
from tui.store.moves import has_intact_moves
from tui.store.rows import is_intact
from tui.store.schema import CHECKED_TABLES


def is_sound(connection: sqlite3.Connection, *, thorough: bool) -> bool:
    """Games and their moves are checked whenever they are read, so only a `thorough` look includes them."""
    tables = [table for table in CHECKED_TABLES if thorough or table != "games"]
    with strict_text(connection):
        return (
            has_sound_pages(connection)
            and all(all(map(is_intact, connection.execute(f"SELECT * FROM {table}"))) for table in tables)
            and (not thorough or has_intact_moves(connection))
        )
