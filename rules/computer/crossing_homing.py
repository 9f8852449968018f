"""Bringing the last pieces in: each is given a target field of its own, and sent there."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from rules.fields import bits
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.grid import Grid, opposite

_OUT_OF_REACH = 10_000
_MARKED = 4


def can_still_fill(
    game: Crossing, state: Crowd, moves: Sequence[Move], *, may_wall_in: bool
) -> Sequence[Move]:
    """Where pieces cannot go back, a move can leave a field that none will reach, or wall a piece in.

    To wall in a rival's piece is the only answer to one that stays at home to keep the target blocked.
    """
    if game.course.home_blocks_nobody:
        return moves

    def hopeless(after: Crowd) -> int:
        own = after.boards[state.seat]
        walled_in = _walled_in(game, after) & (own if may_wall_in else after.taken)
        return stranded(game.lanes[state.seat], own) + walled_in.bit_count()

    counts = [hopeless(game.apply(state, move)) for move in moves]
    return [move for move, count in zip(moves, counts, strict=True) if count == min(counts)]


@lru_cache(maxsize=1 << 15)
def stranded(lane: Lane, pieces: int) -> int:
    """How many are left over when as many as possible have a target field of their own within reach."""
    holders: dict[int, int] = {}
    asked: set[int] = set()

    def settles(piece: int) -> bool:
        for spot in bits(_in_reach(lane, piece) & lane.target):
            if spot not in asked:
                asked.add(spot)
                if spot not in holders or settles(holders[spot]):
                    holders[spot] = piece
                    return True
        return False

    for piece in sorted(bits(pieces), key=lane.rank):
        asked.clear()
        settles(piece)
    return pieces.bit_count() - len(holders)


def _walled_in(game: Crossing, state: Crowd) -> int:
    """The pieces short of their target that stay when all that could ever move have gone."""
    short = sum(board & ~lane.target for lane, board in zip(game.lanes, state.boards, strict=True))
    staying, before, shifted = state.taken, 0, game.grid.shifted
    while staying != before and staying & short:
        before, free = staying, game.grid.everything ^ staying
        for lane, board in zip(game.lanes, state.boards, strict=True):
            for back in opposite(lane.ways):
                steppers = shifted(free, back)
                staying &= ~(board & (steppers | shifted(steppers & game.hurdles(board, before), back)))
    return staying & short


def homing_move(game: Crossing, state: Crowd, moves: Sequence[Move], whim: Random) -> Move:
    """The move that most lowers the sum of the squared distances, which makes pieces close ranks."""
    lane, own = game.lanes[state.seat], state.boards[state.seat]
    marked = 0 if (state.taken ^ own) >> lane.corner & 1 else own & state.marked
    pieces, spots = list(bits(own ^ marked)), _spots(lane, marked, own.bit_count())
    columns = assign([[_cost(lane, piece, spot) for spot in spots] for piece in pieces])
    aims = {piece: spots[column] for piece, column in zip(pieces, columns, strict=True)}

    def loss(move: Move) -> float:
        aim, weight = (lane.corner, _MARKED) if marked >> move.source & 1 else (aims[move.source], 1)
        return weight * (_cost(lane, move.target, aim) - _cost(lane, move.source, aim)) + whim.random() / 2

    best = min(moves, key=loss)
    if loss(best) < 0:
        return best
    # Rivals are in the way. A piece that has not arrived tries a way round them.
    return whim.choice([move for move in moves if aims.get(move.source) != move.source] or [best])


def _spots(lane: Lane, marked: int, count: int) -> list[int]:
    """The target fields. While the marked peg is on its way, the others wait beside its line."""
    if not marked:
        return list(bits(lane.target))
    grid = lane.grid
    line = _line(grid, marked.bit_length() - 1, lane.corner)
    beside = sorted(
        bits(grid.everything & ~line),
        key=lambda field: (lane.to_go[field], _squared(grid, field, lane.corner)),
    )
    return beside[: count - 1]


def _line(grid: Grid, field: int, corner: int) -> int:
    line = 1 << field
    while field != corner:
        (column, row), (to_column, to_row) = grid.places[field], grid.places[corner]
        field += (to_column > column) - (to_column < column) + grid.size * ((to_row > row) - (to_row < row))
        line |= 1 << field
    return line


def _squared(grid: Grid, one: int, other: int) -> int:
    (column, row), (to_column, to_row) = grid.places[one], grid.places[other]
    return (column - to_column) ** 2 + (row - to_row) ** 2


def _cost(lane: Lane, piece: int, spot: int) -> int:
    return _squared(lane.grid, piece, spot) if _in_reach(lane, piece) >> spot & 1 else _OUT_OF_REACH


@cache
def _in_reach(lane: Lane, field: int) -> int:
    """The fields that a piece could walk to on an empty board."""
    reached = front = 1 << field
    while front:
        front = lane.grid.around(front, lane.ways) & ~reached
        reached |= front
    return reached


def assign(costs: Sequence[Sequence[int]]) -> list[int]:
    """A column of its own for each row, at the least cost in all: the Hungarian method."""
    columns = range(len(costs[0]) if costs else 0)
    row_price, column_price = [0] * len(costs), [0] * len(columns)
    holder: dict[int, int] = {}
    for newcomer in range(len(costs)):
        slack = {column: (costs[newcomer][column] - column_price[column], -1) for column in columns}
        visited: dict[int, int] = {}  # each column, and the one from which it was reached
        while True:
            column = min(slack, key=slack.__getitem__)
            least, before = slack.pop(column)
            row_price[newcomer] += least
            for passed in visited:
                row_price[holder[passed]] += least
                column_price[passed] -= least
            visited[column] = before
            if column not in holder:
                break
            row = holder[column]
            for other, (cost, origin) in slack.items():
                through = costs[row][other] - row_price[row] - column_price[other]
                slack[other] = min((cost - least, origin), (through, column))
        while visited[column] >= 0:
            holder[column] = holder[visited[column]]
            column = visited[column]
        holder[column] = newcomer
    return sorted(holder, key=holder.__getitem__)
