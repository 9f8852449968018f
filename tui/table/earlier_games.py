"""A lone player's earlier games as plain data, from which a painter shows a personal best or the like."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tui.table.table import Table


class EarlierGame(NamedTuple):
    """`moves` is how many there were."""

    players: Sequence[str]
    options: Mapping[str, str]
    is_won: bool
    score: int | None
    moves: int


def earlier_games(table: Table, user: str) -> list[EarlierGame]:
    """The user's other finished games for one of this kind; none at a table for several."""
    if len(table.seats) > 1:
        return []
    return [
        EarlierGame(game.players, game.options, bool(game.winners), next(iter(game.scores), None), game.moves)
        for game in table.storage.games_like_it(user)
        if game.over and len(game.players) == 1 and game.id != table.id
    ]
