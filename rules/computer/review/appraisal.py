"""What every appraiser answers, and the arithmetic of chances that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import exp
from typing import Any, Generic, NamedTuple

from rules.computer.context import SearchContext
from rules.game import AnyGame, Game, Move, Result, State
from rules.notes import Note

Chances = Sequence[float]  # of winning, by seat; a draw counts half

_AS_NORMAL = 1.7  # makes the logistic curve follow the normal one


class Appraisal(NamedTuple):
    """`before` is the mover's chance with the best move, or on average over all throws.

    `line` follows the played move with best play, and `harm` says where it leads. `least_cost` counts a move
    as worse than its chances say, as for a piece lost by a side that stays far ahead.
    """

    before: float
    chances: Chances
    best: Any = None
    reason: Note | None = None
    exact: bool = False
    line: Sequence[Any] = ()
    harm: Note | None = None
    least_cost: float = 0.0

    def cost(self, seat: int) -> float:
        """Of a decision by this seat, as its verdict counts it."""
        return max(self.before - self.chances[seat], self.least_cost)


class Appraiser(ABC, Generic[State, Move]):
    limits = (0.06, 0.12, 0.25)  # the least cost of an inaccuracy, a mistake and a blunder
    deepens = False  # more time makes it surer
    uses_hindsight = False  # two sides play without chance, so a move is worth what the next position is
    pace = 20_000  # the positions that it looks at in a second, on the machine of the benchmarks

    def __init__(self, game: Game[State, Move]) -> None:
        self.game = game

    @abstractmethod
    def appraise(self, state: State, move: Move, context: SearchContext) -> Appraisal:
        """A decision, or a throw."""


def logistic(value: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, value))))  # bounded, or `exp` would overflow


def shares(strengths: Sequence[float], spread: float) -> list[float]:
    """Turns strengths into chances of winning. `spread` is how much the gap between two may still change."""
    most = max(strengths)
    weights = [exp(_AS_NORMAL * (strength - most) / spread) for strength in strengths]
    return [weight / sum(weights) for weight in weights]


def by_seat(game: AnyGame, chances: Sequence[float]) -> list[float]:
    """From a chance for each side."""
    seats = {seat: chance for side, chance in zip(game.sides(), chances, strict=True) for seat in side}
    return [seats[seat] for seat in sorted(seats)]


def between_two(game: AnyGame, seat: int, chance: float) -> list[float]:
    """The chances of two sides, from that of one seat."""
    return by_seat(game, [chance if seat in side else 1 - chance for side in game.sides()])


def final_chances(result: Result, seats: int) -> list[float]:
    """By seat, in a game that is over."""
    if seats > 1 and not (result.winners or result.losers):
        return [0.5] * seats
    return [float(seat in result.winners) for seat in range(seats)]


def harm_of(game: Game[State, Move], state: State, moves: Sequence[Move]) -> Note | None:
    """What the first of these moves loses by the end of them: the game, or pieces."""
    own, lost = next(side for side in game.sides() if game.turn(state) in side), 0
    for move in moves:
        lost += len(game.taken(state, move)) * (-1 if game.turn(state) in own else 1)
        state = game.apply(state, move)
    if (result := game.result(state)) and own[0] not in result.winners:
        return Note("loses" if result.winners else "draws")
    return Note("loses-pieces", count=lost) if lost > 0 else None
