"""The computer at the capturing games: pieces count most, then men that advance behind a guarded home row."""

from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS, GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.notes import Note

_MAN, _KING, _FLYING_KING = 100, 140, 280
_ROW, _GUARD, _CENTRED, _CLOSING_IN, _FREE_MOVE = 2, 7, 4, 3, 6
_ENDING = 10  # pieces on the board
_CENTRE = GRID.board("c4 d4 e4 f4 c5 d5 e5 f5")
_ROW_BITS = (GRID.rows(2, 4, 6, 8), GRID.rows(3, 4, 7, 8), GRID.rows(5, 6, 7, 8))  # a row's number in binary


def advise(game: Draughts, state: Board, thought: Thought) -> Advice:
    judge = _Judge(game)
    evaluate = judge.losing if game.variant.losing_wins else judge.winning
    pending = (lambda board: False) if game.huffing else game.can_capture
    search = Search(game, thought, evaluate, pending, key=lambda board: (board[:4], board.reserves))
    move = search.best_move(state)
    return Advice(move, _reason(game, state, move))


def _reason(game: Draughts, state: Board, move: Move) -> Note | None:
    if move.captured:
        return Note("takes", count=move.captured.bit_count())
    crowns = FAR_ROWS[state.seat] >> move.path[-1] & 1 and not state.kings >> move.path[0] & 1
    return Note("crowns") if crowns else None


class _Judge:
    def __init__(self, game: Draughts) -> None:
        self._engine = game.engine
        self._king = _FLYING_KING if game.variant.kings_fly else _KING

    def winning(self, state: Board) -> int:
        seat, sides, kings, huffable, seen, reserves = state
        own, other = sides[seat], sides[1 - seat]
        lead = self._material(own, kings) - self._material(other, kings)
        lead += _MAN * (reserves[seat] - reserves[1 - seat] + bool(huffable))
        pieces = (own | other).bit_count()
        value = lead + 3 * lead // (pieces + 2)  # whoever leads gains by every exchange
        value += _posture(own & ~kings, seat, pieces) - _posture(other & ~kings, 1 - seat, pieces)
        value += _CENTRED * ((own & _CENTRE).bit_count() - (other & _CENTRE).bit_count())
        if kings and lead and pieces <= _ENDING:
            value += -_distance(own & kings, other) if lead > 0 else _distance(other & kings, own)
        if seen and (seat, sides, kings) in seen:
            return value // 2  # half way to a draw by repetition
        return value

    def losing(self, state: Board) -> int:
        """Fewer pieces help, but so does having a choice: a player without one can be fed piece by piece."""
        seat, sides, kings = state[:3]
        own, other = sides[seat], sides[1 - seat]
        choice = len(self._engine.quiet_moves(seat, own, other, kings))
        choice -= len(self._engine.quiet_moves(1 - seat, other, own, kings))
        return _FREE_MOVE * choice + (other.bit_count() - own.bit_count()) * _ROW

    def _material(self, pieces: int, kings: int) -> int:
        return _MAN * pieces.bit_count() + (self._king - _MAN) * (pieces & kings).bit_count()


def _posture(men: int, seat: int, pieces: int) -> int:
    ones, twos, fours = _ROW_BITS
    rows = (men & ones).bit_count() + 2 * (men & twos).bit_count() + 4 * (men & fours).bit_count()
    if seat:
        rows = 7 * men.bit_count() - rows
    if pieces <= _ENDING:
        return 2 * _ROW * rows
    return _ROW * rows + _GUARD * (men & FAR_ROWS[1 - seat]).bit_count()


def _distance(hunters: int, hunted: int) -> int:
    prey = list(bits(hunted))
    steps = (min((GRID.steps_between(king, piece) for piece in prey), default=0) for king in bits(hunters))
    return _CLOSING_IN * sum(steps)
