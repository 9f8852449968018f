"""How often each has won one kind of game among the same people."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from tui.store.database import Database
from tui.store.seats import Seat, player_key
from tui.store.stored_game import StoredGame

Person = tuple[str | None, str]


def people_of(seats: Sequence[Seat]) -> list[Person]:
    """Oma at Anna's keyboard is not the guest Oma."""
    return [(seat.guest, player_key(seat.name)) for seat in seats]


def _title(options: Mapping[str, str]) -> str:
    return player_key(options.get("title", ""))


def wins_so_far(database: Database, user: str, last: StoredGame, seats: Sequence[Seat]) -> list[int]:
    """For each of these seats, with the game `last`, which may be unsaved. Empty without a contest."""
    people, wins = people_of(seats), Counter[Person]()
    if len(people) < 2 or len(set(people)) < len(people):
        return []
    query = """SELECT seats, options, winners, count(*) FROM owners JOIN games ON id = owners.game
        WHERE owner = ? AND games.game = ? AND id != ? AND over AND counts AND settles IS NULL
        GROUP BY 1, 2, 3"""
    results = [(last.seats, last.winners, 1)] if last.over and last.counts else []
    for stored, options, winners, count in database.rows(query, user, last.game, last.id):
        with suppress(ValueError, TypeError, AttributeError):  # the row is damaged
            if _title(json.loads(options)) == _title(last.options):
                results.append(
                    (tuple(Seat(**seat) for seat in json.loads(stored)), json.loads(winners), count)
                )
    for played, winners, count in results:
        with suppress(TypeError, IndexError):
            if set(there := people_of(played)) == set(people):
                wins.update({there[seat]: count for seat in winners})
    return [wins[person] for person in people]
