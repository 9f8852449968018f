"""Wolf und Schafe, solved. Sheep never go back, so no flock comes twice, and each is worked out for all
the wolf's fields at once. There are 35,960 flocks of four."""

from functools import cache

from rules.fields import bits
from rules.games.enclosing.blockade import beside
from rules.games.enclosing.wolf_und_schafe import WOLF, Pasture, WolfUndSchafe, rear_row
from rules.grid import FORWARD, neighbours

_FIELDS = WolfUndSchafe.playing
_STEPS = tuple(tuple(1 << target for target in bits(near)) for near in neighbours(8, FORWARD))


def wolf_wins(state: Pasture) -> bool:
    """With best play, once the wolf is placed."""
    moving, waiting = _winning_fields(state.sheep)
    return bool(state.wolf & (moving if state.seat == WOLF else waiting))


@cache
def _winning_fields(sheep: int) -> tuple[int, int]:
    """Where the wolf wins if it is to move, and where if the sheep are."""
    free = _FIELDS ^ sheep
    if not sheep:
        return free, free
    through, waiting = free & (1 << 8 * (rear_row(sheep) + 1)) - 1, free
    for source in bits(sheep):
        for target in _STEPS[source]:
            if target & free:  # a wolf on that field bars the step
                waiting &= target | _winning_fields(sheep ^ 1 << source ^ target)[0]
    waiting |= through
    return through | beside(waiting) & free, waiting
