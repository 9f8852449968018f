"""A game in the middle of play, drawn by its own stage."""

import random
from collections.abc import Mapping

from rules import Match, catalogue
from rules.notes import RefusalError
from tui.boards import stage_for
from tui.paint.canvas import Canvas, Rect
from tui.seats import Seat, Terms
from tui.store.games import StoredGame, load_match
from tui.table.sitting import Sitting
from tui.table.table import Table
from tui.text.words import Words
from tui.visit import Visit

_SAMPLE_MOVES = 13
_SAMPLE_NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil", "Finn", "Greta", "Hugo")


def sample_match(game: str, names: list[str], options: Mapping[str, str] | None = None) -> Match:
    """The same few random moves every time, short of the end."""
    match, whim = Match(game, names, options, seed=sum(game.encode())), random.Random(game)
    while len(match.plies) < _SAMPLE_MOVES and not match.over:
        match.roll() if match.chance else match.play(whim.choice(match.legal()))
    if match.over:
        match.undo()
    return match


def facts_of(game: str, words: Words) -> str:
    """What the side of a box says: how many players, how long, and from what age."""
    entry = catalogue[game]
    players = words.numbers(entry.players)
    return words(
        "picker.facts", players=players, count=entry.players[-1], minutes=entry.minutes, age=entry.age
    )


class Preview:
    """Nobody sits at its table, so it has no cursor and takes no clicks."""

    def __init__(self, visit: Visit, match: Match, seats: list[Seat]) -> None:
        table = Table(match, [seat._replace(user=None) for seat in seats], Terms(), visit.host.thinker)
        self._stage = stage_for(Sitting(table, visit.user, visit.words))
        self._stage.reset()

    @classmethod
    def of_stored(cls, visit: Visit, stored: StoredGame) -> "Preview":
        """A game that cannot be read is shown by a sample."""
        try:
            return cls(visit, load_match(visit.host.database, stored), list(stored.seats))
        except RefusalError:
            return cls.of_game(visit, stored.game)

    @classmethod
    def of_game(
        cls, visit: Visit, game: str, count: int | None = None, options: Mapping[str, str] | None = None
    ) -> "Preview":
        count = count or min(catalogue[game].players, key=lambda count: abs(count - 4))
        names = list(_SAMPLE_NAMES[:count])
        return cls(visit, sample_match(game, names, options), list(map(Seat, names)))

    def paint(self, canvas: Canvas) -> None:
        """With its side panel, where that costs the stage no room."""
        links, stage = len(canvas.links), self._stage
        width, height = stage.size(canvas.width, canvas.height)
        side = min(canvas.width - width - 2, stage.widest_side)
        side *= side >= stage.side_width and height >= 20
        both = canvas.area.centred(width + side + bool(side), height)
        stage.paint(canvas.part(both._replace(width=width)))
        if side:
            stage.paint_side(canvas.part(Rect(both.right - side, both.y, side, height)))
        del canvas.links[links:]
