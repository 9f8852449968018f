"""What all dialogs share: a frame, a title, and a line for what went wrong."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tui.actions import Offer, Press
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of


class Dialog(ABC):
    """It closes by setting `done`; Esc and a click outside do that for it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.done = False

    @abstractmethod
    def size(self, width: int, height: int) -> tuple[int, int]:
        """The size of its contents, given the most that they can have."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def act(self, press: Press) -> None: ...

    def offers(self) -> Sequence[Offer]:
        return [Offer("choose")]

    def type_key(self, key: str, character: str | None) -> bool:
        """Takes a key as text, before it becomes an action."""
        return False

    def paint_framed(self, canvas: Canvas) -> None:
        most = max(1, canvas.width - 6), max(1, canvas.height - 2)
        width, height = map(min, self.size(*most), most)
        box = canvas.area.centred(min(max(width, width_of(self.title)), most[0]) + 6, height + 2)
        canvas.fill(box, colours.PANEL)
        canvas.link(box, "nothing")
        rule = "─" * (box.width - 2)
        canvas.text(box.x, box.y, f"╭{rule}╮", colours.GOLD)
        canvas.text(box.x, box.bottom - 1, f"╰{rule}╯", colours.GOLD)
        for y in range(box.y + 1, box.bottom - 1):
            canvas.text(box.x, y, "│", colours.GOLD)
            canvas.text(box.right - 1, y, "│", colours.GOLD)
        canvas.text(box.x + 2, box.y, f" {fit(self.title, box.width - 6)} ", colours.GOLD, bold=True)
        self.paint(canvas.part(Rect(box.x + 3, box.y + 1, box.width - 6, height)))
