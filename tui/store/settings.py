"""What one user has chosen, and what is remembered for them."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from rules.notes import RefusalError
from tui.store.database import Database
from tui.text.words import LANGUAGES

# The first choice is the default.
CHOICES = {
    "language": ("auto", *LANGUAGES),
    "theme": ("dark", "light"),
    "pace": ("normal", "fast", "instant", "slow"),
    "bell": ("on", "off"),
    "notify": ("on", "off"),
}


class Settings:
    """A damaged setting counts as not made. Whoever reads one checks its shape."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner
        self._values: dict[str, Any] = {}
        with suppress(RefusalError):
            for name, value in database.rows("SELECT name, value FROM settings WHERE owner = ?", owner):
                with suppress(ValueError, TypeError):
                    self._values[name] = json.loads(value)

    def choice(self, name: str) -> str:
        value: str = self._values.get(name, "")
        return value if value in CHOICES[name] else CHOICES[name][0]

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: Any) -> None:
        self._values[name] = value
        row = (self._owner, name, json.dumps(value))
        saved = self._database.write(
            lambda connection: connection.execute("REPLACE INTO settings VALUES (?, ?, ?)", row)
        )
        self._database.set_retry((self._owner, name), None if saved else partial(self.set, name, value))
