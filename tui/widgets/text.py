"""Text for stock widgets. It is never parsed as markup, so a player's text stays text."""

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Static

from tui.paint.canvas import fit, width_of


class Label(Static):
    """It is painted again only when its text changes."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.shown = Content()

    def show(self, text: Content | str, *, layout: bool = False) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self.shown):
            self.shown = content
            self.update(content, layout=layout)


def spread(left: Content, right: Content, width: int) -> Content:
    """A line with one text at each end."""
    return left + " " * max(0, width - left.cell_length - right.cell_length) + right


def padded(text: str, width: int) -> str:
    text = fit(text, width)
    return text + " " * (width - width_of(text))


def heading(text: str, width: int, style: str = "$muted") -> Content:
    return Content.assemble((f"{text} ", style), ("─" * (width - width_of(text) - 1), "$faint"))


def with_pointer(row: Strip) -> Strip:
    """Marks the chosen row with a sign, for terminals and eyes that cannot tell it by colour."""
    first = next(iter(row), None)
    return Strip([Segment("▸", first.style), *row.crop(1)], row.cell_length) if first else row
