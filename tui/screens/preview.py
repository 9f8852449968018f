"""A game in the middle of play, drawn by its own stage."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy

from rules import Match, catalogue
from rules.notes import RefusalError
from tui.boards import stage_for
from tui.boards.broken import paint_message
from tui.boards.stage import Stage
from tui.faults import FaultError, contained
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.seats import Seat, Terms
from tui.store.games import SHORT_GAME, load_match
from tui.store.stored_game import StoredGame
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
    """Nobody sits at its table, so it has no cursor and takes no clicks. A fault shows as a message."""

    def __init__(self, visit: Visit, game: str) -> None:
        self._visit = visit
        self._game = game
        self._stage: Stage | None = None
        self._message = "prompt.no-preview"
        self._stop: Callable[[], object] | None = None

    @classmethod
    def of_stored(cls, visit: Visit, stored: StoredGame) -> "Preview":
        """A long game is replayed in turns, until `close`."""
        preview = cls(visit, stored.game)
        with suppress(RefusalError), contained(stored.game):
            if (table := visit.host.table_of(stored.id)) and table.unsaved:
                preview._show(copy(table.match), stored.seats)
            elif stored.moves <= SHORT_GAME:
                preview._show(load_match(visit.host.database, stored), stored.seats)
            else:
                preview._message = "prompt.opening"
                preview._stop = visit.shell.spawn(preview._replay(stored))
        return preview

    @classmethod
    def of_game(
        cls, visit: Visit, game: str, count: int | None = None, options: Mapping[str, str] | None = None
    ) -> "Preview":
        """Raises SetupError for options that the game does not take."""
        count = count or min(catalogue[game].players, key=lambda count: abs(count - 4))
        names, preview = list(_SAMPLE_NAMES[:count]), cls(visit, game)
        with suppress(FaultError), contained(game):
            preview._show(sample_match(game, names, options), list(map(Seat, names)))
        return preview

    def close(self) -> None:
        if self._stop:
            self._stop()

    async def _replay(self, stored: StoredGame) -> None:
        with suppress(RefusalError), contained(stored.game):
            replay = await self._visit.host.replay_in_turns(stored)
            self._show(replay.match, stored.seats)
        self._message = "prompt.no-preview"
        self._visit.shell.redraw()

    def _show(self, match: Match, seats: Sequence[Seat]) -> None:
        visit = self._visit
        table = Table(match, [seat._replace(user=None) for seat in seats], Terms(), visit.host.thinker)
        stage = stage_for(Sitting(table, visit.user, visit.words))
        stage.reset()
        self._stage = stage

    def paint(self, canvas: Canvas) -> None:
        links = len(canvas.links)
        try:
            with contained(self._game):
                if self._stage:
                    _paint_stage(canvas, self._stage)
        except FaultError:
            self._stage = None
        if self._stage is None:
            paint_message(canvas, self._visit.words(self._message), colours.MUTED)
        del canvas.links[links:]


def _paint_stage(canvas: Canvas, stage: Stage) -> None:
    """With its side panel, where that costs the stage no room."""
    width, height = stage.size(canvas.width, canvas.height)
    side = min(canvas.width - width - 2, stage.widest_side)
    side *= side >= stage.side_width and height >= 20
    both = canvas.area.centred(width + side + bool(side), height)
    stage.paint(canvas.part(both._replace(width=width)))
    if side:
        stage.paint_side(canvas.part(Rect(both.right - side, both.y, side, height)))
