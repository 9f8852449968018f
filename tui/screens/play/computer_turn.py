"""What the table screen does while the computer is to move."""

from collections.abc import Callable

from tui.screens.page import Page
from tui.screens.play.live_view import LiveView
from tui.screens.play.part import Part
from tui.table.player_view import AnyPlayerView


class ComputerTurn(Part):
    """Sets the computer's pace, and keeps input that came during its turn for the user's own."""

    def __init__(self, page: Page, player: AnyPlayerView, live: LiveView) -> None:
        super().__init__(page, player)
        self._live = live
        self._deferred: Callable[[], object] | None = None

    @property
    def is_held(self) -> bool:
        """Whether the computer waits for a key, because the view shows something that its move would hide."""
        view = self._live.view
        waiting = self.table.computer_to_move and bool(self.player.own_seats) and not self._deferred
        return waiting and view is not None and view.holds()

    def defer(self, handle_input: Callable[[], object]) -> bool:
        """During the computer's turn, keeps this input for later, holds back any more, and returns True."""
        if not (self.table.computer_to_move and self.player.own_seats):
            return False
        self._deferred = handle_input
        self.session.shell.hold_input()
        return True

    def update(self) -> None:
        is_owner = self.user == self.table.terms.owner
        if is_owner:
            self.table.opponent.pause = self.session.pause
        if self._deferred:
            self._run_deferred(self._deferred)
        if is_owner:
            with self._live.guard():
                self.table.opponent.hold(self.is_held)

    def _run_deferred(self, handle_input: Callable[[], object]) -> None:
        """If the computer's move has ended the game, the input is dropped."""
        table = self.table
        if table.computer_to_move and not table.opponent.failed:
            table.opponent.hurry()
            return
        self._deferred = None
        self.session.shell.release_input(drop=table.match.over)
        if not (table.match.over or table.computer_to_move):
            self.player.mark_seen()
            with self.page.guard():
                handle_input()
            self._live.catch_up()

    def leave(self) -> None:
        if self.user == self.table.terms.owner:
            self.table.opponent.hold(False)
