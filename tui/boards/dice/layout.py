"""How the dice tray and the score sheet share the window."""

from tui.boards.dice.tray import Tray, finger_strip_rows, strip_rows
from tui.boards.game_view import Size
from tui.boards.large_keys import PHONE_COLUMNS
from tui.paint.canvas import Rect
from tui.table.player_view import AnyPlayerView

Places = tuple[Rect, Rect]  # of the tray and of the sheet

_SMALLEST = (31, 12)
_USUAL_WIDTH = 37
_HIGHEST_ON_A_PHONE = 22
_LOWEST_SHEET = _LOWEST_STRIP = 10


def tray_size(width: int, height: int) -> Size:
    """Of a tray that stands beside the sheet."""
    height = height - 2 if height >= 22 else height
    widest = _USUAL_WIDTH if height < 26 else 51
    return max(_SMALLEST[0], min(width, widest)), max(_SMALLEST[1], min(height, 44))


def sheet_first(width: int, height: int, tray: Size, sheet_width: int) -> Places | None:
    """The tray gets narrower, and then becomes a strip above the sheet. None where it need not, or cannot."""
    spare, rows = width - sheet_width - 4, tray[1]
    if spare >= tray[0]:
        return None
    if spare >= _USUAL_WIDTH:
        return Rect(0, 0, spare, rows), Rect(spare + 2, 0, sheet_width, rows)
    strip, rows = strip_rows(width, height), min(height, rows + 2)
    if rows < strip + _LOWEST_SHEET or width < _SMALLEST[0]:
        return None
    return Rect(0, 0, width, strip), Rect(0, strip, width, rows - strip)


class TrayLayout:
    """Whether the tray is a strip above the sheet, and whether its keys are for fingers."""

    def __init__(self, player: AnyPlayerView) -> None:
        self._player = player
        self.is_strip = self.for_fingers = False
        self.finger_rows = 0  # the strip never shrinks, so that its keys stay where they are

    def suits_fingers(self, width: int) -> bool:
        return self._player.words.by_touch or width <= PHONE_COLUMNS

    def places_for_fingers(self, width: int, height: int, with_keypad: Tray | None) -> Places | None:
        """In an upright window both take the whole width. A tray that has had a keypad is a strip."""
        if with_keypad:
            self.finger_rows = max(self.finger_rows, _LOWEST_STRIP, finger_strip_rows(with_keypad, width))
        if self.finger_rows:
            rows = min(self.finger_rows, height - _LOWEST_SHEET)
            fits = rows >= _LOWEST_STRIP and width <= 2 * height + 10
        else:
            rows = min(height - _LOWEST_SHEET, _HIGHEST_ON_A_PHONE)
            fits = rows >= _SMALLEST[1] and width <= PHONE_COLUMNS
        if not fits or width < _SMALLEST[0]:
            return None
        return Rect(0, 0, width, rows), Rect(0, rows, width, height - rows)

    def resize(self, tray: Rect, sheet: Rect) -> None:
        is_above = sheet.y > tray.y
        self.for_fingers = self._player.words.by_touch or (is_above and self.suits_fingers(sheet.width))
        has_keys = self.for_fingers and 0 < tray.height <= self.finger_rows
        self.is_strip = is_above and (tray.height < _SMALLEST[1] or has_keys)
