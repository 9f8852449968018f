"""What stands in for a stage that has met a fault."""

from collections.abc import Sequence

from tui.actions import Offer, Press
from tui.boards.game_view import GameView, Size
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, wrap


def paint_message(canvas: Canvas, text: str, ink: colours.Colour = colours.WARNING) -> None:
    """In the middle, in the place of whatever was there."""
    canvas.fill(canvas.area, colours.BACKDROP)
    lines = wrap(text, min(50, canvas.width - 2))
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(Rect(0, y, canvas.width), line, ink)


class BrokenView(GameView):
    """It asks the game nothing. Moves can still be typed and taken back."""

    def size(self, width: int, height: int) -> Size:
        return width, height

    def paint(self, canvas: Canvas) -> None:
        paint_message(canvas, self.player.words("prompt.cannot-draw"))

    def paint_side(self, canvas: Canvas) -> None:
        pass

    def reset(self) -> None:
        pass

    def act(self, press: Press) -> None:
        pass

    def offers(self) -> Sequence[Offer]:
        return [Offer("type")]

    def show_hint(self, move: object) -> None:
        pass
