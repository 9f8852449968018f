"""One search for the games of two sides without chance: alpha-beta, deepened until the budget is spent."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic

from rules.computer.thought import OutOfBudgetError, Thought
from rules.game import Game, Move, State

WIN = 100_000
DEPTHS = {"easy": 2, "medium": 4, "hard": 40}
_CARELESS = 0.3  # how often `easy` looks only at its own move, and misses the reply
_ENDLESS = 2 * WIN


class Search(Generic[State, Move]):
    """`evaluate` scores a state for the seat to move. While a capture is `pending` it is not asked.

    `promising` gives the moves worth trying, best first; without it every move is tried. States with the
    same `key` count as one position, however they came about.
    """

    def __init__(
        self,
        game: Game[State, Move],
        thought: Thought,
        evaluate: Callable[[State], int],
        pending: Callable[[State], bool] = lambda state: False,
        *,
        promising: Callable[[State], Sequence[Move]] | None = None,
        key: Callable[[State], Hashable] = lambda state: state,
        depths: Mapping[str, int] = DEPTHS,
    ) -> None:
        self._game = game
        self._thought = thought
        self._evaluate = evaluate
        self._pending = pending if thought.level != "easy" else lambda state: False
        self._promising = promising
        self._key = key
        self._depths = depths
        # For each position: the depth searched, the least and the most that it is worth, and the best move.
        self._known: dict[Hashable, tuple[int, int, int, Move]] = {}
        self._refutations = Counter[Move]()

    def best_move(self, state: State, among: Sequence[Move] = ()) -> Move:
        level, _, whim = self._thought
        moves = list(among or (self._promising or self._game.choices)(state))
        if self._promising is None:
            whim.shuffle(moves)
        deepest = 1 if level == "easy" and whim.random() < _CARELESS else self._depths[level]
        try:
            for depth in range(1, deepest + 1 if len(moves) > 1 else 0):
                best = -_ENDLESS
                for move in list(moves):
                    value = self._after(state, move, depth, best, _ENDLESS, 0)
                    if value > best:
                        best = value
                        moves.remove(move)
                        moves.insert(0, move)
                if abs(best) > WIN // 2:
                    break
        except OutOfBudgetError:
            pass  # the best of the last depth was searched first, so the first move is still the best known
        return moves[0]

    def _after(self, state: State, move: Move, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The value of a move for whoever makes it. After a huff the same seat moves again."""
        following = self._game.apply(state, move)
        if self._game.turn(following) == self._game.turn(state):
            return self._value(following, depth, alpha, beta, ply + 1)
        return -self._value(following, depth - 1, -beta, -alpha, ply + 1)

    def _value(self, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
        self._thought.budget.spend()
        game = self._game
        if result := game.result(state):
            if not result.winners:
                return 0
            return WIN - ply if game.turn(state) in result.winners else ply - WIN
        if depth <= 0 and not self._pending(state):
            return self._evaluate(state)
        key = self._key(state)
        known = self._known.get(key)
        if known and known[0] >= depth:
            least, most = _from_ply(known[1], ply), _from_ply(known[2], ply)
            if least >= beta or least == most:
                return least
            if most <= alpha:
                return most
        moves = self._ordered(state, known[3] if known else None)
        best, chosen = -_ENDLESS, moves[0]
        for move in moves:
            value = self._after(state, move, depth, max(alpha, best), beta, ply)
            if value > best:
                best, chosen = value, move
                if best >= beta:
                    self._refutations[move] += depth * depth
                    break
        kept = _from_ply(best, -ply)
        self._known[key] = (
            depth,
            kept if best > alpha else -_ENDLESS,
            kept if best < beta else _ENDLESS,
            chosen,
        )
        return best

    def _ordered(self, state: State, first: Move | None) -> list[Move]:
        if self._promising:
            moves = list(self._promising(state))
        else:
            moves = sorted(self._game.choices(state), key=self._refutations.__getitem__, reverse=True)
        if first is not None and first in moves:
            moves.remove(first)
            moves.insert(0, first)
        return moves


def _from_ply(value: int, ply: int) -> int:
    """A win is worth less the later it comes, so it is kept as seen from its own position."""
    if not WIN // 2 < abs(value) < _ENDLESS:
        return value
    return value - ply if value > 0 else value + ply
