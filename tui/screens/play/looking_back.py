"""Stepping through the moves of a game, and playing on from an earlier position."""

from collections.abc import Iterable

from rules import IllegalMove
from tui.actions import Action
from tui.screens.commands import Command, Listed
from tui.screens.dialogs.menu import Question
from tui.screens.play.part import Part
from tui.screens.routes import SitDown
from tui.table.playing_on import play_on


class LookingBack(Part):
    def commands(self) -> Iterable[Command]:
        player = self.player
        steps = [
            Command(Action.EARLIER, lambda: self.look_at(player.shown - 1)),
            Command(Action.LATER, lambda: self.look_at(player.shown + 1), listed=Listed.NOWHERE),
            Command(Action.FIRST, lambda: self.look_at(0), listed=Listed.NOWHERE),
            Command(Action.LAST, lambda: self.look_at(len(player.match.plies)), listed=Listed.NOWHERE),
        ]
        for step in steps:
            yield step._replace(available=self._has_past, why_not=self._check_past_is_open)
        yield Command(
            Action.CHOOSE, self._play_on, self._may_play_on, Listed.NOWHERE, why_not=self._why_no_playing_on
        )

    def _has_past(self) -> bool:
        return bool(self.table.match.plies) and not self.table.hides_past

    def _check_past_is_open(self) -> None:
        if self.table.hides_past:
            raise IllegalMove("no-undo-here")

    def look_at(self, moves: int) -> None:
        self._check_past_is_open()
        self.player.looking_at = max(0, moves) if moves < len(self.table.match.plies) else None

    @property
    def arrows_step(self) -> bool:
        """Whether ← and → step through the game. They do on boards whose cursor is not needed now."""
        match = self.table.match
        return (match.over or self.player.looking_at is not None) and bool(match.rules.piece_kinds())

    def _may_play_on(self) -> bool:
        is_open = self.table.is_alone(self.user) and not self.table.match.holds_secrets
        return self.player.looking_at is not None and is_open

    def _why_no_playing_on(self) -> None:
        raise (
            IllegalMove("no-undo-after-look")
            if self.table.match.holds_secrets
            else IllegalMove("not-your-sheet")
        )

    def _play_on(self, *first: str) -> None:
        moves = self.player.shown

        def begin() -> None:
            self.page.post_message(SitDown(play_on(self.session.host, self.table, moves, *first)))

        counts = self.table.storage.counts and not self.table.match.over
        question = self.words("play-on.question" if counts else "play-on.question.uncounted")
        title = self.words("action.play-on")
        self.page.app.push_screen(Question(self.session, title, question, begin, harmless=True))

    @property
    def takes_typed_moves(self) -> bool:
        return self._may_play_on() and self.arrows_step

    def enter_move(self, typed: str) -> None:
        """The game's own next move steps forward. Any other offers to play on from here with it."""
        match, moves = self.table.match, self.player.shown
        move = match.until(moves).read(typed).text
        if match.moves[moves : moves + 1] == [move]:
            self.look_at(moves + 1)
        else:
            self._play_on(move)
