"""Games in a real file, and what can befall that file."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime

from tui.model.seats import LOCAL, Terms, read_seats
from tui.store.database import FILE_NAME
from tui.store.games import list_games
from tui.store.replay import load_match
from tui.store.rows import select_rows, update_checked


def start(host, *moves):
    return host.new_table("muehle", read_seats(["Anna", "Ben"]), Terms(), moves=moves)


def move(table, text):
    table.submit(LOCAL, table.match.turn, len(table.match.plies), text)


def chicago(host, **scores):
    """A game of one round, in which each of these players throws three dice once."""
    table = host.new_table("chicago", read_seats(scores), Terms("sheet"), {"target": 1, "finish_round": "on"})
    for faces in scores.values():
        move(table, f"result {' '.join(str(faces))}")
    return table


class Clock:
    """Stands in for `time.time`. It starts on Friday, 18 December 2026 at 19:00, and creeps on."""

    def __init__(self):
        self.now = datetime(2026, 12, 18, 19).timestamp()

    def __call__(self):
        self.now += 0.001
        return self.now

    def wait(self, hours):
        self.now += hours * 3600


def stored_moves(host):
    return {game.id: load_match(host.database, game).moves for game in list_games(host.database, LOCAL)}


@contextmanager
def full_disk(database):
    """The file gets no more pages than it has, so it takes only what fits into those."""
    database.rows("PRAGMA max_page_count = 1")
    yield
    database.rows("PRAGMA max_page_count = 1000000")


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def rewrite_game(database, id, **columns):
    """As if it had been stored like this."""
    assert database.write(
        lambda connection: update_checked(
            connection, "games", *select_rows(connection, "games", "id = ?", id), columns
        )
    )


def run_sql(folder, script):
    """As a host would with the `sqlite3` command."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)
