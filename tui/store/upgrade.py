"""What an upgrade takes besides new tables: a copy of the old one, evenings, places and turns."""

import filecmp
import json
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rules import Match
from rules.game import Game
from rules.match import places_of
from rules.notes import RefusalError
from tui.store.evenings import LONGEST_BREAK, blank_evening, suit_counting
from tui.store.files import make_private
from tui.store.stored_game import StoredGame, insert_row, read_game


def keep_copy(path: Path, version: int) -> None:
    """Call it with the write lock held. The copy is whole or not there, and never replaces another."""
    draft = Path(f"{path}.format-{version}.new")
    try:
        draft.unlink(missing_ok=True)  # of a try that was killed
        make_private(draft)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        names = (Path(f"{path}.format-{version}" + (f"-{n}" if n > 1 else "")) for n in count(1))
        draft.replace(next(n for n in names if not n.exists() or filecmp.cmp(n, draft, shallow=False)))
    finally:
        draft.unlink(missing_ok=True)


def strays(connection: sqlite3.Connection) -> list[StoredGame]:
    """The games without an evening, oldest first: format 1 wrote them, or their evening was lost."""
    rows = connection.execute("SELECT * FROM games WHERE evening IS NULL ORDER BY started, id")
    return [game for row in rows if (game := read_game(dict(row)))]


def adopt_strays(connection: sqlite3.Connection) -> None:
    """Each user's are grouped by the breaks between their starts."""
    latest: dict[str, tuple[int, float]] = {}
    for game in strays(connection):
        owner = game.terms.owner
        id, before = latest.get(owner, (0, 0.0))
        if not id or game.started - before >= LONGEST_BREAK:
            id = insert_row(connection, "evenings", blank_evening(owner, game.started).row())
        latest[owner] = id, game.started
        active = game.changed if game.changed - game.started < LONGEST_BREAK else game.started
        connection.execute("UPDATE evenings SET active = max(active, ?) WHERE id = ?", (active, id))
        suit_counting(connection, id, game)
        places = json.dumps(game.places or _places(connection, game))
        connection.execute("UPDATE games SET evening = ?, places = ? WHERE id = ?", (id, places, game.id))
        if game.terms.shared and not game.over and game.turn is None:
            _note_turn(connection, game)


def _replayed(connection: sqlite3.Connection, game: StoredGame) -> Match:
    """Raises a refusal if it is damaged."""
    match = game.set_up()
    for (text,) in connection.execute("SELECT text FROM moves WHERE game = ? ORDER BY number", (game.id,)):
        match.play(str(text))
    return match


def _note_turn(connection: sqlite3.Connection, game: StoredGame) -> None:
    with suppress(RefusalError):
        turn = _replayed(connection, game).turn
        connection.execute("UPDATE games SET turn = ? WHERE id = ?", (turn, game.id))


def _places(connection: sqlite3.Connection, game: StoredGame) -> list[int | None]:
    """Replaying is slow, so it is done only where a game orders its players by more than their scores."""
    if not game.over:
        return []
    rules = game.rules()
    if len(game.seats) > 2 and type(rules).merits is not Game.merits:
        with suppress(RefusalError):
            match = _replayed(connection, game)
            if match.over and match.winners == game.winners:
                return list(match.places)
    scores = game.scores if len(game.scores) == len(game.seats) else [0] * len(game.seats)
    return places_of(game.winners, game.losers, [-score for score in scores] if rules.lowest_wins else scores)
