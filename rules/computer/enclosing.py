"""The computer at Blockade and Wolf und Schafe, where room to move is what counts."""

from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.games.enclosing.blockade import Blockade, Board, beside
from rules.games.enclosing.wolf_und_schafe import SHEEP, Pasture, WolfUndSchafe, rear_row
from rules.grid import grid_of
from rules.notes import Note

_PIECE, _LAST_BREATH, _FREE_FIELD = 100, 12, 2
_OPEN_WAY, _STEP_TO_GO, _RAGGED = 600, 30, 8
_EDGE = grid_of(8).everything ^ 0x007E7E7E7E7E7E00


def advise(game: Blockade | WolfUndSchafe, state: Board | Pasture, thought: Thought) -> Advice:
    if isinstance(game, Blockade) and isinstance(state, Board):
        move = Search(game, thought, _blockade, key=lambda board: board[:2]).best_move(state)
        removed = len(game.taken(state, move))
        return Advice(move, Note("takes", count=removed) if removed else None)
    assert isinstance(game, WolfUndSchafe) and isinstance(state, Pasture)
    depths = {"easy": 2, "medium": 6, "hard": 60}
    return Advice(Search(game, thought, _chase, depths=depths).best_move(state))


def _blockade(state: Board) -> int:
    free = state.free
    return _room(state.sides[state.seat], free) - _room(state.sides[1 - state.seat], free)


def _room(pieces: int, free: int) -> int:
    value = _PIECE * pieces.bit_count() - (pieces & _EDGE).bit_count()
    while pieces:
        group, joined = 0, pieces & -pieces
        while joined:
            group |= joined
            joined = beside(joined) & pieces & ~group
        pieces ^= group
        breaths = (beside(group) & free).bit_count()
        value += _FREE_FIELD * breaths - _LAST_BREATH * max(3 - breaths, 0) * group.bit_count()
    return value


def _chase(state: Pasture) -> int:
    """The sheep want an unbroken line that leaves the wolf little room; the wolf wants a gap in it."""
    rear = rear_row(state.sheep)
    through = (1 << 8 * (rear + 1)) - 1
    roamed = front = state.wolf
    steps = 0
    while front and not front & through:
        front = beside(front) & ~(state.sheep | roamed)
        roamed |= front
        steps += 1
    for_wolf = _RAGGED * ((state.sheep.bit_length() - 1) // 8 - rear) - rear_row(state.wolf)
    for_wolf += _OPEN_WAY - _STEP_TO_GO * steps if front else roamed.bit_count()
    return -for_wolf if state.seat == SHEEP else for_wolf
