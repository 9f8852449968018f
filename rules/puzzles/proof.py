"""The exhaustive search that proves a puzzle, judges the solver's moves and finds the defence.

It knows the rules and the goal, and has no opinion of a position.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from rules.computer.context import OutOfBudgetError
from rules.game import AnyGame

_MOST_SLOWER = 4  # moves


class Proof:
    """Whether the side that moves in `start` can force a win. Moves are counted for that side alone."""

    def __init__(self, game: AnyGame, start: Any) -> None:
        self.game = game
        self.solver = game.turn(start)
        self.nodes = 0
        self._most_nodes = inf
        self._known: dict[tuple[Any, int], bool] = {}
        self._last_good: dict[tuple[bool, int], Any] = {}  # what worked in one line often works in the next

    def is_reached(self, state: Any) -> bool:
        """Whether the solver's last move has reached the goal."""
        result = self.game.result(state)
        return result is not None and self.solver in result.winners

    def tries(self, state: Any, moves: int) -> Sequence[Any]:
        """The moves to search, for either side, while the solver has so many `moves` left."""
        return self.game.legal(state)

    def likely(self, state: Any, moves: Sequence[Any]) -> Sequence[Any]:
        """These moves, those first that a person would look at. The order proves nothing."""
        return sorted(moves, key=lambda move: -len(self.game.taken(state, move)))

    def reach(self, state: Any, moves: int) -> int:
        """How many of these `moves` can be looked ahead from here."""
        return moves

    def after(self, state: Any, move: Any) -> Any:
        self.nodes += 1
        if self.nodes > self._most_nodes:
            raise OutOfBudgetError
        return self.game.apply(state, move)

    def can_force(self, state: Any, moves: int) -> bool:
        """Whether the solver, who is to move, reaches the goal within so many moves against every defence."""
        if (result := self.game.result(state)) is not None:
            return self.solver in result.winners
        if (state, moves) not in self._known:
            self._known[state, moves] = moves > 0 and self._finds(state, moves, attacking=True)
        return self._known[state, moves]

    def forces(self, state: Any, move: Any, moves: int) -> bool:
        """Whether this move of the solver's is the first of at most so many that reach the goal."""
        state = self.after(state, move)
        if self.is_reached(state):
            return True
        if moves == 1 or self.game.result(state) is not None:
            return False
        return not self._finds(state, moves - 1, attacking=False)

    def _finds(self, state: Any, moves: int, *, attacking: bool) -> bool:
        """Whether the side to move has a move that gets its way."""
        tries, first = self.tries(state, moves), self._last_good.get((attacking, moves))
        if first in tries:
            tries = [first, *(move for move in tries if move != first)]
        for move in tries:
            if attacking:
                good = self.forces(state, move, moves)
            else:
                good = not self.can_force(self.after(state, move), moves)
            if good:
                self._last_good[attacking, moves] = move
                return True
        return False

    def distance(self, state: Any, most: int) -> int | None:
        """The fewest moves that the solver, who is to move, needs; None if it is more than `most`."""
        return next((moves for moves in range(most + 1) if self.can_force(state, moves)), None)

    def slower_way(self, state: Any, tried: int, nodes: int) -> int | None:
        """The moves that the solver needs where the rival is to move, and `tried` many are too few.

        None if so many `nodes` do not prove a way.
        """
        self._most_nodes = self.nodes + nodes
        try:
            longer = range(tried + 1, self.reach(state, tried + _MOST_SLOWER) + 1)
            return next((moves for moves in longer if not self._finds(state, moves, attacking=False)), None)
        except OutOfBudgetError:
            return None
        finally:
            self._most_nodes = inf

    def solutions(self, state: Any, moves: int) -> Iterator[Any]:
        return (move for move in self.tries(state, moves) if self.forces(state, move, moves))

    def defences(self, state: Any, most: int, first: Any = None) -> Iterator[tuple[Any, int | None]]:
        """Each defence, with the `distance` after it. Any move can be given to come `first`."""
        others = (move for move in self.likely(state, self.tries(state, most)) if move != first)
        for move in [first, *others] if first else others:
            yield move, self.distance(self.after(state, move), most)


class GainProof(Proof):
    """The goal is to be a piece better off than at the start, and to stay so when all captures are over."""

    def __init__(self, game: AnyGame, start: Any) -> None:
        super().__init__(game, start)
        self._lead_at_start = self.lead(start)

    def lead(self, state: Any) -> int:
        lost = self.game.lost  # type: ignore[attr-defined]
        return int(lost(state, 1 - self.solver) - lost(state, self.solver))

    def is_reached(self, state: Any) -> bool:
        if self.lead(state) > self._lead_at_start:
            return self._keeps_gain(state)
        return super().is_reached(state)

    def _keeps_gain(self, state: Any) -> bool:
        game = self.game
        if (result := game.result(state)) is not None:
            return self.solver in result.winners
        moves = game.legal(state)
        captures = [move for move in moves if game.taken(state, move)]
        mine = game.turn(state) == self.solver
        if len(captures) < len(moves) and (self.lead(state) > self._lead_at_start) == mine:
            return mine  # the side to move is content, and need not capture
        outcomes = (self._keeps_gain(self.after(state, move)) for move in captures)
        return any(outcomes) if mine else all(outcomes)
