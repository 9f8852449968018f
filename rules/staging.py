"""A match that starts with given pieces, in the games that have no position text. Lessons are built on it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.game import AnyGame
from rules.games.crossing.game import Crossing
from rules.games.pegs.katzen_und_maeuse import Chase, KatzenUndMaeuse
from rules.games.pegs.rakado import Rakado, Track
from rules.games.race.engine import AnyRace, AnyState, Race, Stack
from rules.games.race.malefiz import Barricades, Malefiz
from rules.match import Match, Ply
from rules.notes import SetupError


class StagedMatch(Match):
    """`pieces` has each seat's fields, such as `"b4 h8"`, and `seat` is to move. No record can hold it.

    A `*` after a field is Treff-Halma's marked peg, and a `+` a hat that carries one of its rival's. In a
    race the other pieces are at home, and the opening throws are over.
    """

    def __init__(
        self, game: str, players: Sequence[str], options: Mapping[str, str], pieces: Sequence[str], seat: int
    ) -> None:
        super().__init__(game, players, options)
        state = _staged(self.rules, pieces, seat)
        self._start = Ply("", None, None, state, self.rules.result(state), 0)


def _staged(game: AnyGame, pieces: Sequence[str], seat: int) -> Any:
    if isinstance(game, Race):
        return _race(game, pieces, seat)
    if not isinstance(game, Crossing | KatzenUndMaeuse | Rakado):
        raise SetupError("no-positions")
    boards = tuple(game.grid.board(fields.replace("*", "")) for fields in pieces)
    if isinstance(game, Crossing):
        marked = (field[:-1] for fields in pieces for field in fields.split() if field.endswith("*"))
        return game.laid_out(seat, boards, game.grid.board(" ".join(marked)))
    first, second = boards
    return Track(seat, (first, second)) if isinstance(game, Rakado) else Chase(seat, first, second, hand=0)


def _race(game: AnyRace, pieces: Sequence[str], seat: int) -> AnyState:
    start, colours = game.start(), [own[0] for own in game.colours]
    out = [
        Stack(field.rstrip("+"), colours[owner], (colours[owner - 1],) * field.count("+"))
        for owner, fields in enumerate(pieces)
        for field in fields.split()
    ]
    at_home = list(game.at_home(len(start.pieces) // len(colours)))
    for colour in (colour for stack in out for colour in (stack.colour, *stack.under)):
        at_home.remove(Stack(game.plan.homes[colour], colour))
    state = start._replace(pieces=(*at_home, *out), opening=())
    if isinstance(game, Malefiz):
        state = state._replace(own=Barricades(game.barricades(start) - {stack.field for stack in out}))
    return game.begin_turn(state, seat)
