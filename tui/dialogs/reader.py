"""A page to read and scroll: the rules, the keys, an export."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tui.actions import Offer, Press
from tui.dialogs.dialog import Dialog
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.text.pages import Line

_INKS = {"title": colours.GOLD, "heading": colours.GOLD, "text": colours.TEXT, "diagram": colours.GOOD}
_WIDEST = 78


def paint_page(canvas: Canvas, lines: Sequence[Line]) -> None:
    for y, line in enumerate(lines):
        canvas.text(0, y, line.text, _INKS[line.kind], bold=line.kind == "heading")


def opening(page: Sequence[Line], rows: int) -> Sequence[Line]:
    """As many whole paragraphs and items as fit. Diagrams are left to the full page."""
    prose = [line for at, line in enumerate(page) if "diagram" not in (line.kind, page[at - 1].kind)]
    ends = [
        end
        for end, (line, following) in enumerate(pairwise([*prose, Line("")]), 1)
        if line.text and line.kind == "text" and following.text[:1] in ("", "•", "*")
    ]
    return prose[: max((end for end in ends if end <= rows), default=0)]


class Reader(Dialog):
    """`lay_out` gives the lines for a width."""

    def __init__(self, title: str, lay_out: Callable[[int], Sequence[Line]]) -> None:
        super().__init__(title)
        self._lay_out = lay_out
        self._lines: Sequence[Line] = ()
        self._width = self._top = 0
        self._height = 10

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, _WIDEST)
        if width != self._width:
            self._width, self._lines = width, self._lay_out(width - 2)
        return width, len(self._lines)

    def paint(self, canvas: Canvas) -> None:
        self._height, hidden = canvas.height, len(self._lines) - canvas.height
        self._top = max(0, min(self._top, hidden))
        paint_page(canvas, self._lines[self._top : self._top + canvas.height])
        if hidden > 0:
            thumb = round(self._top / hidden * (canvas.height - 1))
            for y in range(canvas.height):
                canvas.text(
                    canvas.width - 1, y, *(("█", colours.GOLD) if y == thumb else ("│", colours.FAINT))
                )
                canvas.link(Rect(canvas.width - 2, y, 2), "page-up" if y < thumb else "page-down")

    def type_key(self, key: str, character: str | None) -> bool:
        if key == "space":
            self.act(Press("page-down"))
        return key == "space"

    def act(self, press: Press) -> None:
        page = max(1, self._height - 2)
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page, "first": -self._top, "last": 10**9}
        self._top = max(
            0, self._top + (3 * press.value if press.action == "scroll" else steps.get(press.action, 0))
        )
        self.done = press.action in ("choose", "rules", "quit")

    def offers(self) -> Sequence[Offer]:
        return [Offer("down"), Offer("page-down")]
