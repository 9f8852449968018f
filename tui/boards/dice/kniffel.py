"""The table of Kniffel. Its block comes first, and the tray takes what is left."""

from rules import IllegalMove
from rules.chance import read_faces
from rules.games.dice.engine import RESULT, Move, faces_of
from rules.games.dice.kniffel import DICE, ROWS, Kniffel, free_rows, points_by_row
from tui.actions import Action, Digit, Letter, Offer, PickRow, Press
from tui.boards.cursor import TABS
from tui.boards.dice.kniffel_sheet import LEAST_HEIGHT, ROW_KEYS, KniffelSheet
from tui.boards.dice.tray import Tray, paint_finger_strip, paint_low_strip
from tui.boards.dice.tray_input import TrayInput
from tui.boards.dice.view import TROPHY_ROWS, DiceView
from tui.cycle import stepped
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.table.player_view import PlayerView

_POINT_DIGITS = 2
_NARROWEST_TRAY, _STRIP_ROWS = 31, 5
_FINGER_ROWS = (7, 11)  # the strip with large keys, at least and at most


class KniffelInput(TrayInput):
    """On the sheet a turn is five dice and a row's key, or a row and its points.

    No row is chosen at first, so an Enter typed from habit writes nothing.
    """

    for_fingers = False

    def __init__(self, player: PlayerView[Kniffel]) -> None:
        super().__init__(player)
        self._kniffel = player
        if self.short:
            self.rows = free_rows(player.state.own.cards[player.state.seat])

    @property
    def has_dice(self) -> bool:
        return bool(self.short) and len(self.entry.typed) == DICE

    @property
    def has_points(self) -> bool:
        """Whether what is typed can only be points, or is meant for a row that is chosen."""
        typed = self.entry.typed
        is_number = bool(self.short) and 0 < len(typed) <= _POINT_DIGITS
        return is_number and (self.row is not None or not set(typed) <= set("123456"))

    def offers(self) -> dict[int, int]:
        """What each free row would bring."""
        if not (self.has_dice or self.decisions):
            return {}
        points = points_by_row(read_faces(self.entry.typed) if self.short else faces_of(self._kniffel.state))
        return {row: points[row] for row in self.rows}

    def stops(self) -> list[Press]:
        if not self.short:
            return super().stops()
        return [Action.ENTER] if self.row is not None and (self.has_dice or self.has_points) else []

    def keypad(self) -> str:
        """A finger taps a row before its points, so until then the faces can have large keys."""
        if not self.short:
            return super().keypad()
        wants_points = self.row is not None and not self.has_dice
        return "1234567890" if wants_points or not self.for_fingers else "123456"

    def act(self, press: Press) -> None:
        if not self.short:
            super().act(press)
            return
        self.stray = ""
        if press in (Action.UP, Action.DOWN, *TABS):
            step = -1 if press in (Action.UP, Action.PREVIOUS) else 1
            self.row = self.rows[min(0, step)] if self.row is None else stepped(self.rows, self.row, step)
        elif isinstance(press, Digit):
            self._add_digit(press.text)
        elif isinstance(press, Letter):
            self._write_by_key(press.text)
        elif isinstance(press, PickRow) and press.row in self.rows:
            # A row is lower than a fingertip, so the first tap only shows it.
            is_sure, self.row = self.row == press.row or not self._player.words.by_touch, press.row
            if is_sure and (self.has_dice or self.has_points):
                self._write(press.row)
        elif press in (Action.CHOOSE, Action.ENTER):
            if self.row is None or not self.entry.typed:
                raise IllegalMove("choose-row" if self.entry.typed else "type-dice-first")
            self._write(self.row)
        self.cursor = Action.ENTER

    def _add_digit(self, digit: str) -> None:
        if not self.has_dice:
            typed = self.entry.typed + digit
            if len(typed) > _POINT_DIGITS:
                read_faces(typed)
            self.entry.typed = typed
        else:
            self._write_by_key(digit)

    def _write_by_key(self, key: str) -> None:
        if key not in ROW_KEYS:
            raise IllegalMove("choose-row")
        self._write(ROW_KEYS.index(key))

    def _write(self, row: int) -> None:
        self._player.play(f"{RESULT} {self.entry.typed} {ROWS[row]}")

    @property
    def has_begun(self) -> bool:
        return super().has_begun or (bool(self.short) and self.row is not None)

    def clear(self) -> bool:
        had_row = bool(self.short) and self.row is not None
        self.row = None if self.short else self.row
        return super().clear() or had_row

    def take_over(self, old: TrayInput) -> None:
        if self.short and old.short and old.turn == self.turn:
            self.entry, self.row = old.entry, old.row if old.row in self.rows else None

    def reopen(self, move: Move) -> None:
        if self.short and move.word == RESULT:
            self.entry.typed, self.row = "".join(map(str, move.values)), ROWS.index(move.text)
            self.cursor = Action.ENTER
        else:
            super().reopen(move)


class KniffelView(DiceView):
    player: PlayerView[Kniffel]
    pending: KniffelInput
    sheet: KniffelSheet

    def new_sheet(self) -> KniffelSheet:
        return KniffelSheet(self.player)

    def new_input(self) -> KniffelInput:
        return KniffelInput(self.player)

    def take_at_any_time(self, press: Press) -> bool:
        if press in (Action.UP, Action.DOWN) and self.pending.rows:
            return False
        return super().take_at_any_time(press)

    @property
    def takes_letters(self) -> bool:
        return bool(self.pending.short and self.pending.entry.typed)

    def cancel(self) -> bool:
        cancelled = super().cancel()
        self._point_at_row()
        return cancelled

    def task(self) -> str:
        if self.pending.stops() == [Action.ENTER] and self.player.words.by_touch:
            return self.player.game_words("prompt.row-again")
        if self.pending.has_dice and not self.pending.stray:
            return self.player.game_words("prompt.row-key")
        if self.pending.short and self.pending.row is not None:
            return self.player.game_words("prompt.points")
        return super().task()

    def _main_offers(self) -> list[Offer]:
        if not self.pending.short:
            return super()._main_offers()
        game_words = self.player.game_words
        row = Offer(Action.DOWN, game_words("action.row"), for_keys=True)
        if self.pending.stops():
            return [Offer(Action.CHOOSE, game_words("action.enter")), row]
        return [row] if self.pending.has_dice else [Offer(Action.DIGIT), row]

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """Side by side where a few players fit, and else the tray is a strip above the block."""
        beside = width - _NARROWEST_TRAY - 1
        if beside >= min(self.sheet.least_width(), 44):
            spare = max(0, beside - self.sheet.width_for_all())
            tray = min(_NARROWEST_TRAY + spare, 57 if height >= 26 else 37)
            side, rows = min(width - tray - 1, self.sheet.width_for_all() + 30), min(height, 37)
            return Rect(0, 0, tray, rows), Rect(tray + 1, 0, side, rows)
        if width < _NARROWEST_TRAY or height < _STRIP_ROWS + LEAST_HEIGHT // 2:
            return None
        strip = _STRIP_ROWS + (height > _STRIP_ROWS + LEAST_HEIGHT)
        if self.layout.suits_fingers(width):
            strip = max(_FINGER_ROWS[0], min(height - LEAST_HEIGHT, _FINGER_ROWS[1]))
            self.layout.finger_rows = strip
        return Rect(0, 0, width, strip), Rect(0, strip, width, height - strip)

    def _tray(self) -> Tray:
        self.pending.for_fingers = self.layout.for_fingers
        tray = super()._tray()
        return tray._replace(dice=(), slip=self._slip()) if self.pending.has_points else tray

    def paint(self, canvas: Canvas) -> None:
        if self.layout.is_strip and self.layout.for_fingers and self.player.has_winner:
            canvas.fill(canvas.area, colours.FELT)
            canvas = canvas.part(canvas.area._replace(height=canvas.height - TROPHY_ROWS))
        if self.layout.is_strip:
            (paint_finger_strip if self.layout.for_fingers else paint_low_strip)(canvas, self._tray())
        else:
            super().paint(canvas)

    def paint_side(self, canvas: Canvas) -> None:
        self.sheet.offers = {} if self._tumbles else self.pending.offers()
        self.sheet.shows_keys = self.pending.has_dice and not self.player.words.by_touch
        super().paint_side(canvas)

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        if self.layout.is_strip and self._tray().dice:
            rows = TROPHY_ROWS if self.layout.for_fingers else 0  # the low strip has no room beside the dice
            return board._replace(y=board.bottom - rows, height=rows)
        return super().trophy_place(board, side)
