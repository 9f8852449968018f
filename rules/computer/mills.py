"""The computer at the mills: stones count most, then open pairs and room to move."""

from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.fields import bits
from rules.games.mills.engine import Mills, Stones
from rules.notes import Note

_STONE, _OPEN_PAIR, _FREE_WAY = 100, 8, 4


def advise(game: Mills, state: Stones, thought: Thought) -> Advice:
    def evaluate(stones: Stones) -> int:
        return _strength(game, stones, stones.seat) - _strength(game, stones, 1 - stones.seat)

    move = Search(game, thought, evaluate).best_move(state)
    if game.plan.closes_row(game.apply(state, move).boards[state.seat], move.target):
        return Advice(move, Note("closes-mill"))
    if game.plan.closes_row(state.boards[1 - state.seat] | 1 << move.target, move.target):
        return Advice(move, Note("blocks-mill"))
    return Advice(move)


def _strength(game: Mills, state: Stones, seat: int) -> int:
    own, free = state.boards[seat], game.free(state)
    pairs = sum(1 for row in game.plan.rows if row & free and (row & own).bit_count() == 2)
    ways = sum((game.plan.neighbours[point] & free).bit_count() for point in bits(own))
    return _STONE * state.left(seat) + _OPEN_PAIR * pairs + _FREE_WAY * ways
