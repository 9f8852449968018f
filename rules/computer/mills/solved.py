"""Kleine Mühle, solved backwards from its ends. It has a few thousand positions."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from random import Random

from rules.computer.search import WIN, foreseen
from rules.games.mills.engine import Mills, Move, Stones
from rules.games.mills.kleine_muehle import KleineMuehle
from rules.notes import Note


def solve(game: Mills, start: Stones) -> dict[Stones, int]:
    """For the seat to move in each position that can follow: WIN less the moves to the end, negative for a
    loss, and 0 for a draw."""
    values, unsettled, parents = {start: 0}, {}, defaultdict[Stones, list[Stones]](list)
    positions, decided = [start], []
    for state in positions:
        if result := game.result(state):
            values[state] = WIN if state.seat in result.winners else -WIN
            decided.append(state)
            continue
        moves = game.legal(state)
        unsettled[state] = len(moves)
        for move in moves:
            after = _bare(game.apply(state, move))
            parents[after].append(state)
            if after not in values:
                values[after] = 0
                positions.append(after)
    for state in decided:  # nearest to the end first, so a win is the shortest and a loss the longest
        for parent in parents[state]:
            unsettled[parent] -= 1
            if not values[parent] and (values[state] < 0 or not unsettled[parent]):
                values[parent] = _one_move_earlier(values[state])
                decided.append(parent)
    return values


@cache
def _from_the_start(*options: tuple[str, str]) -> Mapping[Stones, int]:
    game = KleineMuehle(2, dict(options))
    return solve(game, game.start())


def _values_from(game: Mills, state: Stones) -> Mapping[Stones, int]:
    values = _from_the_start(*game.options.items())
    return values if _bare(state) in values else solve(game, _bare(state))


def value_of(game: Mills, state: Stones) -> int:
    return _values_from(game, state)[_bare(state)]


def best_move(game: Mills, state: Stones, rng: Random) -> tuple[Move, Note | None]:
    """With the reason, unless it is a draw. Of equal moves, the one after which most replies lose."""
    values = _values_from(game, state)

    def value(now: Stones, move: Move) -> int:
        after = game.apply(now, move)
        result = game.result(after)
        return 0 if result and not result.winners else _one_move_earlier(values[_bare(after)])

    def rank(move: Move) -> tuple[int, float, float]:
        after = game.apply(state, move)
        replies = () if game.result(after) else game.legal(after)
        traps = sum(value(after, reply) < 0 for reply in replies) / max(len(replies), 1)
        return value(state, move), traps, rng.random()

    move = max(game.legal(state), key=rank)
    worth = value(state, move)
    return move, foreseen(WIN - abs(worth), won=worth > 0) if worth else None


def _bare(state: Stones) -> Stones:
    return Stones(*state[:3]) if state.seen else state


def _one_move_earlier(value: int) -> int:
    return value and (1 - value if value > 0 else -1 - value)
