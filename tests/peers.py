"""Other programs' `checkers`, for cross-checks and benchmarks. They come with the `peers` extra."""

from draughts.boards.american import Board


class CompulsoryBoard(Board):
    """py-draughts lets a capture be left out."""

    @property
    def legal_moves(self):
        moves = super().legal_moves
        return [move for move in moves if move.captured_list] or moves


def move_text(move):
    return ("x" if move.captured_list else "-").join(Board.SQUARE_NAMES[field] for field in move.square_list)
