"""Where each player stands on the ladder of `cpu:even`. It follows from their last game against it."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

from rules.computer.ladder import FIRST_RUNG
from tui.model.game import StoredGame
from tui.model.seats import Seat
from tui.scoring.ladder import rung_after
from tui.scoring.series import rivals_of
from tui.store.database import Database
from tui.store.games import select_games

_PAGE = 20


def current_rung(database: Database, game: str, seat: Seat, unsaved: Iterable[StoredGame] = ()) -> int:
    """Of the person in this seat."""
    (person,) = rivals_of([seat])
    for played in chain(unsaved, _latest(database, game, seat.guest or "")):
        for number, each in enumerate(rivals_of(played.seats) if played.game == game else ()):
            if each == person and (rung := rung_after(played, number)):
                return rung
    return FIRST_RUNG


def _latest(database: Database, game: str, owner: str) -> Iterator[StoredGame]:
    query = """SELECT * FROM games WHERE game = ? AND against_even
        AND EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)
        ORDER BY changed DESC LIMIT ? OFFSET ?"""
    for skip in count(0, _PAGE):
        if not (games := select_games(database, query, game, owner, _PAGE, skip)):
            return
        yield from games
