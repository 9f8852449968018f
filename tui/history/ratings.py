"""The ratings of the stored games. They are counted afresh, so that every correction follows through."""

from collections.abc import AsyncIterator, Iterable

from tui.model.game import StoredGame
from tui.model.seats import LOCAL
from tui.scoring.kinds import GameKind, kind_of
from tui.scoring.outcome import Outcome
from tui.scoring.ratings import HeadToHead, Rating, RatingCounter, head_to_head
from tui.store.database import Database
from tui.store.finished import finished_between, finished_games, finished_kinds
from tui.store.games import stechen_by_game
from tui.table.turns import Turns


async def _outcomes(database: Database, pages: Iterable[list[StoredGame]]) -> AsyncIterator[list[Outcome]]:
    """It takes turns, so that a long count holds nobody else up."""
    stechen, turns = stechen_by_game(database), Turns()
    for page in pages:
        yield [Outcome(game, stechen.get(game.id, ())) for game in page]
        await turns.give_way()


def kinds_to_rate(database: Database, user: str) -> list[GameKind]:
    return finished_kinds(database, only_shared=user != LOCAL)


async def ratings_of(database: Database, user: str, kind: GameKind) -> list[Rating]:
    """Every guest gets those of the room's games. The owner of the file gets those of all its games."""
    database.check()  # a damaged index would hide games without a word
    counter, key = RatingCounter(), kind.key
    async for outcomes in _outcomes(database, finished_games(database, kind.game, only_shared=user != LOCAL)):
        for outcome in outcomes:
            if kind_of(outcome.game).key == key:
                counter.add(outcome)
    return counter.ranked()


async def record_against(database: Database, user: str, other: str) -> HeadToHead:
    pages = _outcomes(database, finished_between(database, user, other))
    return head_to_head([outcome async for page in pages for outcome in page], user, other)
