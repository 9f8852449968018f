"""The tables of each format version. A released step never changes; a new version adds one."""

# Times of format 3 are whole microseconds since 1970, so that a checksum survives a `.dump`.
GAME_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    # What is played. It travels as a whole, and `version` tells which of two copies is ahead.
    "game": "TEXT NOT NULL",
    "title": "TEXT NOT NULL",
    "seats": "TEXT NOT NULL",
    "persons": "TEXT NOT NULL",
    "options": "TEXT NOT NULL",
    "seed": "TEXT",
    "position": "TEXT",
    "terms": "TEXT NOT NULL",
    "moves": "INTEGER NOT NULL",
    "fingerprint": "INTEGER NOT NULL",
    "over": "INTEGER NOT NULL",
    "broken_off": "INTEGER NOT NULL",
    "winners": "TEXT NOT NULL",
    "losers": "TEXT NOT NULL",
    "scores": "TEXT NOT NULL",
    "places": "TEXT NOT NULL",
    "feats": "TEXT NOT NULL",
    "joined": "INTEGER NOT NULL",
    "turn": "INTEGER",
    "trail": "TEXT NOT NULL",
    "clocks": "TEXT NOT NULL",
    "is_rematch": "INTEGER NOT NULL",
    "settles_uid": "TEXT",
    "tied": "TEXT NOT NULL",
    "shared": "INTEGER NOT NULL",
    "free_seat": "INTEGER NOT NULL",
    "against_even": "INTEGER NOT NULL",
    "from_file": "INTEGER NOT NULL",
    "changed": "INTEGER NOT NULL",
    "version": "TEXT NOT NULL",
    # What it counts for. Each of these has its own time of change in `stamps`.
    "started": "INTEGER NOT NULL",
    "evening_uid": "TEXT NOT NULL",
    "counts": "INTEGER NOT NULL",
    "stake": "INTEGER NOT NULL",
    "stamps": "TEXT NOT NULL",
    # The numbers that this file has for the two uids.
    "evening": "INTEGER NOT NULL",
    "settles": "INTEGER",
}

EVENING_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    "owner": "TEXT NOT NULL",
    "started": "INTEGER NOT NULL",
    "active": "INTEGER NOT NULL",
    "date": "TEXT NOT NULL",
    "group": "TEXT NOT NULL",
    "counting": "TEXT NOT NULL",
    "stake": "INTEGER NOT NULL",
    "dues": "INTEGER NOT NULL",
    "people": "TEXT NOT NULL",
    "closed": "INTEGER NOT NULL",
    "kept": "INTEGER NOT NULL",
    "by_hand": "INTEGER NOT NULL",
    "stamps": "TEXT NOT NULL",
    "here": "INTEGER NOT NULL",  # it was begun or continued in this file, so new games may join it
}

PERSON_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    "name": "TEXT NOT NULL",
    "merged_into": "TEXT",
    "former": "TEXT NOT NULL",
    "stamp": "INTEGER NOT NULL",
}

KITTY_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    "owner": "TEXT NOT NULL",
    "group": "TEXT NOT NULL",
    "evening_uid": "TEXT",
    "kind": "TEXT NOT NULL",
    "person": "TEXT NOT NULL",
    "name": "TEXT NOT NULL",
    "amount": "INTEGER NOT NULL",
    "note": "TEXT NOT NULL",
    "date": "TEXT NOT NULL",
    "made": "INTEGER NOT NULL",
    "deleted": "INTEGER NOT NULL",
    "stamp": "INTEGER NOT NULL",
}

TOURNAMENT_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    "game": "TEXT NOT NULL",
    "options": "TEXT NOT NULL",
    "terms": "TEXT NOT NULL",
    "seats": "TEXT NOT NULL",
    "persons": "TEXT NOT NULL",
    "cycles": "INTEGER NOT NULL",
    "made": "INTEGER NOT NULL",
    "begun": "INTEGER NOT NULL",
    "ended": "INTEGER NOT NULL",
    "deleted": "INTEGER NOT NULL",
    "stamp": "INTEGER NOT NULL",
}

RULING_COLUMNS = {
    "uid": "TEXT NOT NULL UNIQUE",
    "tournament_uid": "TEXT NOT NULL",
    "number": "INTEGER NOT NULL",  # of a pairing, or for a withdrawal of a player
    "verdict": "TEXT NOT NULL",  # empty once it is taken back
    "stamp": "INTEGER NOT NULL",
}

DELETION_COLUMNS = {"uid": "TEXT NOT NULL UNIQUE", "version": "TEXT NOT NULL", "stamp": "INTEGER NOT NULL"}

# Each row of these tables has an `id` before its columns, and a `checksum` of them at its end.
CHECKED_TABLES = {
    "games": GAME_COLUMNS,
    "evenings": EVENING_COLUMNS,
    "people": PERSON_COLUMNS,
    "kitty": KITTY_COLUMNS,
    "tournaments": TOURNAMENT_COLUMNS,
    "rulings": RULING_COLUMNS,
    "deletions": DELETION_COLUMNS,
}


def _create(table: str) -> str:
    columns = ", ".join(f'"{name}" {kind}' for name, kind in CHECKED_TABLES[table].items())
    return (
        f"CREATE TABLE {table} (id INTEGER PRIMARY KEY AUTOINCREMENT, {columns}, checksum INTEGER NOT NULL)"
    )


MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            seats TEXT NOT NULL,
            options TEXT NOT NULL,
            seed TEXT,
            position TEXT,
            terms TEXT NOT NULL,
            moves INTEGER NOT NULL,
            over INTEGER NOT NULL,
            winners TEXT NOT NULL,
            losers TEXT NOT NULL,
            scores TEXT NOT NULL,
            revision INTEGER NOT NULL,
            started REAL NOT NULL,
            changed REAL NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (changed)",
        "CREATE INDEX games_by_state ON games (over, changed)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE owners (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            owner TEXT NOT NULL,
            PRIMARY KEY (game, owner)
        ) WITHOUT ROWID""",
        """CREATE TABLE settings (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID""",
    ),
    (
        """CREATE TABLE evenings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner TEXT NOT NULL,
            date TEXT NOT NULL,
            "group" TEXT NOT NULL,
            counting TEXT NOT NULL,
            stake INTEGER NOT NULL,
            people TEXT NOT NULL,
            closed INTEGER NOT NULL,
            by_hand INTEGER NOT NULL,
            started REAL NOT NULL,
            active REAL NOT NULL
        )""",
        "CREATE INDEX evenings_by_date ON evenings (date)",
        "CREATE INDEX evenings_by_owner ON evenings (owner, by_hand, active)",
        "ALTER TABLE games ADD COLUMN evening INTEGER",
        "ALTER TABLE games ADD COLUMN places TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN joined INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE games ADD COLUMN settles INTEGER",
        "ALTER TABLE games ADD COLUMN tied TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN turn INTEGER",
        "ALTER TABLE games ADD COLUMN trail TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN wins_before TEXT NOT NULL DEFAULT '[]'",
        "CREATE INDEX games_by_evening ON games (evening)",
        """CREATE INDEX games_with_free_seat ON games (changed)
            WHERE over = 0 AND instr(seats, '{"name": "?", "level": null, "user": null')""",
        """CREATE INDEX games_against_even ON games (game, changed)
            WHERE over AND instr(seats, '"level": "even"')""",
        "CREATE INDEX owners_by_owner ON owners (owner)",
        """CREATE TABLE invitations (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID""",
        "CREATE INDEX invitations_by_guest ON invitations (guest)",
        """CREATE TABLE visits (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            moves INTEGER NOT NULL,
            time REAL NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID""",
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY,
            game INTEGER REFERENCES games ON DELETE CASCADE,
            pair TEXT NOT NULL,
            sender TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            note TEXT NOT NULL,
            said REAL NOT NULL
        )""",
        "CREATE INDEX messages_by_place ON messages (game, pair)",
        """CREATE TABLE unread (
            message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            guest TEXT NOT NULL,
            since REAL NOT NULL,
            PRIMARY KEY (message, guest)
        ) WITHOUT ROWID""",
        "CREATE INDEX unread_by_guest ON unread (guest)",
    ),
    (  # `upgrade.py` carries the rows of the dropped tables over
        "DROP TABLE games",
        "DROP TABLE moves",
        "DROP TABLE evenings",
        *map(_create, CHECKED_TABLES),
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            fingerprint INTEGER NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE questions (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            text TEXT NOT NULL
        )""",
        "CREATE TABLE home (uid TEXT NOT NULL)",
        "CREATE INDEX games_by_time ON games (changed)",
        "CREATE INDEX games_by_state ON games (over, changed)",
        "CREATE INDEX games_by_evening ON games (evening)",
        "CREATE INDEX games_by_kind ON games (game, title)",
        "CREATE INDEX games_by_tie ON games (settles) WHERE settles IS NOT NULL",
        "CREATE INDEX games_with_free_seat ON games (changed) WHERE free_seat",
        "CREATE INDEX games_against_even ON games (game, changed) WHERE against_even",
        "CREATE INDEX evenings_by_date ON evenings (date)",
        "CREATE INDEX evenings_by_owner ON evenings (owner, active)",
        "CREATE INDEX kitty_by_owner ON kitty (owner)",
        "CREATE INDEX kitty_by_evening ON kitty (evening_uid)",
        "CREATE INDEX rulings_by_tournament ON rulings (tournament_uid)",
    ),
)
