"""What a position of the capturing games is worth to the seat to move.

Pieces count most, then men that advance behind a guarded home row. In an ending the stronger side closes in
and exchanges, and the weaker one keeps to the fields where a king is hard to catch.
"""

from functools import lru_cache

from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS, GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.play import Board

_MAN, _KING, _FLYING_KING = 100, 135, 280
_ROWS = (0, 0, 1, 3, 5, 10, 16, 0)  # what a man has gained on each row
_ROWS_IN_ENDING = (0, 3, 6, 10, 14, 19, 24, 0)
_GUARD, _BRIDGE, _CENTRED, _ON_THE_RIM, _COVERED = 6, 8, 5, 3, 2
_CLOSING_IN, _REFUGE, _HIGHWAY, _FREE_MOVE = 4, 14, 30, 6
_EXCHANGING = 6  # a lead grows by this many times itself, shared among the pieces left
_RUNAWAY, _SAFE_STEP = 20, 4
_IN_RESERVE = 20
_ENDING = 11  # pieces on the board
_CENTRE = GRID.board("c4 d4 e4 f4 c5 d5 e5 f5")
_RIM = GRID.rim
_SIDES = _RIM & ~GRID.rows(1, 8)
_BRIDGES = (GRID.board("c1 g1"), GRID.board("b8 f8"))  # together they guard a whole home row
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


class Judge:
    def __init__(self, game: Draughts) -> None:
        self._engine = game.engine
        locks = not set(game.variant.men_step) & set(game.variant.men_capture)
        self.evaluate = (
            self._losing if game.variant.losing_wins else self._locking if locks else self._winning
        )
        self._kings_fly = game.variant.kings_fly
        self._crown = (_FLYING_KING if self._kings_fly else _KING) - _MAN
        self._diagonal = game.variant.dark_only
        self._highway = _LONG_DIAGONAL if self._kings_fly and self._diagonal else 0

    def _winning(self, state: Board) -> int:
        seat, (white, black), kings, huffable, _, reserves = state
        whites, blacks = white.bit_count() + reserves[0], black.bit_count() + reserves[1]
        lead, ending = _MAN * (whites - blacks), whites + blacks <= _ENDING
        value = _posture(white & ~kings, 0, ending) - _posture(black & ~kings, 1, ending)
        if self._diagonal:
            value += _RUNAWAY * _runaways(white, black, kings) + _SAFE_STEP * _safe_steps(white, black)
        if kings:
            lead += self._crown * ((white & kings).bit_count() - (black & kings).bit_count())
            value += self._kings(white & kings, black, lead) - self._kings(black & kings, white, -lead)
        value += lead + int(_EXCHANGING * lead / (whites + blacks + 2))
        return (-value if seat else value) + (_MAN if huffable else 0)

    def _kings(self, kings: int, rivals: int, lead: int) -> int:
        if self._kings_fly:
            return _HIGHWAY if kings & self._highway else 0
        value = _CENTRED * (kings & _CENTRE).bit_count() - _ON_THE_RIM * (kings & _RIM).bit_count()
        if lead > 0 and kings:
            return value - _CLOSING_IN * _distance(kings, rivals)
        return value + _REFUGE * bool(kings & _DOUBLE_CORNERS)

    def _locking(self, state: Board) -> int:
        """Where men cannot capture forward they lock head to head, and the steps in reserve decide."""
        seat, (white, black), kings = state[:3]
        reserve = _reserve(white & ~kings, black, 0) - _reserve(black & ~kings, white, 1)
        lead = _MAN * (white.bit_count() - black.bit_count())
        lead += self._crown * ((white & kings).bit_count() - (black & kings).bit_count())
        value = lead + _IN_RESERVE * reserve + _RUNAWAY * _runaways(white, black, kings)
        return -value if seat else value

    def _losing(self, state: Board) -> int:
        """Having a choice counts most: a player without one can be fed piece by piece."""
        seat, sides, kings = state[:3]
        own, other = sides[seat], sides[1 - seat]
        choice = len(self._engine.quiet_moves(seat, own, other, kings))
        choice -= len(self._engine.quiet_moves(1 - seat, other, own, kings))
        return _FREE_MOVE * choice + 2 * (other.bit_count() - own.bit_count())


@lru_cache(maxsize=1 << 16)
def _posture(men: int, seat: int, ending: bool) -> int:
    rows = _ROWS_IN_ENDING if ending else _ROWS
    value = sum(rows[7 - field // 8 if seat else field // 8] for field in bits(men))
    if ending:
        return value
    value += _GUARD * (men & FAR_ROWS[1 - seat]).bit_count() + _BRIDGE * (
        men & _BRIDGES[seat] == _BRIDGES[seat]
    )
    value += _CENTRED * (men & _CENTRE).bit_count() - _ON_THE_RIM * (men & _SIDES).bit_count()
    inner = men & ~_RIM
    left, right = (men >> 7, men >> 9) if seat else (men << 7, men << 9)
    return value + _COVERED * ((inner & left).bit_count() + (inner & right).bit_count())


@lru_cache(maxsize=1 << 16)
def _distance(hunters: int, hunted: int) -> int:
    """From each hunter to the nearest prey, and half as much again for the farthest hunter."""
    prey = list(bits(hunted))
    steps = [min(map(_APART[king].__getitem__, prey), default=0) for king in bits(hunters)]
    return sum(steps) + max(steps) // 2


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
    count = 0
    for field in bits(white & ~kings & _FAR_HALVES[0]):
        count += not _CONES[0][field] & black
    for field in bits(black & ~kings & _FAR_HALVES[1]):
        count -= not _CONES[1][field] & white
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
