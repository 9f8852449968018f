"""Whose each name in a room is. A claim is kept among its guest's settings."""

import json
import sqlite3
from typing import Literal, NamedTuple

from rules.notes import RefusalError
from tui.store.database import Database


class Claim(NamedTuple):
    """The SHA-256 of a public key or of a rejoin code."""

    kind: Literal["key", "code"]
    digest: str


def find_claim(database: Database, user: str) -> Claim | None:
    rows = database.rows("SELECT value FROM settings WHERE owner = ? AND name = 'claim'", user)
    return Claim(*json.loads(rows[0][0])) if rows else None


def count_claims(database: Database) -> int:
    count: int = database.rows("SELECT count(*) FROM settings WHERE name = 'claim'")[0][0]
    return count


def add_claim(database: Database, user: str, claim: Claim) -> None:
    """A name that cannot be kept safe is not given out."""
    try:
        with database.writing() as connection:
            connection.execute("INSERT INTO settings VALUES (?, 'claim', ?)", (user, json.dumps(claim)))
    except sqlite3.Error as error:
        raise RefusalError("no-more-names") from error
