"""What a step of a lesson and a puzzle share: a board for one, at a table that saves nothing."""

from typing import NamedTuple

from rules import Match
from rules.game import AnyGame
from tui.model.seats import Seat, Terms
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.text.words import Words
from tui.thinking.thinker import Thinker


class Learner(NamedTuple):
    seat: Seat
    words: Words
    thinker: Thinker  # a table wants one; it is never asked


class Exercise(PlayerView[AnyGame]):
    """Every game view makes its moves by `play`, which a subclass takes over. It also moves for the rival."""

    def __init__(self, match: Match, seat: int, learner: Learner) -> None:
        seats = [Seat(learner.words("seat.computer")) for _ in match.players]
        seats[seat] = learner.seat
        user = learner.seat.user or ""
        super().__init__(Table(match, seats, Terms(owner=user), learner.thinker), user, learner.words)
        self.seat = seat

    @property
    def is_finished(self) -> bool:
        raise NotImplementedError

    @property
    def awaits_reply(self) -> bool:
        return not self.is_finished and self.match.turn != self.seat

    @property
    def may_move(self) -> bool:
        return not self.is_finished and super().may_move

    async def find_reply(self) -> str:
        raise NotImplementedError

    def record(self, move: str) -> None:
        """Puts either side's move on the board."""
        self.match.play(move)
        self.table.version += 1
