"""Takes the settings of another file into ours."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any


def merge_settings(connection: sqlite3.Connection, rows: Iterable[Sequence[Any]]) -> int:
    """Takes those that have not been made here, and all that somebody has learnt. Counts the latter."""
    learnt = 0
    for owner, name, value in rows:
        if name == "lessons" or str(name).startswith("puzzles "):
            query = "SELECT value FROM settings WHERE owner = ? AND name = ?"
            ours = [
                each for (stored,) in connection.execute(query, (owner, name)) for each in _listed(stored)
            ]
            if new := [each for each in _listed(value) if each not in ours]:
                connection.execute(
                    "REPLACE INTO settings VALUES (?, ?, ?)", (owner, name, json.dumps(ours + new))
                )
                learnt += len(new)
        else:  # a name that was freed here stays free
            connection.execute(
                """INSERT OR IGNORE INTO settings SELECT ?1, ?2, ?3
                WHERE ?2 != 'claim'
                OR NOT EXISTS (SELECT 1 FROM settings WHERE owner = ?1 AND name = 'freed')""",
                (owner, name, value),
            )
    return learnt


def _listed(text: str) -> list[object]:
    with suppress(ValueError, TypeError):  # the setting may be damaged
        if isinstance(value := json.loads(text), list):
            return value
    return []
