"""The computer at Dame: pieces count most, then men that advance while the home row stays guarded."""

from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS
from rules.games.draughts.game import Board, Draughts
from rules.notes import Note

_MAN, _KING, _ROW, _GUARD = 100, 280, 2, 7


def advise(game: Draughts, state: Board, thought: Thought) -> Advice:
    compulsory = game.options["huffing"] == "off"
    search = Search(game, thought, _evaluate, lambda board: compulsory and bool(game.captures(board)))
    move = search.best_move(state)
    return Advice(move, Note("takes", count=move.captured.bit_count()) if move.captured else None)


def _evaluate(state: Board) -> int:
    return _strength(state, state.seat) - _strength(state, 1 - state.seat)


def _strength(state: Board, seat: int) -> int:
    men = state.sides[seat] & ~state.kings
    rows = sum(7 - field // 8 if seat else field // 8 for field in bits(men))
    guards = (men & FAR_ROWS[1 - seat]).bit_count()
    kings = (state.sides[seat] & state.kings).bit_count()
    return _MAN * men.bit_count() + _KING * kings + _ROW * rows + _GUARD * guards
