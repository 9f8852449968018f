"""One seat's moves as bare numbers, for the quick search. It serves the games whose men go as in Dame."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS, GRID, Engine
from rules.grid import Ways, opposite

Value = TypeVar("Value")
After = tuple[int, int, int]  # the mover's pieces, the rival's, and the kings
Jumps = dict[int, tuple[tuple[int, int], ...]]  # from a field's bit: the bits jumped over and landed on

_MOST_KEPT = 4_000


class Memo(dict[int, Value]):
    """Quicker to ask than a cached function."""

    def __init__(self, work_out: Callable[[int], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> Value:
        if len(self) > _MOST_KEPT:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class SeatMoves:
    """A step is the bits of its two fields."""

    def __init__(self, engine: Engine, seat: int) -> None:
        variant = engine.variant
        self._engine, self._seat, self._far_row = engine, seat, FAR_ROWS[seat]
        self._men_jumps = _jumps(opposite(variant.men_capture) if seat else variant.men_capture)
        self._king_jumps = _jumps(variant.kings_capture)
        self._flyers = GRID.everything if variant.kings_fly else 0
        self._spared = 0 if variant.men_capture_kings else GRID.everything
        self._reach = 7 if variant.kings_fly else 1
        self._most_pieces = variant.most_pieces
        # By the free fields that men reach along one diagonal, and along the other.
        self.steps_by_7, self.steps_by_9 = (self._men_steps(-by if seat else by) for by in (7, 9))
        self._sights = {1 << field: self._sight(field) for field in bits(engine.playing)}
        self._kings = Memo(lambda kings: [self._sights[1 << field] for field in bits(kings)])

    @staticmethod
    def _men_steps(by: int) -> Memo[list[int]]:
        return Memo(lambda targets: [1 << target | 1 << target - by for target in bits(targets)])

    def _sight(self, field: int) -> tuple[int, int, Memo[tuple[int, list[int]]]]:
        """A king's bit, the fields that it sees, and by the taken ones what it can jump and its steps."""
        variant, reach = self._engine.variant, self._reach
        slides = [list(GRID.ray(field, way))[:reach] for way in variant.kings_step]
        rays = [
            [on for on in GRID.ray(field, way) if self._engine.playing >> on & 1][: reach + 1]
            for way in variant.kings_capture
        ]

        def look(taken: int) -> tuple[int, list[int]]:
            exposed, steps = 0, []
            for ray in rays:
                met = next((at for at, on in enumerate(ray) if taken >> on & 1), len(ray))
                if met + 1 < len(ray) and not taken >> ray[met + 1] & 1:
                    exposed |= 1 << ray[met]
            for slide in slides:
                for on in slide:
                    if taken >> on & 1:
                        break
                    steps.append(1 << field | 1 << on)
            return exposed, steps

        return 1 << field, sum(1 << on for ray in rays for on in ray), Memo(look)

    def jumping_kings(self, kings: int, taken: int, other: int) -> int:
        found = 0
        for king, seen, sight in self._kings[kings]:
            if sight[taken & seen][0] & other:
                found |= king
        return found

    def king_steps(self, kings: int, taken: int) -> list[int]:
        steps = []
        for _, seen, sight in self._kings[kings]:
            steps += sight[taken & seen][1]
        return steps

    def captures(self, jumpers: int, own: int, other: int, kings: int) -> list[After]:
        """The position after each capture."""
        if self._most_pieces or jumpers & kings & self._flyers:
            return self._by_the_engine(own, other, kings)
        found = []
        while jumpers:
            piece = jumpers & -jumpers
            jumpers ^= piece
            is_king, stay = piece & kings, own ^ piece
            jumps, spared = (self._king_jumps, 0) if is_king else (self._men_jumps, kings & self._spared)
            taken, trails = stay | other, [(piece, other & ~spared)]
            for at, prey in trails:
                ended = True
                for over, onto in jumps[at]:
                    if over & prey and not onto & taken:
                        ended = False
                        trails.append((onto, prey ^ over))
                if ended:
                    left = prey | other & spared
                    crowned = at if is_king else at & self._far_row
                    found.append((stay | at, left, kings & (stay | left) | crowned))
        return found

    def _by_the_engine(self, own: int, other: int, kings: int) -> list[After]:
        found: dict[After, None] = {}  # many ways can lead to one position
        for path, captured in self._engine.captures(self._seat, own, other, kings):
            piece, at = 1 << path[0], 1 << path[-1]
            crowned = at if piece & kings else at & self._far_row
            found[own ^ piece | at, other ^ captured, kings & ~(piece | captured) | crowned] = None
        return list(found)


def _jumps(ways: Ways) -> Jumps:
    rays = ([list(GRID.ray(field, way)) for way in ways] for field in range(64))
    return {
        1 << field: tuple((1 << ray[0], 1 << ray[1]) for ray in each if len(ray) > 1)
        for field, each in enumerate(rays)
    }


@cache
def moves_for(engine: Engine, seat: int) -> SeatMoves:
    return SeatMoves(engine, seat)
