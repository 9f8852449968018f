"""A game in the middle of play, drawn by its own stage."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy

from rules import Match, catalogue
from rules.notes import RefusalError
from tui.boards import view_for
from tui.boards.broken import paint_message
from tui.boards.game_view import GameView
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.screens.session import UserSession
from tui.store.games import SHORT_GAME, load_match
from tui.store.seats import Seat, Terms
from tui.store.stored_game import StoredGame
from tui.table.faults import FaultError, contained
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.text.words import Words

_SAMPLE_MOVES = 13
_SAMPLE_NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil", "Finn", "Greta", "Hugo")


def sample_match(game: str, names: list[str], options: Mapping[str, str] | None = None) -> Match:
    """The same few random moves every time, short of the end."""
    match, rng = Match(game, names, options, seed=sum(game.encode())), random.Random(game)
    while len(match.plies) < _SAMPLE_MOVES and not match.over:
        match.roll() if match.chance else match.play(rng.choice(match.legal()))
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

    def __init__(self, session: UserSession, game: str) -> None:
        self._session = session
        self._game = game
        self._view: GameView | None = None
        self._message = "prompt.no-preview"
        self._stop: Callable[[], object] | None = None

    @classmethod
    def of_stored(cls, session: UserSession, stored: StoredGame) -> "Preview":
        """A long game is replayed in turns, until `close`."""
        preview = cls(session, stored.game)
        with suppress(RefusalError), contained(stored.game):
            if (table := session.host.table_of(stored.id)) and table.unsaved:
                preview._show(copy(table.match), stored.seats)
            elif stored.moves <= SHORT_GAME:
                preview._show(load_match(session.host.database, stored), stored.seats)
            else:
                preview._message = "prompt.opening"
                preview._stop = session.shell.spawn(preview._replay(stored))
        return preview

    @classmethod
    def of_game(
        cls,
        session: UserSession,
        game: str,
        count: int | None = None,
        options: Mapping[str, str] | None = None,
    ) -> "Preview":
        """Raises SetupError for options that the game does not take."""
        count = count or min(catalogue[game].players, key=lambda count: abs(count - 4))
        names, preview = list(_SAMPLE_NAMES[:count]), cls(session, game)
        with suppress(FaultError), contained(game):
            preview._show(sample_match(game, names, options), list(map(Seat, names)))
        return preview

    def close(self) -> None:
        if self._stop:
            self._stop()

    async def _replay(self, stored: StoredGame) -> None:
        with suppress(RefusalError), contained(stored.game):
            replay = await self._session.host.replay_in_turns(stored)
            self._show(replay.match, stored.seats)
        self._message = "prompt.no-preview"
        self._session.shell.redraw()

    def _show(self, match: Match, seats: Sequence[Seat]) -> None:
        session = self._session
        table = Table(match, [seat._replace(user=None) for seat in seats], Terms(), session.host.thinker)
        view = view_for(PlayerView(table, session.user, session.words))
        view.reset()
        self._view = view

    def paint(self, canvas: Canvas) -> None:
        links = len(canvas.links)
        try:
            with contained(self._game):
                if self._view:
                    _paint_stage(canvas, self._view)
        except FaultError:
            self._view = None
        if self._view is None:
            paint_message(canvas, self._session.words(self._message), colours.MUTED)
        del canvas.links[links:]


def _paint_stage(canvas: Canvas, view: GameView) -> None:
    """With its side panel, where that costs the stage no room."""
    width, height = view.size(canvas.width, canvas.height)
    side = min(canvas.width - width - 2, view.widest_side)
    side *= side >= view.side_width and height >= 20
    both = canvas.area.centred(width + side + bool(side), height)
    view.paint(canvas.part(both._replace(width=width)))
    if side:
        view.paint_side(canvas.part(Rect(both.right - side, both.y, side, height)))
