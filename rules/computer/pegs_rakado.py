"""The computer at Rakado: it weighs each move by the throws that can follow."""

from rules.chance import FACES
from rules.computer.thought import Advice, OutOfBudgetError, Thought
from rules.games.pegs.rakado import HOMES, Move, Rakado, Track, capturers
from rules.notes import Note

_WIN = 50.0
_THROWS = {"medium": 0, "hard": 3}  # how many it looks ahead
_CARELESS = 0.6  # how often `easy` moves just any peg
_WAITING = 0.6  # what a chance to capture is worth to the player who throws second


def advise(game: Rakado, state: Track, thought: Thought) -> Advice:
    moves = list(game.legal(state))
    thought.whim.shuffle(moves)
    if thought.level != "easy" or state.huffable or thought.whim.random() >= _CARELESS:
        try:
            for throws in range(_THROWS.get(thought.level, 0) + 1):
                worth = {move: _value(game, game.apply(state, move), throws, thought) for move in moves}
                moves.sort(key=worth.__getitem__, reverse=state.seat == 0)
        except OutOfBudgetError:
            pass
    if game.taken(state, moves[0]):
        return Advice(moves[0], Note("takes", count=1))
    safe = not _chance(game.apply(state, moves[0]).boards) and _chance(state.boards)
    return Advice(moves[0], Note("out-of-reach") if safe else None)


def _chance(boards: tuple[int, int]) -> float:
    """That a throw captures. Two pegs that face each other are a threat to both alike."""
    return sum(bool(capturers(boards, 0, face)) for face in FACES) / len(FACES)


def _value(game: Rakado, state: Track, throws: int, thought: Thought) -> float:
    """For seat 0."""
    thought.budget.spend()
    if result := game.result(state):
        return -_WIN if result.winners[0] else _WIN
    if not game.is_chance(state):
        values = [_value(game, game.apply(state, move), throws, thought) for move in game.legal(state)]
        return min(values) if state.seat else max(values)
    if throws:
        return (
            sum(_value(game, game.apply(state, Move(face=face)), throws - 1, thought) for face in FACES) / 6
        )
    white, black = state.boards
    home = (white & HOMES[0]).bit_count() - (black & HOMES[1]).bit_count()
    first_throw = (1 - _WAITING / 2) * _chance(state.boards)
    return white.bit_count() - black.bit_count() + home / 50 + (-first_throw if state.seat else first_throw)
