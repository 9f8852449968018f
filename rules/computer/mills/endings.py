"""Mühle's exact endings: three stones that fly, against three to six.

A table has a byte for each position: 0 for a draw, and else 1 more than the moves to the end. After an odd
number of moves the seat to move has won. Of the positions that mirror one another only one is stored: the
three stones are one of `triples`, and the rival's sets on the 21 other points are in the order of size.
The first half of a table has the rival to move, and the second the three.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from math import comb

from rules.computer import learned
from rules.computer.mills.symmetry import SYMMETRIES
from rules.computer.search import WIN
from rules.fields import bits
from rules.games.mills.engine import Mills, Move, Stones
from rules.games.mills.muehle import QUIET_ROUNDS, Muehle

MOST_STONES = 6
_NEAR = 5  # stones of the weaker side, from which on a search looks into the tables
_NEVER_ALL_IN_MILLS = 4  # up to so many stones, the option `all_in_mills` changes nothing


def mirrored(stones: int, way: int) -> int:
    return sum(1 << SYMMETRIES[way][point] for point in bits(stones))


@cache
def least_image(three: int) -> tuple[int, int]:
    """With the way that leads to it."""
    return min((mirrored(three, way), way) for way in range(len(SYMMETRIES)))


@cache
def triples() -> dict[int, int]:
    """Numbers the ways to set three stones that are their own least image."""
    found: set[int] = set()
    seen: set[int] = set()
    for points in combinations(range(24), 3):
        if (three := sum(1 << point for point in points)) not in seen:
            images = {mirrored(three, way) for way in range(len(SYMMETRIES))}
            found.add(min(images))
            seen |= images
    return {three: number for number, three in enumerate(sorted(found))}


@cache
def _places(three: int) -> tuple[int, tuple[int, ...]]:
    """The number of the triple, and where each point then lies among the 21."""
    image, way = least_image(three)
    return triples()[image], tuple(on - (image & (1 << on) - 1).bit_count() for on in SYMMETRIES[way])


@cache
def table(count: int) -> bytes:
    return learned.read(f"muehle-{count}-3")


def most_stones(game: Mills) -> int:
    """Against three, in the tables that hold for these options."""
    if not isinstance(game, Muehle) or game.options["flying"] != "on":
        return 0
    return MOST_STONES if game.options["all_in_mills"] == "nothing" else _NEVER_ALL_IN_MILLS


def exact_value(game: Mills, state: Stones) -> int | None:
    """For the seat to move: WIN less the moves to the end, negative for a loss, and 0 for a draw.

    None outside the tables, and where the game might be drawn for its length before that end.
    """
    seat, boards, hands, seen = state
    stones, three = boards[seat], boards[1 - seat]
    three_move = three.bit_count() != 3
    if three_move:
        stones, three = three, stones
    count = stones.bit_count()
    if three.bit_count() != 3 or hands[0] or hands[1] or not 3 <= count <= most_stones(game):
        return None
    number, places = _places(three)
    rank = sum(map(comb, sorted(map(places.__getitem__, bits(stones))), range(1, count + 1)))
    moves = table(count)[(number + three_move * len(triples())) * comb(21, count) + rank] - 1
    if moves < 0:
        return 0
    if len(seen) + moves > 2 * QUIET_ROUNDS:
        return None
    return WIN - moves if moves % 2 else moves - WIN


def best_moves(game: Mills, state: Stones) -> list[Move]:
    """Of a position in the tables: all that win soonest, or else draw, or else hold out longest."""

    def left_to_the_rival(move: Move) -> int:
        after = game.apply(state, move)
        if result := game.result(after):
            return -WIN if result.winners else 0
        return exact_value(game, after) or 0

    values = {move: left_to_the_rival(move) for move in game.legal(state)}
    least = min(values.values())
    return [move for move, value in values.items() if value == least]


def tables_near(game: Mills, state: Stones) -> Callable[[Stones], int | None] | None:
    """`exact_value` for a search from this position, if it can get that far. The tables are read now."""
    fewer, more = sorted(map(state.left, (0, 1)))
    if fewer > _NEAR or not most_stones(game):
        return None
    for count in range(3, min(more, most_stones(game)) + 1):
        table(count)
    return partial(exact_value, game)
