"""One search for the games of two players without chance: alpha-beta, deepened until the budget is spent."""

from collections.abc import Callable
from typing import Generic

from rules.computer.thought import OutOfBudgetError, Thought
from rules.game import Game, Move, State

WIN = 100_000
_DEPTHS = {"easy": 2, "medium": 4, "hard": 40}
_CARELESS = 0.3  # how often `easy` looks only at its own move, and misses the reply


class Search(Generic[State, Move]):
    """`evaluate` scores a state for the seat to move. While a capture is `pending` it is not asked."""

    def __init__(
        self,
        game: Game[State, Move],
        thought: Thought,
        evaluate: Callable[[State], int],
        pending: Callable[[State], bool] = lambda state: False,
    ) -> None:
        self._game = game
        self._thought = thought
        self._evaluate = evaluate
        self._pending = pending if thought.level != "easy" else lambda state: False
        self._best_so_far: dict[State, Move] = {}

    def best_move(self, state: State) -> Move:
        level, _, whim = self._thought
        moves = list(self._game.legal(state))
        whim.shuffle(moves)
        deepest = 1 if level == "easy" and whim.random() < _CARELESS else _DEPTHS[level]
        try:
            for depth in range(1, deepest + 1):
                best = -2 * WIN
                for move in list(moves):
                    value = self._after(state, move, depth, best, 2 * WIN, 0)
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
        moves = list(game.legal(state))
        if (known := self._best_so_far.get(state)) is not None:
            moves.remove(known)
            moves.insert(0, known)
        for move in moves:
            value = self._after(state, move, depth, alpha, beta, ply)
            if value > alpha:
                alpha = value
                self._best_so_far[state] = move
                if alpha >= beta:
                    break
        return alpha
