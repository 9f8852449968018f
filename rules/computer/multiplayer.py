"""Looking ahead where three or four play, each for themselves."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.computer.context import OutOfBudgetError, SearchContext
from rules.computer.search import WIN
from rules.game import Game, Move, State

_REPLIES = 3  # how many moves of each later turn are tried
_ROUNDS = {"medium": 1, "hard": 3}


def best_in_round(
    game: Game[State, Move],
    state: State,
    context: SearchContext,
    promising: Callable[[State], Sequence[Move]],
    worths: Callable[[State], Sequence[int]],
) -> Move:
    """Every seat takes the move that puts it farthest ahead of its best rival. `worths` go by seat."""

    def lead(values: Sequence[int], seat: int) -> int:
        rivals = [value for other, value in enumerate(values) if other != seat]
        return 2 * len(rivals) * values[seat] - len(rivals) * max(rivals) - sum(rivals)

    def outcome(now: State, depth: int) -> Sequence[int]:
        context.budget.spend()
        if result := game.result(now):
            return [WIN + depth if seat in result.winners else 0 for seat in range(game.seats)]
        if not depth:
            return worths(now)
        outcomes = (outcome(game.apply(now, move), depth - 1) for move in promising(now)[:_REPLIES])
        return max(outcomes, key=lambda values: lead(values, game.turn(now)))

    moves, seat = list(promising(state)), game.turn(state)
    if len(moves) == 1:
        return moves[0]
    with suppress(OutOfBudgetError):
        for depth in range(1, _ROUNDS[context.level] * game.seats):
            leads = {move: lead(outcome(game.apply(state, move), depth), seat) for move in moves}
            moves.sort(key=leads.__getitem__, reverse=True)
    return moves[0]
