"""One turn as a graph of throws and decisions, built from the rules themselves and solved exactly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from rules.games.dice.engine import AnyDiceGame, Move, State

Worth = Callable[[int], Any]  # of ending the turn with so many points: a float, or a Fraction to be exact


class _Node(NamedTuple):
    """`pick` takes the values of all that may follow out of a list; `weights` is empty for a decision."""

    pick: Callable[[list[Any]], Sequence[Any]]
    following: tuple[int, ...]
    weights: tuple[tuple[int, float], ...]


class TurnTree:
    """All that can happen in one turn of `solo`, a game for one that ends with that turn.

    `key` gives equal values for states that play alike. `choices` takes the place of the legal moves, to cut
    off a turn that could go on for ever.
    """

    def __init__(
        self,
        solo: AnyDiceGame,
        key: Callable[[State[Any]], Hashable],
        choices: Callable[[State[Any]], Sequence[Move]] | None = None,
    ) -> None:
        self._solo, self._key, self._choices = solo, key, choices or solo.legal
        self._numbers: dict[Hashable, int] = {}
        self._endings: dict[int, int] = {}  # points by node
        self._nodes: dict[int, _Node] = {}  # each after all that follow it
        self._first = self._number(solo.start())
        self.points = sorted(self._endings.values())

    def _number(self, state: State[Any]) -> int:
        key = state.scores[0] if state.over else (self._key(state),)
        if key in self._numbers:
            return self._numbers[key]
        number = self._numbers[key] = len(self._numbers)
        if state.over:
            self._endings[number] = state.scores[0]
            return number
        is_chance = self._solo.is_chance(state)
        moves = [throw for throw, _ in self._solo.outcomes(state)] if is_chance else self._choices(state)
        following = []
        for move in moves:
            following.append(self._number(self._solo.apply(state, move)))
        counts = Counter(following if is_chance else ())
        weights = tuple((node, count / len(following)) for node, count in counts.items())
        # `itemgetter` gives a tuple only for two or more.
        picked = following * 2 if len(following) == 1 else following
        self._nodes[number] = _Node(itemgetter(*picked), tuple(following), weights)
        return number

    def _values(self, worth: Worth) -> list[Any]:
        values: list[Any] = [0] * len(self._numbers)
        for number, points in self._endings.items():
            values[number] = worth(points)
        for number, (pick, following, weights) in self._nodes.items():
            values[number] = sum(pick(values)) / len(following) if weights else max(pick(values))
        return values

    def value(self, worth: Worth) -> Any:
        """What the turn is worth before its first throw, played as well as it can be."""
        return self._values(worth)[self._first]

    def moves(self, state: State[Any], worth: Worth) -> dict[Move, Any]:
        """What each move is worth in a state of the real game, whatever its players and scores."""
        values, alone = self._values(worth), State((0,), state.own, dice=state.dice)
        return {move: values[self._number(self._solo.apply(alone, move))] for move in self._choices(alone)}

    def outlook(self, state: State[Any], moves: Sequence[Move], worth: Worth) -> tuple[Any, dict[Move, Any]]:
        """What such a state is worth, and what these decisions or throws make of it."""
        alone = State((0,), state.own, dice=state.dice) if self._solo.in_turn(state) else self._solo.start()
        now, after = (
            self._number(alone),
            {move: self._number(self._solo.apply(alone, move)) for move in moves},
        )
        values = self._values(worth)
        return values[now], {move: values[number] for move, number in after.items()}

    def spread(self, worth: Worth) -> dict[int, float]:
        """The chance of each score, when the turn is played for `worth`."""
        values, reached = self._values(worth), defaultdict(float, {self._first: 1.0})
        for number in reversed(self._nodes):
            if number in reached:
                node, chance = self._nodes[number], reached.pop(number)
                for after, weight in node.weights or [(max(node.following, key=values.__getitem__), 1.0)]:
                    reached[after] += chance * weight
        return {self._endings[number]: chance for number, chance in reached.items()}
