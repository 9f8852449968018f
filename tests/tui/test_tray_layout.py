"""The tray has room for what a new dice game may bring."""

import pytest

from tui.boards.dice.presses import Decide, MoveCursor
from tui.boards.dice.tray import ShownDie, Tray, paint_strip, paint_tray
from tui.paint.canvas import Canvas
from tui.paint.shapes import PaintedButton
from tui.paint.terminal_style import TerminalStyle


def test_buttons_that_do_not_fit_are_reached_by_arrows():
    def presses(current):
        canvas = Canvas(31, 12, TerminalStyle())
        buttons = [PaintedButton(f"Button {at}", Decide(at), at == current) for at in range(5)]
        paint_tray(canvas, Tray("", (), buttons=buttons))
        return {press for _, press in canvas.links}

    assert presses(0) == {Decide(0), Decide(1), MoveCursor(Decide(2))}
    assert presses(2) == {MoveCursor(Decide(1)), Decide(2), Decide(3), MoveCursor(Decide(4))}


@pytest.mark.parametrize(("paint", "size"), [(paint_tray, (37, 20)), (paint_strip, (78, 5))])
@pytest.mark.parametrize("count", [5, 6])
def test_five_and_six_dice_fit_the_tray(paint, size, count):
    canvas = Canvas(*size, TerminalStyle())
    paint(canvas, Tray("", [ShownDie(6, press=Decide(at)) for at in range(count)]))
    assert sum(cell[0] == "●" for row in canvas.rows for cell in row) == 6 * count
    assert len({rect.width for rect, _ in canvas.links}) == 1
