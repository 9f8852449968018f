"""A game in the middle of play, drawn by its own stage."""

import random

from rules import Match, catalogue
from tui.boards import stage_for
from tui.paint.canvas import Canvas
from tui.seats import Seat, Terms
from tui.table.sitting import Sitting
from tui.table.table import Table
from tui.visit import Visit

_SAMPLE_MOVES = 13


def sample_match(game: str, names: list[str]) -> Match:
    """The same few random moves every time, short of the end."""
    match, whim = Match(game, names, seed=4), random.Random(4)
    while len(match.plies) < _SAMPLE_MOVES and not match.over:
        match.roll() if match.chance else match.play(whim.choice(match.legal()))
    if match.over:
        match.undo()
    return match


class Preview:
    """Nobody sits at its table, so it has no cursor and takes no clicks."""

    def __init__(self, visit: Visit, match: Match, seats: list[Seat]) -> None:
        table = Table(match, [seat._replace(user=None) for seat in seats], Terms(), visit.host.thinker)
        self._stage = stage_for(Sitting(table, visit.user, visit.words))
        self._stage.reset()

    @classmethod
    def of_game(cls, visit: Visit, game: str) -> "Preview":
        count = min(catalogue[game].players, key=lambda count: abs(count - 4))
        names = [visit.words("seat.player", number=number + 1) for number in range(count)]
        return cls(visit, sample_match(game, names), list(map(Seat, names)))

    def paint(self, canvas: Canvas) -> None:
        links = len(canvas.links)
        self._stage.paint(canvas.part(canvas.area.centred(*self._stage.size(canvas.width, canvas.height))))
        del canvas.links[links:]
