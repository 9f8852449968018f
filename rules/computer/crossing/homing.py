"""Bringing the last pieces in: each is given a target field of its own, and sent there."""

from collections.abc import Sequence
from random import Random

from rules.computer.crossing.filling import in_reach
from rules.fields import bits
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.grid import Grid

_OUT_OF_REACH = 10_000
_MARKED = 4


def giving_way(game: Crossing, state: Crowd, moves: Sequence[Move]) -> list[Move]:
    """Where two closed ranks face each other, the steps back of the foremost pieces that can open one."""
    ahead, own = game.lanes[state.seat].ahead, state.boards[state.seat]
    front = max(ahead[field] for field in bits(own))
    if any(ahead[field] <= front for field in bits(state.taken ^ own)):
        return []
    if any(ahead[move.target] > front for move in moves):
        return []
    back = [move for move in moves if ahead[move.target] < ahead[move.source]]
    foremost = max((ahead[move.source] for move in back), default=0)
    return [move for move in back if ahead[move.source] == foremost]


def homing_move(game: Crossing, state: Crowd, moves: Sequence[Move], rng: Random) -> Move:
    """The move that most lowers the sum of the squared distances, which makes pieces close ranks."""
    lane, own = game.lanes[state.seat], state.boards[state.seat]
    marked = 0 if (state.taken ^ own) >> lane.corner & 1 else own & state.marked
    pieces, spots = list(bits(own ^ marked)), _spots(lane, marked, own.bit_count())
    columns = assign([[_cost(lane, piece, spot) for spot in spots] for piece in pieces])
    aims = {piece: spots[column] for piece, column in zip(pieces, columns, strict=True)}

    def loss(move: Move) -> float:
        aim, weight = (lane.corner, _MARKED) if marked >> move.source & 1 else (aims[move.source], 1)
        return weight * (_cost(lane, move.target, aim) - _cost(lane, move.source, aim)) + rng.random() / 2

    best = min(moves, key=loss)
    if loss(best) < 0:
        return best
    # Rivals are in the way. A piece that has not arrived tries a way round them.
    return rng.choice([move for move in moves if aims.get(move.source) != move.source] or [best])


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
    return _squared(lane.grid, piece, spot) if in_reach(lane, piece) >> spot & 1 else _OUT_OF_REACH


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
