"""How the table screen keeps up with its table: the game view, its animations, and input that came early."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual.app import ComposeResult
from textual.timer import Timer

from tui.boards import view_for
from tui.boards.game_view import AnyGameView
from tui.boards.panels.trophy import CONFETTI_FRAMES
from tui.screens.play.remote_play import RemotePlay
from tui.screens.routes import ShowLobby
from tui.session import UserSession
from tui.table.faults import FaultError, contained
from tui.table.table import Table
from tui.widgets.game_area import GameArea
from tui.widgets.rest import after

_CONFETTI_SECONDS = 0.09


class LiveTable(RemotePlay):
    """After a fault `view` is None, until the position changes."""

    def __init__(self, session: UserSession, table: Table, looking_at: int | None = None) -> None:
        super().__init__(session, table)
        self.player.looking_at = looking_at
        self.player.link = session.shell if session.profile.animated else None
        self.view: AnyGameView | None = None
        self.area = GameArea(has_sheet=table.match.rules.has_sheet)
        self._early: Callable[[], object] | None = None  # came in the computer's turn; more input waits
        self._hint = ""
        self._result_unseen = False
        self._entered_by_digit = False
        self._confetti = 0  # its frame, while it falls
        self._shown: object = None
        self._painted: object = None  # None once the board may have changed
        self._played = len(table.match.plies)
        self._frame: Timer | None = None
        self._turned_out = False
        self._ends_playback = False  # the key in hand does, and must not also make a move
        self._stepped = False  # the playback has gone on by a move

    def compose_body(self) -> ComposeResult:
        yield self.area
        yield self.line

    @contextmanager
    def _view_guarded(self) -> Iterator[None]:
        try:
            with contained(self.table.match.game):
                yield
        except FaultError:
            if self.view:
                self.view = None
                self.session.shell.redraw()

    def before_input(self) -> None:
        self._ends_playback = self.playback.running
        self.playback.stop()
        self._catch_up()
        super().before_input()

    def table_changed(self) -> None:
        self._painted = None
        super().table_changed()

    def _catch_up(self) -> None:
        player, table = self.player, self.table
        player.words = self.words
        if (shown := (table.version, player.looking_at, player.own_seats)) == self._shown:
            return
        moved, self._played = len(table.match.plies) > self._played, len(table.match.plies)
        self._shown, self._hint, self.complaint, self._confetti = shown, "", "", 0
        self._result_unseen = moved and table.match.over
        self.chat_passed = len(table.chat) if moved else self.chat_passed
        stepped, self._stepped = self._stepped, False
        self.workers.cancel_node(self)
        self._stop_animation()
        self._painted = None
        with self._view_guarded():
            self.view = self.view or view_for(player)
            self.view.reset()
            if (stepped or (moved and player.looking_at is None)) and self.session.pause:
                self.view.begin()
                if self.view.delay() and self.session.room and not self.session.room.allows_animation():
                    self.view.skip()
                won = player.looking_at is None and not set(table.match.winners).isdisjoint(player.own_seats)
                self._confetti = int(won)
        mover = player.now.seat
        remote = mover is not None and table.seats[mover].user in table.others(player.user)
        if moved and remote and player.is_on_turn and self.session.settings.choice("bell") == "on":
            self.app.bell()

    def _take_early_input(self) -> None:
        """What is left at the end was meant for a game that is over."""
        table, early = self.table, self._early
        if early and table.computer_to_move and not table.opponent.failed:
            table.opponent.hurry()
        elif early:
            self._early = None
            self.session.shell.release_input(drop=table.match.over)
            if not (table.match.over or table.computer_to_move):
                self.player.mark_seen()
                with self.guard():
                    early()
                self._catch_up()

    @property
    def _holding(self) -> bool:
        waiting = self.table.computer_to_move and bool(self.player.own_seats) and not self._early
        return waiting and self.view is not None and self.view.holds()

    def _stop_animation(self) -> None:
        if self._frame:
            self._frame.stop()
            self._frame = None

    def _next_frame(self) -> None:
        self._frame = self._painted = None
        with self._view_guarded():
            if self.view and self._confetti and self.view.delay() is None:
                self._confetti = (self._confetti + 1) % CONFETTI_FRAMES
            if self.view:
                self.view.advance()
        self.session.shell.redraw()

    def _play_back(self) -> None:
        self._frame = self._painted = None
        if self.playback.running:
            self.playback.step()
            self._stepped = True
        self.session.shell.redraw()

    def update_body(self) -> None:
        table, session = self.table, self.session
        if table.closed and not self._turned_out:
            self._turned_out = True
            self.post_message(ShowLobby())
        if session.user == table.terms.owner:
            table.opponent.pause = session.pause
        self._catch_up()
        self._take_early_input()
        self.tell_lobby()
        self._result_unseen = self._result_unseen and bool(self.view and self.view.delay())
        self.player.mark_seen()
        room = (self.app.size.width, max(0, self.app.size.height - 2 - self.prompt_rows))
        with self._view_guarded():
            if session.user == table.terms.owner:
                table.opponent.hold(self._holding)
            if self.view:
                # What is typed into the entry line changes nothing on the board.
                if not self.line.is_open or self._painted != (room, session.terminal):
                    chat = session.heard(table.chat)
                    self.area.show_game(self.view, room, session.terminal, self._confetti, chat)
                self._painted = None if self._hint else (room, session.terminal)
                self.chat_read = len(table.chat) if self.area.shows_chat else self.chat_read
                delay = self.view.delay() or (_CONFETTI_SECONDS if self._confetti else None)
                if self._frame is None and delay is not None:
                    self._frame = after(delay, self, self._next_frame)
                elif self._frame is None and self.playback.running:
                    self._frame = after(session.pause, self, self._play_back)
        if self.view is None:
            self.area.show_message(self.words("prompt.cannot-draw"), room, session.terminal)

    @property
    def prompt_rows(self) -> int:
        """A phone has rows to spare, and needs two for a sentence."""
        columns, rows = self.app.size
        return 4 if columns < 60 and rows >= 28 else 2
