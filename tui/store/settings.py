"""What one user has chosen, and what is remembered for them."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from tui.store.database import Database

# The first choice is the default.
CHOICES = {
    "language": ("auto", "de", "en"),
    "theme": ("dark", "light"),
    "pace": ("normal", "fast", "instant", "slow"),
    "bell": ("on", "off"),
}


class Settings:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner
        rows = database.rows("SELECT name, value FROM settings WHERE owner = ?", owner)
        self._values = {name: json.loads(value) for name, value in rows}

    def choice(self, name: str) -> str:
        value: str = self._values.get(name, "")
        return value if value in CHOICES[name] else CHOICES[name][0]

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: Any) -> None:
        """Where nothing can be written it holds until the app ends, and the table tells why."""
        self._values[name] = value
        with suppress(sqlite3.Error), self._database.writing() as connection:
            connection.execute(
                "REPLACE INTO settings VALUES (?, ?, ?)", (self._owner, name, json.dumps(value))
            )
