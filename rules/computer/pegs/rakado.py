"""The computer at Rakado: it weighs each move by the throws that can follow."""

from contextlib import suppress

from rules.chance import FACES
from rules.computer.context import Advice, OutOfBudgetError, SearchContext
from rules.games.pegs.rakado import HOMES, Move, Rakado, Track, ahead
from rules.notes import Note

_WIN = 50.0
_THROWS = {"medium": 0, "hard": 3}  # how many it looks ahead
_CARELESS = {"easy": 0.6, "medium": 0.15, "hard": 0}  # how often just any peg is moved
_FIRST_THROW = 0.7  # what a chance to capture is worth to the player who throws first
_SPARE = 0.02  # a field that a peg can go without coming into reach, which is what lets a player wait
_HOME = 0.02
_SIZE = Rakado.grid.size


def advise(game: Rakado, state: Track, context: SearchContext) -> Advice:
    moves = list(game.legal(state))
    context.rng.shuffle(moves)
    if state.huffable or not context.overlooks(_CARELESS[context.level]):
        with suppress(OutOfBudgetError):
            for throws in range(_THROWS.get(context.level, 0) + 1):
                worth = {move: value(game, game.apply(state, move), throws, context) for move in moves}
                moves.sort(key=worth.__getitem__, reverse=state.seat == 0)
    return Advice(moves[0], reason(game, state, moves[0]))


def reason(game: Rakado, state: Track, move: Move) -> Note:
    if game.taken(state, move):
        return Note("takes", count=1)
    after = game.apply(state, move)
    if throws := _capturing_throws(after.boards):
        return Note("throws-first" if after.seat == state.seat else "least-risk", count=throws)
    return Note("out-of-reach" if _capturing_throws(state.boards) else "keeps-distance")


def _capturing_throws(boards: tuple[int, int]) -> int:
    """Two pegs that face each other are a threat to both alike."""
    white, black = boards
    return sum(bool(white << _SIZE * face & black) for face in FACES)


def _spare(white: int, black: int) -> int:
    """The fields ahead of White's pegs that have no rival left to pass, less those of Black's."""
    white, black = white & ~_ahead(black, 1), black & ~_ahead(white, 0)
    return _ahead(white, 0).bit_count() - _ahead(black, 1).bit_count()


def _ahead(pegs: int, seat: int) -> int:
    fields = ahead(pegs, seat, 1)
    for rows in (1, 2, 4, 8):
        fields |= ahead(fields, seat, rows)
    return fields


def value(game: Rakado, state: Track, throws: int, context: SearchContext) -> float:
    """For seat 0."""
    if throws:
        context.budget.spend()
    if result := game.result(state):
        return -_WIN if result.winners[0] else _WIN
    if not game.is_chance(state):
        values = [value(game, game.apply(state, move), throws, context) for move in game.legal(state)]
        return min(values) if state.seat else max(values)
    if throws:
        return sum(value(game, game.apply(state, Move(face=face)), throws - 1, context) for face in FACES) / 6
    white, black = state.boards
    home = (white & HOMES[0]).bit_count() - (black & HOMES[1]).bit_count()
    first_throw = _FIRST_THROW * _capturing_throws(state.boards) / len(FACES)
    lead = white.bit_count() - black.bit_count() + (-first_throw if state.seat else first_throw)
    return lead + (_HOME * home + _SPARE * _spare(white, black) if context.level == "hard" else 0)
