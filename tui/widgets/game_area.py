"""The middle of the table screen: the board or the dice tray, and beside it the panel or the sheet."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tui.actions import Action
from tui.boards.game_view import AnyGameView, Size
from tui.boards.panels.trophy import paint_confetti, paint_trophy
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import draw_message
from tui.paint.terminal_style import TerminalStyle
from tui.store.talk import Message
from tui.widgets.canvas_widget import BoardWidget, DiceTray, ScoreSheet, SidePanel
from tui.widgets.chat import ChatPanel

_FEWEST_CHAT_ROWS, _WHOLE_PANEL = 3, 10


def arrange(view: AnyGameView, room: Size) -> tuple[Rect, Rect]:
    """The board, and the side panel, which has no width where it is folded away.

    The board shrinks for its side panel, but not below its size at 80x24. In a narrow window the panel
    lies below it.
    """
    if own := view.places(*room):
        return own
    (columns, rows), (width, height), side = room, view.size(*room), 0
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
    """The board and the side panel, with the cup on one of them when the game is won."""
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
    BLANK = True  # it is rendered with every step of the cursor, and has only a ground

    def __init__(self, *, has_sheet: bool) -> None:
        super().__init__(id="body")
        self.board = DiceTray() if has_sheet else BoardWidget()
        self.panel = ScoreSheet() if has_sheet else SidePanel()
        self.chat = ChatPanel()
        self._side = Vertical(self.panel, self.chat, id="side")
        self.hides_panel = False  # or shows only a strip of it
        self.panel_alone = False
        self._places: tuple[Rect, Rect, int] | None = None

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._side

    @property
    def shows_chat(self) -> bool:
        return self._side.display and self.chat.display

    def _place(self, board: Rect, side: Rect, chat_rows: int = 0) -> None:
        if self._places != (board, side, chat_rows):
            self._places = (board, side, chat_rows)
            self.board.styles.width, self.board.styles.height = board.width, board.height
            self._side.styles.width, self._side.styles.height = side.width, side.height
            self._side.styles.margin = (0, 0, 0, 0 if side.y else side.x - board.right)
            self.styles.layout = "vertical" if side.y else "horizontal"
            self.chat.styles.height = chat_rows
            self._side.display, self.chat.display = side.width > 0, chat_rows > 0

    def show_message(self, text: str, room: Size, terminal: TerminalStyle) -> None:
        canvas = Canvas(*room, terminal)
        draw_message(canvas, text, colours.WARNING)
        self._place(canvas.area, Rect(canvas.width, 0, 0, 0))
        self.board.show(canvas)

    def show_game(
        self,
        view: AnyGameView,
        room: Size,
        terminal: TerminalStyle,
        confetti: int = 0,
        chat: Sequence[Message] = (),
    ) -> None:
        player, (board, side) = view.player, arrange(view, room)
        if board.width > room[0] or board.height > room[1]:
            too_small = player.words("prompt.too-small", columns=board.width, rows=board.height + 4)
            self.show_message(too_small, room, terminal)
            return
        is_whole = side.width and (side.y == 0 or side.height >= _WHOLE_PANEL)
        self.hides_panel = view.side_width > 0 and not is_whole
        self.panel_alone = self.panel_alone and self.hides_panel
        if self.panel_alone:
            self._show_panel(view, Rect(0, 0, *room), terminal)
            return
        chat_rows = _chat_rows(view, side, room[1]) if chat and side.width else 0
        needed = min(side.height, view.side_rows) + chat_rows
        side = side._replace(height=max(side.height, needed))
        self._place(board, side, chat_rows)
        if chat_rows:
            self.chat.show_chat(chat, player.words, side.width, chat_rows)
        side = side._replace(height=side.height - chat_rows)
        left, right = paint_game(view, board, side, terminal)
        if confetti:
            paint_confetti(left, confetti)
            paint_confetti(right, confetti)
        self.board.show(left)
        shown = self.panel.canvas
        gives_away = player.now.result and view.delay()  # the last die still tumbles
        if not (gives_away and (shown.width, shown.height) == (right.width, right.height)):
            self.panel.show(right)

    def _show_panel(self, view: AnyGameView, side: Rect, terminal: TerminalStyle) -> None:
        canvas = Canvas(side.width, side.height, terminal)
        canvas.link(canvas.area, Action.PANEL)
        view.resize(Rect(0, 0, 0, 0), side)
        view.paint_side(canvas)
        self._place(Rect(0, 0, 0, side.height), side)
        self.panel.show(canvas)
