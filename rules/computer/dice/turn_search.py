"""Looks ahead to the end of one turn of any dice game, one throw deeper at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from rules.chance import all_throws
from rules.computer.context import Budget, OutOfBudgetError
from rules.games.dice.engine import THROW, AnyDiceGame, Move, State

AnyState = State[Any]

MOST_THROWS = 6  # some turns can go on for ever


def throws_of(game: AnyDiceGame, state: AnyState) -> Sequence[tuple[Move, float]]:
    """The throws that are due, with their chances. Unless dice have colours, their order is ignored."""
    return _throws(game.dice_due(state), in_order=bool(game.groups))


@cache
def _throws(dice: int, *, in_order: bool) -> Sequence[tuple[Move, float]]:
    counts = Counter(faces if in_order else tuple(sorted(faces)) for faces in all_throws(dice))
    return [(Move(THROW, faces), count / counts.total()) for faces, count in counts.items()]


class TurnSearch:
    """`worth` values the state in which the turn of `state` has ended, for its player."""

    def __init__(self, game: AnyDiceGame, state: AnyState, worth: Callable[[AnyState], float]) -> None:
        self._game, self._state, self._worth = game, state, worth
        self._known: dict[tuple[AnyState, int], float | None] = {}
        self._budget = Budget()
        self._was_cut = False

    def values(
        self, moves: Sequence[Move], budget: Budget, least: int, most: int = MOST_THROWS
    ) -> dict[Move, float]:
        """What these decisions or throws are worth.

        It looks `least` throws ahead whatever that costs, and up to `most` while the budget lasts.
        """
        values = self._values_within(moves, least)
        self._budget = budget
        with suppress(OutOfBudgetError):
            for throws in range(least + 1, most + 1):
                if self._was_cut:
                    values = self._values_within(moves, throws)
        return values

    def _values_within(self, moves: Sequence[Move], throws: int) -> dict[Move, float]:
        self._known, self._was_cut = {}, False
        following = {move: self._game.apply(self._state, move) for move in moves}
        return {move: self._value_or_worth(state, throws) for move, state in following.items()}

    def _value_or_worth(self, state: AnyState, throws: int) -> float:
        value = self._value(state, throws)
        return self._worth(state) if value is None else value

    def _value(self, state: AnyState, throws: int) -> float | None:
        """None where the turn cannot end without a further throw."""
        if has_turn_ended(self._state, state):
            return self._worth(state)
        if not self._game.groups:
            state = state._replace(dice=tuple(sorted(state.dice)))
        if (state, throws) not in self._known:
            self._known[state, throws] = self._search(state, throws)
        return self._known[state, throws]

    def _search(self, state: AnyState, throws: int) -> float | None:
        game = self._game
        self._budget.spend()
        if not game.is_chance(state):
            values = (self._value(game.apply(state, move), throws) for move in game.legal(state))
            return max((value for value in values if value is not None), default=None)
        if not throws:
            self._was_cut = True
            return None
        return sum(
            chance * self._value_or_worth(game.apply(state, throw), throws - 1)
            for throw, chance in throws_of(game, state)
        )


def has_turn_ended(begun: AnyState, state: AnyState) -> bool:
    return state.over or (state.seat, state.round) != (begun.seat, begun.round)
