"""One turn of Kniffel, solved for whatever its last throw is worth."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from operator import itemgetter

from rules.chance import FACES, Faces
from rules.games.dice.kniffel import BONUS_FROM, DICE, HANDS, THROWS

# The table of averages has a value for each upper sum up to the bonus, in these parts of a point.
SUMS, PER_POINT = BONUS_FROM + 1, 200

# All that can lie aside, the longest first. It begins with the `HANDS`.
KEEPS = tuple(keep for size in range(DICE, -1, -1) for keep in combinations_with_replacement(FACES, size))

_NUMBER = {keep: at for at, keep in enumerate(KEEPS)}
_LONGER = [
    itemgetter(*(_NUMBER[tuple(sorted((*keep, face)))] for face in FACES)) for keep in KEEPS[len(HANDS) :]
]
_ITSELF_OR_SHORTER = [
    (
        _NUMBER[keep],
        itemgetter(*{_NUMBER[keep], *(_NUMBER[keep[:at] + keep[at + 1 :]] for at in range(len(keep)))}),
    )
    for keep in reversed(KEEPS[:-1])
]


class Turn:
    """`worth` has a value for each of the `HANDS`, were the turn to end with it."""

    def __init__(self, worth: Sequence[float]) -> None:
        self._by_throws_left = [list(worth)]
        for left in range(THROWS):
            values = self._best_keeps(self._by_throws_left[-1]) if left else list(worth)
            for longer in _LONGER:
                values.append(sum(longer(values)) / len(FACES))
            self._by_throws_left.append(values)

    @staticmethod
    def _best_keeps(averages: list[float]) -> list[float]:
        best = list(averages)
        for at, choices in _ITSELF_OR_SHORTER:
            best[at] = max(choices(best))
        return best[: len(HANDS)]

    def after_keeping(self, kept: Faces, throws_left: int) -> float:
        return self._by_throws_left[throws_left][_NUMBER[kept]]

    @property
    def at_start(self) -> float:
        return self.after_keeping((), THROWS)
