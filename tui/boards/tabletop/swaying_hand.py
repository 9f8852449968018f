"""Mikado's swaying hand, which is to be stopped inside a window."""

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect

TRACK = 41  # places
STEP_SECONDS = 1 / 30
_WIDEST = 4.5  # places to either side of the window's middle, without any risk
_TOO_SOON = 0.25  # seconds; such a key was still meant for the grip
_SWEEPS = 8  # then the hand rests, so that an idle screen is still


class SwayingHand:
    """It is judged by the place that was on the player's screen, however late the key arrives."""

    def __init__(self, risk: int, stick: int) -> None:
        middle, reach = TRACK // 2 + stick * 7 % 13 - 4, round(_WIDEST * (1 - risk / 100) ** 2)
        self.window = range(middle - reach, middle + reach + 1)
        self._shown: list[tuple[float, int]] = []  # each place, with the time at which it was painted

    @property
    def swaying(self) -> bool:
        return bool(self._shown)

    @property
    def place(self) -> int:
        return self._shown[-1][1] if self._shown else 0

    def start(self, now: float) -> None:
        self._shown = [(now, 0)]

    def advance(self, now: float) -> None:
        """Never by more than one place, so that a busy machine cannot carry it past the window."""
        sweep, step = divmod(len(self._shown), TRACK - 1)
        self._shown.append((now, TRACK - 1 - step if sweep % 2 else step))
        if sweep == _SWEEPS:
            self._shown = []

    def stop(self, now: float, lag: float) -> int | None:
        """Where the player saw it. `lag` is the time to their screen and back. None if it sways on."""
        seen = now - lag
        if seen - self._shown[0][0] < _TOO_SOON:
            return None
        place = next(place for time, place in reversed(self._shown) if time <= seen)
        self._shown = []
        return place

    def paint(self, canvas: Canvas, y: int, place: int) -> None:
        box = Rect((canvas.width - TRACK) // 2 - 2, y, TRACK + 4, 3)
        x, window = box.x + 2, self.window
        canvas.fill(box, colours.FRAME)
        canvas.text(x, y + 1, "─" * TRACK, colours.WOOD)
        canvas.text(x + window.start, y + 1, " " * len(window), colours.IVORY, colours.CURSOR, marked=True)
        canvas.text(x + window.start - 1, y + 1, "[", colours.IVORY, bold=True)
        canvas.text(x + window.stop, y + 1, "]", colours.IVORY, bold=True)
        for row, glyph in enumerate("▼┃▲"):
            canvas.text(x + place, y + row, glyph, colours.CROWN, bold=True)
