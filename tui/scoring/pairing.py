"""Who meets whom in which round, when everybody plays everybody."""

from functools import cache
from typing import NamedTuple


class Pairing(NamedTuple):
    """`first` begins the game. Pairings and players are numbered from 0, and rounds from 1."""

    number: int
    round: int
    first: int
    second: int

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second


@cache
def pairings(players: int, cycles: int) -> tuple[Pairing, ...]:
    """By the circle method. Stored games and verdicts go by these numbers, so the order is fixed for good.

    Everybody begins half of their games, give or take one. A second cycle has the sides changed.

    >>> [(each.round, each.first, each.second) for each in pairings(3, 1)]
    [(1, 0, 1), (2, 1, 2), (3, 2, 0)]
    """
    circle = players if players % 2 else players - 1  # of an even number, the last stands in the middle
    meetings = []
    for turn in range(circle):
        odd_one = (turn - 1) % circle
        for step in range(1, circle // 2 + 1):
            one, other = (odd_one + step) % circle, (odd_one - step) % circle
            meetings.append((turn + 1, one, other) if step % 2 else (turn + 1, other, one))
        if circle < players:
            meetings.append((turn + 1, circle, odd_one) if turn % 2 else (turn + 1, odd_one, circle))
    if cycles == 2:
        meetings += [(round + circle, second, first) for round, first, second in meetings]
    return tuple(Pairing(number, *meeting) for number, meeting in enumerate(meetings))


def bye_in(round: int, players: int, cycles: int) -> int | None:
    """Who sits this round out."""
    playing = {side for each in pairings(players, cycles) if each.round == round for side in each.sides}
    return next((player for player in range(players) if player not in playing), None)
