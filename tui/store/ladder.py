"""Where each player stands on the ladder of `cpu:even`. It follows from their last game against it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from rules.computer.ladder import EVEN, FIRST_RUNG, climbed
from tui.store.database import Database
from tui.store.games import sound_games
from tui.store.schema import ENDED_AGAINST_EVEN
from tui.store.seats import Seat
from tui.store.series import people_of
from tui.store.stored_game import StoredGame

_PAGE = 20


def even_seats(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.level == EVEN]


def rung_after(game: StoredGame, seat: int) -> int:
    """0 where the game did not count for that seat."""
    rung = game.terms.rung_of(seat) if game.over and game.position is None else 0
    return rung and climbed(rung, seat, even_seats(game.seats), game.winners, game.losers)


def current_rung(database: Database, game: str, seat: Seat, unsaved: Iterable[StoredGame] = ()) -> int:
    """Of the person in this seat."""
    (person,) = people_of([seat])
    for played in chain(unsaved, _latest(database, game, seat.guest or "")):
        for number, each in enumerate(people_of(played.seats) if played.game == game else ()):
            if each == person and (rung := rung_after(played, number)):
                return rung
    return FIRST_RUNG


def _latest(database: Database, game: str, owner: str) -> Iterator[StoredGame]:
    query = f"""SELECT * FROM games WHERE game = ? AND {ENDED_AGAINST_EVEN}
        AND EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)
        ORDER BY changed DESC LIMIT ? OFFSET ?"""
    for skip in count(0, _PAGE):
        if not (rows := database.rows(query, game, owner, _PAGE, skip)):
            return
        yield from sound_games(database, rows)
