"""Keeps the game's view in step with the table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tui.actions import Action
from tui.boards import view_for
from tui.boards.game_view import AnyGameView
from tui.screens.commands import Command, unlisted
from tui.screens.page import Page
from tui.screens.play.part import Part
from tui.store.talk import Message
from tui.table.faults import FaultError, contained
from tui.table.player_view import AnyPlayerView
from tui.widgets.game_area import GameArea


class LiveView(Part):
    """After a fault in the game's view, `view` is None until the position changes."""

    def __init__(self, page: Page, player: AnyPlayerView) -> None:
        super().__init__(page, player)
        has_sheet, has_clock = player.match.rules.has_sheet, player.table.clock is not None
        self.view: AnyGameView | None = None
        self.area = GameArea(
            self.session, lambda: page.prompt_rows, has_sheet=has_sheet, has_clock=has_clock, guard=self.guard
        )
        self.hint = ""  # for the position in view
        self.result_unseen = False  # the game has ended, and the screen has yet to show how
        self.chat_before_move = 0  # how many lines had been said when the last move was made
        self._animates_next = False
        self._shown: object = None
        self._moves = len(player.match.plies)

    def commands(self) -> Iterable[Command]:
        return [unlisted(Action.PANEL, self.area.toggle_panel, lambda: self.area.hides_panel)]

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Catches a fault in the game's view, and drops the view."""
        try:
            with contained(self.table.match.game):
                yield
        except FaultError:
            if self.view:
                self.view = None
                self.session.shell.redraw()

    def view_offers(self, action: Action) -> bool:
        with self.guard():
            return self.view is not None and action in self.view.extras()
        return False

    def animate_next_change(self) -> None:
        """For a playback. Otherwise only a new move is animated."""
        self._animates_next = True

    def catch_up(self) -> None:
        """Resets the view if the table, the position in view or the user's seats have changed."""
        player, table = self.player, self.table
        player.words = self.words
        shown = (table.version, player.looking_at, player.own_seats)
        if shown == self._shown:
            return
        moved = len(table.match.plies) > self._moves
        self._shown, self._moves = shown, len(table.match.plies)
        self.hint = self.page.complaint = ""
        self.result_unseen = moved and table.match.over
        if moved:
            self.chat_before_move = len(table.chat)
        self.page.workers.cancel_node(self.page)  # a hint for the old position
        self._reset_view(animated=self._animates_next or (moved and player.looking_at is None))
        self._animates_next = False
        if moved:
            self._ring_for_own_turn()

    def _reset_view(self, *, animated: bool) -> None:
        player = self.player
        self.area.reset()
        with self.guard():
            self.view = self.view or view_for(player)
            self.view.reset()
            if animated:
                self.area.animate_move(self.view)
                if player.looking_at is None and set(player.match.winners) & set(player.own_seats):
                    self.area.celebrate()

    def _ring_for_own_turn(self) -> None:
        player, mover = self.player, self.player.now.seat
        by_other_guest = mover is not None and self.table.seats[mover].user in self.table.others(self.user)
        if by_other_guest and player.is_on_turn and self.session.settings.choice("bell") == "on":
            self.page.app.bell()

    def paint(self, chat: Sequence[Message], *, is_typing: bool) -> None:
        """What is typed into the entry line changes nothing on the board, so that is not painted again."""
        self.result_unseen = self.result_unseen and bool(self.view and self.view.delay())
        self.player.mark_seen()
        with self.guard():
            if self.view:
                self.area.show_game(self.view, chat, only_if_invalid=is_typing)
        if self.hint:
            self.area.invalidate()
        if self.view is None:
            self.area.show_message(self.words("prompt.cannot-draw"))
