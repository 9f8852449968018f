"""What a position of the capturing games is worth to the seat to move, for `easy` and `medium`.

Pieces count most, then men that advance behind a guarded home row, which keeps the rival from crowning.
The stronger side exchanges, and hunts with two pieces at a time. The weaker one keeps room for its kings.
"""

from functools import lru_cache

from rules.computer.draughts.weights import Weights, weights_for
from rules.fields import bits
from rules.games.draughts.engine import GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.play import Board
from rules.grid import DIAGONAL

_MAN = 100
_KING_CENTRED, _KING_ON_THE_RIM, _HIGHWAY = 11, -10, 25
_CLOSING_IN, _PAIRING, _REFUGE, _ESCAPE = 3, 4, 31, 5
_FREE_MOVE, _SAFE_STEP = 6, 6
_IN_RESERVE, _LOCKED_RUNAWAY, _LOCKED_CROWN = 20, 20, 180
_ENDING = 11  # pieces on the board
_FEW = 5  # pieces of one side, from which on they are hunted
_NEAR, _PAIR_NEAR = 4, 12  # steps that count as neither gain nor loss
_CENTRE = GRID.board("c4 d4 e4 f4 c5 d5 e5 f5")
_RIM = GRID.rim
_SIDES = _RIM & ~GRID.rows(1, 8)
_BRIDGES = (GRID.board("c1 g1"), GRID.board("b8 f8"))  # together they guard a whole home row
_GUARDS = (GRID.rows(1) ^ GRID.board("a1"), GRID.rows(8) ^ GRID.board("h8"))  # a corner guards little
_LEFT = sum(1 << field for field in range(64) if field % 8 < 4)
_DOUBLE_CORNERS = GRID.board("g1 h2 a7 b8")
_LONG_DIAGONAL = GRID.board("a1 b2 c3 d4 e5 f6 g7 h8")
_INNER = GRID.everything ^ _RIM
_NOT_A, _NOT_H = (GRID.shifted(GRID.everything, (right, 0)) for right in (1, -1))
_FAR_HALVES = (GRID.rows(5, 6, 7), GRID.rows(2, 3, 4))
_CONES = tuple(  # by seat and field: where a piece could still get in a man's way
    tuple(
        sum(1 << on for on, (x, y) in enumerate(GRID.places) if abs(x - column) <= (y - row) * up)
        for column, row in GRID.places
    )
    for up in (1, -1)
)
_APART = tuple(tuple(GRID.steps_between(one, other) for other in range(64)) for one in range(64))
_BY_THE_CROWN = tuple(  # by seat, aim and a man's field: the steps by way of the far row
    tuple(
        tuple(max(_APART[aim][field], abs(far - field // 8) + abs(far - aim // 8)) for field in range(64))
        for aim in range(64)
    )
    for far in (7, 0)
)


class DraughtsJudge:
    def __init__(self, game: Draughts, level: str) -> None:
        self._engine = game.engine
        locks = not set(game.variant.men_step) & set(game.variant.men_capture)
        self.evaluate = (
            self._losing if game.variant.losing_wins else self._locking if locks else self._winning
        )
        self._kings_fly = game.variant.kings_fly
        self._weights = weights_for(game.variant, level)
        self._diagonal = game.variant.dark_only
        self._highway = _LONG_DIAGONAL if self._kings_fly and self._diagonal else 0

    def _winning(self, state: Board) -> int:
        seat, (white, black), kings, huffable, _, reserves = state
        whites, blacks = white.bit_count() + reserves[0], black.bit_count() + reserves[1]
        lead, white_men, black_men = _MAN * (whites - blacks), white & ~kings, black & ~kings
        weights = self._weights
        value = lead + int(weights.exchanging * lead / (whites + blacks + 2))
        if whites + blacks > _ENDING:
            value += _posture(weights, white_men, 0) - _posture(weights, black_men, 1)
        else:
            value += _end_posture(weights, white_men, 0, not black_men)
            value -= _end_posture(weights, black_men, 1, not white_men)
        if self._diagonal:
            value += weights.runaway * _runaways(white, black, kings) + _SAFE_STEP * _safe_steps(white, black)
        if white & kings:
            value += self._kings(white & kings, white, black, lead)
        if black & kings:
            value -= self._kings(black & kings, black, white, -lead)
        if not self._kings_fly:
            if blacks < whites and blacks <= _FEW:
                value -= _PAIRING * _pairing(white_men, white & kings, 0, black)
            elif whites < blacks and whites <= _FEW:
                value += _PAIRING * _pairing(black_men, black & kings, 1, white)
        return (-value if seat else value) + (_MAN if huffable else 0)

    def _kings(self, kings: int, own: int, rivals: int, lead: int) -> int:
        value = self._weights.crown * kings.bit_count() + self._weights.first_crown
        if self._kings_fly:
            return value + (_HIGHWAY if kings & self._highway else 0)
        value += _KING_CENTRED * (kings & _CENTRE).bit_count()
        if lead >= 0:
            value += _KING_ON_THE_RIM * (kings & _RIM).bit_count()
            return value - _CLOSING_IN * _distance(kings, rivals)
        escapes = _beside(kings) & ~(own | rivals | _beside(rivals) & _INNER)
        return value + _ESCAPE * escapes.bit_count() + (_REFUGE if kings & _DOUBLE_CORNERS else 0)

    def _locking(self, state: Board) -> int:
        """Where men cannot capture forward they lock head to head, and the steps in reserve decide."""
        seat, (white, black), kings = state[:3]
        reserve = _reserve(white & ~kings, black, 0) - _reserve(black & ~kings, white, 1)
        lead = _MAN * (white.bit_count() - black.bit_count())
        lead += _LOCKED_CROWN * ((white & kings).bit_count() - (black & kings).bit_count())
        value = lead + _IN_RESERVE * reserve + _LOCKED_RUNAWAY * _runaways(white, black, kings)
        return -value if seat else value

    def _losing(self, state: Board) -> int:
        """Having a choice counts most: a player without one can be fed piece by piece."""
        seat, sides, kings = state[:3]
        own, other = sides[seat], sides[1 - seat]
        choice = len(self._engine.quiet_moves(seat, own, other, kings))
        choice -= len(self._engine.quiet_moves(1 - seat, other, own, kings))
        return _FREE_MOVE * choice + 2 * (other.bit_count() - own.bit_count())


@lru_cache(maxsize=1 << 14)
def _posture(weights: Weights, men: int, seat: int) -> int:
    value = _advance(men, seat, weights.rows) + _home_row(men, seat, weights.guard, weights.bridge)
    value += weights.centred * (men & _CENTRE).bit_count() + weights.at_the_side * (men & _SIDES).bit_count()
    value -= weights.lopsided * abs((men & _LEFT).bit_count() - (men & ~_LEFT).bit_count())
    inner = men & _INNER
    left, right = (men >> 7, men >> 9) if seat else (men << 7, men << 9)
    return value + weights.covered * ((inner & left).bit_count() + (inner & right).bit_count())


@lru_cache(maxsize=1 << 14)
def _end_posture(weights: Weights, men: int, seat: int, rival_is_crowned: bool) -> int:
    value = _advance(men, seat, weights.rows_in_ending)
    if rival_is_crowned:
        return value
    return value + _home_row(men, seat, weights.guard_in_ending, weights.bridge_in_ending)


def _advance(men: int, seat: int, rows: tuple[int, ...]) -> int:
    return sum(rows[7 - field // 8 if seat else field // 8] for field in bits(men))


def _home_row(men: int, seat: int, guard: int, bridge: int) -> int:
    value = guard * (men & _GUARDS[seat]).bit_count()
    if men & _BRIDGES[seat] == _BRIDGES[seat]:
        value += bridge
    return value


@lru_cache(maxsize=1 << 14)
def _distance(hunters: int, hunted: int) -> int:
    """From each hunter to the nearest prey, and half as much again for the farthest hunter."""
    prey = list(bits(hunted))
    steps = [min(map(_APART[king].__getitem__, prey), default=0) for king in bits(hunters)]
    return sum(steps) + max(steps) // 2 - _NEAR * len(steps)


def _pairing(men: int, kings: int, seat: int, hunted: int) -> int:
    """The steps until two kings stand by the same prey. It makes one man run, not all a little."""
    least = 2 * _PAIR_NEAR + 4
    while hunted:
        prey = hunted & -hunted
        hunted ^= prey
        if (steps := _steps_of_two(men, kings, seat, prey)) < least:
            least = steps
    return least - _PAIR_NEAR


@lru_cache(maxsize=1 << 14)
def _steps_of_two(men: int, kings: int, seat: int, prey: int) -> int:
    field = prey.bit_length() - 1
    steps = [
        *map(_BY_THE_CROWN[seat][field].__getitem__, bits(men)),
        *map(_APART[field].__getitem__, bits(kings)),
    ]
    return sum(max(2, count) for count in sorted(steps)[:2])


@lru_cache(maxsize=1 << 14)
def _beside(pieces: int) -> int:
    return GRID.around(pieces, DIAGONAL)


def _reserve(men: int, rivals: int, seat: int) -> int:
    """The steps that the men could make before all are stuck, if the rivals stood still."""
    steps, before = 0, 0
    while men != before:
        before = men
        for inside, by in ((_NOT_H, 7), (_NOT_A, 9)) if seat else ((_NOT_A, 7), (_NOT_H, 9)):
            free = GRID.everything ^ men ^ rivals
            movers = men & inside & (free << by if seat else free >> by)
            men ^= movers | (movers >> by if seat else movers << by)
            steps += movers.bit_count()
    return steps


def _runaways(white: int, black: int, kings: int) -> int:
    """White's men that nothing can keep from the far row, less Black's."""
    count, white_men, black_men = 0, white & ~kings & _FAR_HALVES[0], black & ~kings & _FAR_HALVES[1]
    while white_men:
        if not _CONES[0][(white_men & -white_men).bit_length() - 1] & black:
            count += 1
        white_men &= white_men - 1
    while black_men:
        if not _CONES[1][(black_men & -black_men).bit_length() - 1] & white:
            count -= 1
        black_men &= black_men - 1
    return count


def _safe_steps(white: int, black: int) -> int:
    """White's steps forward onto fields where no man could jump them, less Black's."""
    free = GRID.everything ^ white ^ black
    left, right = (white & _NOT_A) << 7 & free, (white & _NOT_H) << 9 & free
    down_left, down_right = (black & _NOT_A) >> 9 & free, (black & _NOT_H) >> 7 & free
    from_left, from_right = black >> 7 & _INNER, black >> 9 & _INNER
    count = (left & ~(from_left | from_right & free << 9)).bit_count()
    count += (right & ~(from_right | from_left & free << 7)).bit_count()
    from_left, from_right = white << 9 & _INNER, white << 7 & _INNER
    count -= (down_left & ~(from_left | from_right & free >> 7)).bit_count()
    return count - (down_right & ~(from_right | from_left & free >> 9)).bit_count()
