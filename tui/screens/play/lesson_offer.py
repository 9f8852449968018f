"""Offers a newcomer the lesson, where the line of news has space for it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action
from tui.learning.progress import Progress
from tui.learning.shelf import ways_to_learn
from tui.session import UserSession
from tui.table.player_view import AnyPlayerView
from tui.widgets.bars import pressable
from tui.widgets.text import spread

_OPENING = 40  # moves, within which everybody has had a turn


class LessonOffer:
    """Shown until the user's first move, unless they have played the game or opened its lesson."""

    def __init__(self, session: UserSession, player: AnyPlayerView, is_newcomer: Callable[[], bool]) -> None:
        self._player, self._progress = player, Progress(session.settings)
        self._game = player.match.game
        self._is_open = Action.LESSON in ways_to_learn(self._game) and player.table.terms.dice != "sheet"
        if self._is_due:
            with suppress(RefusalError):  # the games file cannot be read
                self._is_open = is_newcomer()

    @property
    def _is_due(self) -> bool:
        if not self._is_open:
            return False
        match, own = self._player.match, self._player.own_seats
        has_moved = any(ply.seat in own for ply in islice(match.plies, _OPENING))
        self._is_open = not (has_moved or match.over or self._progress.has_seen_lesson(self._game))
        return self._is_open and bool(own)

    def beside(self, news: Content, width: int) -> Content:
        """That line of news, with the offer where there is room for it."""
        if not self._is_due:
            return news
        words = self._player.words
        for key in ("learn.offer", "learn.offer.short"):
            offer = pressable(Content.styled(words(key), "$gold"), Action.LESSON)
            if not news.cell_length and offer.cell_length <= width:
                return offer
            if news.cell_length + 3 + offer.cell_length <= width:
                return spread(news, offer, width)
        return news
