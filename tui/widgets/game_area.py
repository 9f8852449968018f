"""The middle of every screen that shows a game: the board or the dice tray, and the panel or the sheet."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from tui.actions import Action
from tui.boards.game_view import AnyGameView, Size
from tui.boards.panels.clocks import clock_rows
from tui.boards.panels.trophy import CONFETTI_FRAMES, paint_confetti, paint_trophy
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import draw_message
from tui.paint.terminal_style import TerminalStyle
from tui.session import UserSession
from tui.store.talk import Message
from tui.widgets.canvas_widget import BoardWidget, DiceTray, ScoreSheet, SidePanel
from tui.widgets.chat import ChatPanel
from tui.widgets.clocks import ClockPanel
from tui.widgets.rest import after

_FEWEST_CHAT_ROWS, _WHOLE_PANEL = 3, 10
_BAR_ROWS = 2  # the title and the footer
_CONFETTI_SECONDS = 0.09


def arrange(view: AnyGameView, space: Size) -> tuple[Rect, Rect]:
    """The board, and the side panel, which has no width where it is folded away.

    The board shrinks for its side panel, but not below its size at 80x24. In a narrow window the panel
    lies below it.
    """
    if own := view.places(*space):
        return own
    (columns, rows), (width, height), side = space, view.size(*space), 0
    beside = view.size(columns - view.side_width - 3, rows)
    usual = view.size(min(columns, 77 - view.side_width), min(rows, 20))
    if usual[0] <= beside[0] <= columns - view.side_width - 3 and beside[1] <= max(rows, height):
        width, height = beside
        side = min(view.widest_side, columns - width - 3)
    elif (above := view.size(columns, rows - view.rows_below))[1] + view.rows_below <= rows:
        width, height = above
        return Rect(0, 0, width, height), Rect(0, height, max(width, view.side_width), rows - height)
    gap = 2 if side > view.side_width + 8 else 1
    if gap == 2 and width + side + 4 > columns:
        side -= 1
    return Rect(0, 0, width, height), Rect(width + gap, 0, side, height)


def paint_game(view: AnyGameView, board: Rect, side: Rect, terminal: TerminalStyle) -> tuple[Canvas, Canvas]:
    """The board and the side panel, with the trophy on one of them when the game is won."""
    player = view.player
    left, right = Canvas(board.width, board.height, terminal), Canvas(side.width, side.height, terminal)
    view.resize(board, side)
    view.paint(left)
    trophy = view.trophy_place(board, side) if player.has_winner and not view.delay() else None
    under_panel = trophy is not None and (trophy.x, trophy.bottom) == (side.x, side.bottom)
    if side.width:
        view.paint_side(
            right.part(Rect(0, 0, side.width, trophy.y - side.y)) if trophy and under_panel else right
        )
    if trophy:
        on_side = side.holds(trophy.x, trophy.y)
        place = right.part(trophy._replace(x=0, y=trophy.y - side.y)) if on_side else left.part(trophy)
        paint_trophy(place, player)
    return left, right


def _chat_rows(view: AnyGameView, side: Rect, rows: int) -> int:
    """The chat gets only rows that the moves or the sheet can spare."""
    spare = rows - side.y - min(side.height, view.side_rows)
    return min(spare, max(5, rows * 2 // 7)) if spare >= _FEWEST_CHAT_ROWS else 0


class GameArea(Horizontal):
    """Fits a game's view into the window, plays its animations, and lets confetti fall.

    `prompt_rows` says how many rows its screen needs below it. Each frame is advanced inside `guard`.
    """

    BLANK = True  # it is rendered with every step of the cursor, and is only a background

    def __init__(
        self,
        session: UserSession,
        prompt_rows: Callable[[], int],
        *,
        has_sheet: bool = False,
        has_clock: bool = False,
        guard: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        super().__init__(id="body")
        self._session = session
        self._prompt_rows = prompt_rows
        self._guard = guard
        self._view: AnyGameView | None = None
        self._chat: Sequence[Message] = ()
        self._version = 0  # of the table, when the view was last painted
        self._frame_timer: Timer | None = None
        self._confetti_frame = 0  # 0 while none falls
        self._painted_for: object = None  # the size and the terminal; None once the game may have changed
        self.board = DiceTray() if has_sheet else BoardWidget()
        self.board.forgives_misses = session.profile.by_touch
        self.panel = ScoreSheet() if has_sheet else SidePanel()
        self.chat = ChatPanel()
        self._clocks = ClockPanel(session.shell) if has_clock else None
        self._side = Vertical(*([self._clocks] if self._clocks else []), self.panel, self.chat, id="side")
        self.hides_panel = False  # the panel is folded away, or only a strip of it is shown
        self.panel_alone = False
        self._places: tuple[Rect, Rect, int] | None = None

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._side

    @property
    def shows_chat(self) -> bool:
        return self._side.display and self.chat.display

    @property
    def hides_clocks(self) -> bool:
        return self._clocks is not None and not self._clocks.display

    def toggle_panel(self) -> None:
        """In a window too small for both, the panel takes the board's place."""
        self.panel_alone = not self.panel_alone

    # Animation

    @property
    def is_animating(self) -> bool:
        return self._frame_timer is not None

    def animate_move(self, view: AnyGameView) -> None:
        """Plays the last move out, unless animations are off or the room is too busy."""
        if self._session.pause:
            view.begin()
            room = self._session.room
            if view.delay() and room and not room.allows_animation():
                view.skip()

    def celebrate(self) -> None:
        if self._session.pause:
            self._confetti_frame = 1

    def skip_animation(self, view: AnyGameView | None) -> None:
        self._confetti_frame = 0
        if view:
            view.skip()

    def reset(self) -> None:
        """Stops all that moves, because another position is to be shown."""
        self._confetti_frame = 0
        self.invalidate()
        if self._frame_timer:
            self._frame_timer.stop()
            self._frame_timer = None

    def _schedule_frame(self, view: AnyGameView) -> None:
        delay = view.delay() or (_CONFETTI_SECONDS if self._confetti_frame else None)
        if self._frame_timer is None and delay is not None:
            self._frame_timer = after(delay, self, self._next_frame)

    def _next_frame(self) -> None:
        self._frame_timer = None
        self.invalidate()
        with self._guard():
            if view := self._view:
                if self._confetti_frame and view.delay() is None:
                    self._confetti_frame = (self._confetti_frame + 1) % CONFETTI_FRAMES
                view.advance()
                if view.delay() and self._version == view.player.table.version and self.screen.is_active:
                    # The words around the game change only once its animation has ended.
                    self._session.shell.show_at_once(lambda: self.show_game(view, self._chat))
                    return
        self._session.shell.redraw()

    # Size and painting

    @property
    def _space(self) -> Size:
        columns, rows = self.app.size
        return columns, max(0, rows - _BAR_ROWS - self._prompt_rows())

    def invalidate(self) -> None:
        self._painted_for = None

    def _place(self, board: Rect, side: Rect, chat_rows: int = 0) -> None:
        if self._places != (board, side, chat_rows):
            self._places = (board, side, chat_rows)
            self.board.styles.width, self.board.styles.height = board.width, board.height
            self._side.styles.width, self._side.styles.height = side.width, side.height
            self._side.styles.margin = (0, 0, 0, 0 if side.y else side.x - board.right)
            self.styles.layout = "vertical" if side.y else "horizontal"
            self.chat.styles.height = chat_rows
            if self._clocks:
                self._clocks.display = side.width > 0 and side.height > 0
            self._side.display, self.chat.display = side.width > 0, chat_rows > 0

    def show_message(self, text: str) -> None:
        """In place of a game."""
        self._view = None
        self._paint_message(text)

    def _paint_message(self, text: str) -> None:
        canvas = Canvas(*self._space, self._session.terminal)
        draw_message(canvas, text, colours.WARNING)
        self._place(canvas.area, Rect(canvas.width, 0, 0, 0))
        self.board.show(canvas)

    def show_game(
        self, view: AnyGameView, chat: Sequence[Message] = (), *, only_if_invalid: bool = False
    ) -> None:
        """With `only_if_invalid`, it is painted only after `invalidate` or a change of size or colours."""
        self._view, self._chat, self._version = view, chat, view.player.table.version
        wanted = (self._space, self._session.terminal)
        if not (only_if_invalid and self._painted_for == wanted):
            self._paint_game(view, chat, *wanted)
        self._painted_for = wanted
        self._schedule_frame(view)
        if self._clocks:
            self._clocks.keep_ticking(view.player)

    def _paint_clocks(self, view: AnyGameView, side: Rect, terminal: TerminalStyle) -> Rect:
        """Returns what is left of the side for the panel."""
        if not (self._clocks and self._clocks.display):
            return side
        self._clocks.styles.height = rows = clock_rows(side)
        self._clocks.show_clocks(view.player, Canvas(side.width, rows, terminal))
        return side._replace(y=side.y + rows, height=side.height - rows)

    def _paint_game(
        self, view: AnyGameView, chat: Sequence[Message], space: Size, terminal: TerminalStyle
    ) -> None:
        player, (board, side) = view.player, arrange(view, space)
        if board.width > space[0] or board.height > space[1]:
            too_small = player.words("prompt.too-small", columns=board.width, rows=board.height + 4)
            self._paint_message(too_small)
            return
        is_whole = side.width and (side.y == 0 or side.height >= _WHOLE_PANEL)
        self.hides_panel = view.side_width > 0 and not is_whole
        self.panel_alone = self.panel_alone and self.hides_panel
        if self.panel_alone:
            self._show_panel(view, Rect(0, 0, *space), terminal)
            return
        chat_rows = _chat_rows(view, side, space[1]) if chat and side.width else 0
        needed = min(side.height, view.side_rows) + chat_rows
        side = side._replace(height=max(side.height, needed))
        self._place(board, side, chat_rows)
        if chat_rows:
            self.chat.show_chat(chat, player.words, side.width, chat_rows)
        side = self._paint_clocks(view, side._replace(height=side.height - chat_rows), terminal)
        left, right = paint_game(view, board, side, terminal)
        if self._confetti_frame:
            paint_confetti(left, self._confetti_frame)
            paint_confetti(right, self._confetti_frame)
        self.board.show(left)
        shown = self.panel.canvas
        would_reveal_result = player.now.result and view.delay()  # the last die still tumbles
        if not (would_reveal_result and (shown.width, shown.height) == (right.width, right.height)):
            self.panel.show(right)

    def _show_panel(self, view: AnyGameView, side: Rect, terminal: TerminalStyle) -> None:
        self._place(Rect(0, 0, 0, side.height), side)
        side = self._paint_clocks(view, side, terminal)
        canvas = Canvas(side.width, side.height, terminal)
        canvas.link(canvas.area, Action.PANEL)
        view.resize(Rect(0, 0, 0, 0), side)
        view.paint_side(canvas)
        self.panel.show(canvas)
