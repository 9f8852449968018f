"""The level `even`: a ladder of strengths, on which a player goes up with a win and down with a loss.

There are five ways to look at a position, from one's own move alone to as far as the time allows. A rung
lies between two of them, and takes one or the other for each move.
"""

from collections.abc import Collection, Sequence

from rules.computer.context import Attention, SearchContext

EVEN = "even"
_WAYS: tuple[tuple[str, Attention], ...] = (
    ("easy", "none"),
    ("easy", "usual"),
    ("easy", "full"),
    ("medium", "usual"),
    ("hard", "usual"),
)
_HEIGHTS = (0.2, 0.6, 1, 1.5, 2, 2.5, 3, 3.3, 3.55, 3.75, 3.9, 4)  # of the rungs, as places in `_WAYS`
RUNGS = len(_HEIGHTS)
FIRST_RUNG = 3  # they count from 1, and this one is `easy`


def on_rung(context: SearchContext) -> SearchContext:
    """How `even` looks at this move."""
    lower, share = divmod(_HEIGHTS[(context.rung or FIRST_RUNG) - 1], 1)
    level, attention = _WAYS[int(lower) + (context.rng.random() < share)]
    return context._replace(level=level, attention=attention)


def is_quick(rung: int) -> bool:
    """Whether it never thinks longer than `easy`."""
    return _HEIGHTS[rung - 1] <= 2


def climbed(
    rung: int, seat: int, evens: Sequence[int], winners: Collection[int], losers: Collection[int]
) -> int:
    """Up for doing better than the seats that `even` played, and down for doing worse."""
    own, *theirs = ((each in winners) - (each in losers) for each in (seat, *evens))
    step = any(own > other for other in theirs) - any(own < other for other in theirs)
    return min(RUNGS, max(1, rung + step))
