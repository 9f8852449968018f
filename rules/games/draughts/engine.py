"""Steps and captures on the 8x8 board, for any variant. `a1` is bit 0 of a bitboard, and `h8` bit 63."""

from functools import cache, lru_cache

from rules.fields import bits
from rules.games.draughts.hunt import Hunt, Move, Path, Rays, new
from rules.games.draughts.variants import Variant
from rules.grid import Way, Ways, grid_of, opposite

GRID = grid_of(8)
NAMES = GRID.names
FAR_ROWS = (GRID.rows(8), GRID.rows(1))  # by seat

_LIFT = 18  # boards are shifted up by this first, so that every direction is a shift down


class Engine:
    """A variant's tables. Pieces that go one field are handled all at once, by shifting bitboards."""

    def __init__(self, variant: Variant, *, lands_anywhere: bool) -> None:
        self.variant = variant
        self.playing = GRID.dark if variant.dark_only else GRID.everything
        self._landings = 7 if lands_anywhere and variant.kings_fly else 1
        men_step = (variant.men_step, opposite(variant.men_step))
        men_capture = (variant.men_capture, opposite(variant.men_capture))
        stops = FAR_ROWS if variant.men_stop_on_far_row else (0, 0)
        self._men_rays = tuple(self._rays(men_capture[seat], 2, stops[seat]) for seat in (0, 1))
        self._king_rays = self._rays(variant.kings_capture, 7 if variant.kings_fly else 2)
        self._men_steps = tuple(_step_shifts(ways) for ways in men_step)
        self._men_jumps = tuple(_jump_shifts(ways) for ways in men_capture)
        self._king_steps = _step_shifts(variant.kings_step)
        self._king_jumps = _jump_shifts(variant.kings_capture)
        self._king_slides = _slides(self._rays(variant.kings_step, 7 if variant.kings_fly else 1))
        # By seat: a man's steps forward that do not crown it, each with its two fields.
        self.advances = tuple(
            {
                move: 1 << move.path[0] | 1 << move.path[1]
                for _, _, steps in self._men_steps[seat]
                for move in steps.values()
                if move.path[0] // 8 != move.path[1] // 8 and not FAR_ROWS[seat] >> move.path[1] & 1
            }
            for seat in (0, 1)
        )
        # Finding the most pieces can take a while, and a table asks again with every key.
        self.hunts = lru_cache(maxsize=2)(self._longest_hunts) if variant.most_pieces else self.any_hunts

    def _rays(self, ways: Ways, length: int, stops: int = 0) -> Rays:
        return _rays_on(self.playing, ways, length, stops)

    def can_step(self, seat: int, own: int, other: int, kings: int) -> bool:
        free = (GRID.everything ^ (own | other)) << _LIFT
        for shift, inside, _ in self._men_steps[seat]:
            if own & inside & free >> shift:  # a king goes wherever a man does
                return True
        return any(own & kings & inside & free >> shift for shift, inside, _ in self._king_steps)

    def quiet_moves(self, seat: int, own: int, other: int, kings: int) -> list[Move]:
        moves = []
        taken, men = own | other, own & ~kings
        free = (GRID.everything ^ taken) << _LIFT
        for shift, inside, steps in self._men_steps[seat]:
            movers = men & inside & free >> shift
            while movers:
                mover = movers & -movers
                moves.append(steps[mover])
                movers ^= mover
        if own & kings:
            for field in bits(own & kings):
                for slides in self._king_slides[field]:
                    for target, move in slides:
                        if taken & target:
                            break
                        moves.append(move)
        return moves

    def count_steps(self, seat: int, own: int, other: int, kings: int) -> int:
        """As many as `quiet_moves` lists."""
        if own & kings:
            return len(self.quiet_moves(seat, own, other, kings))
        count, free = 0, (GRID.everything ^ (own | other)) << _LIFT
        for shift, inside, _ in self._men_steps[seat]:
            count += (own & inside & free >> shift).bit_count()
        return count

    def jumpers(self, seat: int, own: int, other: int, kings: int) -> int:
        """The pieces that have something to jump over."""
        found = 0
        free = (GRID.everything ^ (own | other)) << _LIFT
        prey = (other if self.variant.men_capture_kings else other & ~kings) << _LIFT
        for over, onto, inside in self._men_jumps[seat]:
            found |= inside & prey >> over & free >> onto
        found &= own & ~kings
        if not own & kings:
            return found
        if not self.variant.kings_fly:
            for over, onto, inside in self._king_jumps:
                found |= own & kings & inside & other << _LIFT >> over & free >> onto
            return found
        for field in bits(own & kings):
            if _sees_prey(self._king_rays[field], own | other, other):
                found |= 1 << field
        return found

    def captures(self, seat: int, own: int, other: int, kings: int) -> list[Move]:
        """Pieces that jump one field have few captures, and a quicker way to find them than a hunt."""
        jumpers, variant = self.jumpers(seat, own, other, kings), self.variant
        if jumpers and (variant.most_pieces or (jumpers & kings and variant.kings_fly)):
            return [move for hunt in self.hunts(seat, own, other, kings) for move in hunt.all_moves()]
        moves: list[Move] = []
        while jumpers:
            piece = jumpers & -jumpers
            jumpers ^= piece
            rays = self._king_rays if piece & kings else self._men_rays[seat]
            prey = other if piece & kings or variant.men_capture_kings else other & ~kings
            _jump_on(moves, (piece.bit_length() - 1,), 0, rays, (own | other) ^ piece, prey)
        return moves

    def any_hunts(self, seat: int, own: int, other: int, kings: int) -> list[Hunt]:
        """One for each piece that can capture, whether or not another can take more."""
        hunts = []
        for field in bits(self.jumpers(seat, own, other, kings)):
            king = kings >> field & 1
            rays = self._king_rays if king else self._men_rays[seat]
            prey = other if king or self.variant.men_capture_kings else other & ~kings
            taken = (own | other) ^ 1 << field
            hunts.append(Hunt(field, rays, taken, prey, self._landings, self.variant.captured_leave_at_once))
        return hunts

    def _longest_hunts(self, seat: int, own: int, other: int, kings: int) -> list[Hunt]:
        hunts = self.any_hunts(seat, own, other, kings)
        most = max((hunt.insist_on_most() for hunt in hunts), default=0)
        return [hunt for hunt in hunts if hunt.due == most]


@cache
def engine_for(variant: Variant, *, lands_anywhere: bool) -> Engine:
    return Engine(variant, lands_anywhere=lands_anywhere)


# The variants share most of these tables.


@cache
def _rays_on(playing: int, ways: Ways, length: int, stops: int) -> Rays:
    def ray(field: int, way: Way) -> Path:
        return tuple(on for on in GRID.ray(field, way) if playing >> on & 1)[:length]

    return tuple(
        tuple((way[1] * 8 + way[0], ray(field, way)) for way in ways if not stops >> field & 1)
        for field in range(64)
    )


@cache
def _slides(rays: Rays) -> tuple[tuple[tuple[tuple[int, Move], ...], ...], ...]:
    return tuple(
        tuple(tuple((1 << target, Move((field, target))) for target in ray) for _, ray in from_field)
        for field, from_field in enumerate(rays)
    )


@cache
def _step_shifts(ways: Ways) -> tuple[tuple[int, int, dict[int, Move]], ...]:
    """For each direction: its shift, the fields that it can be taken from, and the step from each."""
    shifts = []
    for right, up in ways:
        inside = GRID.shifted(GRID.everything, (-right, -up))
        steps = {1 << field: Move((field, field + up * 8 + right)) for field in bits(inside)}
        shifts.append((_LIFT + up * 8 + right, inside, steps))
    return tuple(shifts)


def _jump_shifts(ways: Ways) -> tuple[tuple[int, int, int], ...]:
    """For each direction: the shifts by one field and by two, and the fields that have room for both."""
    shifts = []
    for (right, up), back in zip(ways, opposite(ways), strict=True):
        inside = GRID.shifted(GRID.shifted(GRID.everything, back), back)
        shifts.append((_LIFT + up * 8 + right, _LIFT + 2 * (up * 8 + right), inside))
    return tuple(shifts)


def _jump_on(moves: list[Move], path: Path, captured: int, rays: Rays, taken: int, prey: int) -> None:
    ended = True
    for _, ray in rays[path[-1]]:
        if len(ray) == 2 and prey & (victim := 1 << ray[0]) and not taken >> ray[1] & 1:
            ended = False
            _jump_on(moves, (*path, ray[1]), captured | victim, rays, taken, prey ^ victim)
    if ended:
        moves.append(new(Move, (path, captured)))


def _sees_prey(rays: tuple[tuple[int, Path], ...], taken: int, prey: int) -> bool:
    for _, ray in rays:
        for at, field in enumerate(ray, 1):
            if taken >> field & 1:
                if prey >> field & 1 and at < len(ray) and not taken >> ray[at] & 1:
                    return True
                break
    return False
