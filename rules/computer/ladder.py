"""The level `even`: a ladder of strengths, on which a player goes up with a win and down with a loss.

There are five strengths, from seeing only one's own move to searching as far as the time allows. A rung
lies between two of them, and picks one or the other at random for each move.
"""

from collections.abc import Collection, Sequence

from rules.computer.context import Attention, SearchContext

EVEN = "even"
_STRENGTHS: tuple[tuple[str, Attention], ...] = (
    ("easy", "none"),
    ("easy", "usual"),
    ("easy", "full"),
    ("medium", "usual"),
    ("hard", "usual"),
)
# By rung, an index into `_STRENGTHS`. 3.3 takes number 4 for 30% of the moves, and else number 3.
_RUNG_STRENGTHS = (0.2, 0.6, 1, 1.5, 2, 2.5, 3, 3.3, 3.55, 3.75, 3.9, 4)
RUNGS = len(_RUNG_STRENGTHS)
FIRST_RUNG = 3  # they count from 1, and this one is `easy`


def on_rung(context: SearchContext) -> SearchContext:
    """The level and the attention with which `even` makes this move."""
    lower, share = divmod(_RUNG_STRENGTHS[(context.rung or FIRST_RUNG) - 1], 1)
    level, attention = _STRENGTHS[int(lower) + 1 if context.rng.random() < share else int(lower)]
    return context._replace(level=level, attention=attention)


def is_quick(rung: int) -> bool:
    """Whether it never thinks longer than `easy`."""
    return _RUNG_STRENGTHS[rung - 1] <= 2


def climbed(
    rung: int, seat: int, evens: Sequence[int], winners: Collection[int], losers: Collection[int]
) -> int:
    """Up for doing better than the seats that `even` played, and down for doing worse."""

    def result(seat: int) -> int:
        return int(seat in winners) - int(seat in losers)  # at König Pasch one seat can be both

    if any(result(seat) > result(even) for even in evens):
        rung += 1
    if any(result(seat) < result(even) for even in evens):
        rung -= 1
    return min(RUNGS, max(1, rung))
