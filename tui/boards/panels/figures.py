"""How a cell of a score sheet is written. Each ink has a shape too, for terminals without colours."""

import re

from rules.sheet import Cell, Shape
from tui.paint import colours
from tui.paint.canvas import Canvas, fit, width_of
from tui.paint.colours import Colour

_INKS = {
    "plain": colours.BLUE_INK,
    "open": colours.PENCIL,
    "star": colours.RED_INK,
    "struck": colours.PENCIL,
    "printed": colours.PRINT,
}
_MARKS = {"open": "({})", "star": "★ {}", "struck": "×{}"}
_ROW = 6  # matches and dots are spaced where so many can be, so that all rows look alike
_MATCH = Colour("#b5451f", "red", 130)


def figure(value: int | None, shape: Shape, room: int, *, plain: bool) -> str:
    """Matches and dots are drawn where they fit."""
    if value is None or shape == "dash":
        return "–"
    if shape == "tick":
        return "/" if plain else "✓"
    if shape in ("matches", "dots") and 0 < value <= room:
        glyphs = ({"matches": "i", "dots": "O"} if plain else {"matches": "╿", "dots": "●"})[shape] * value
        return " ".join(glyphs) if 2 * max(value, _ROW) <= room else glyphs
    return {"dot": "O " if plain else "● ", "rubbed": ". " if plain else "○ "}.get(shape, "") + str(value)


def write_cell(canvas: Canvas, end: int, y: int, cell: Cell, *, latest: bool, form_ink: Colour) -> int:
    """Up to the column before `end`, and returns the column at which it starts."""
    plain = canvas.terminal.ascii_only
    if cell.shape == "matches" and cell.value:
        row = figure(cell.value, cell.shape, end, plain=plain)
        row = re.sub(r"\S", "·", row) if cell.ink == "struck" else row
        ink = colours.BLUE_INK if latest else colours.RULED if cell.ink == "struck" else _MATCH
        return canvas.right(end, y, row, ink, bold=True)
    text = figure(cell.value, cell.shape, end, plain=plain)
    if cell.ink == "open" and cell.value is None:
        return canvas.right(end, y, "…", colours.PENCIL)
    marked = _MARKS.get(cell.ink, "{}").format(text)
    text = fit(next((form for form in (marked, marked.replace(" ", "")) if width_of(form) <= end), text), end)
    ink = form_ink if cell.ink == "printed" else colours.RED_INK if cell.shape == "dot" else _INKS[cell.ink]
    bold = latest or cell.ink in ("star", "printed")
    canvas.text(end - width_of(text), y, text, ink, bold=bold, strike=cell.ink == "struck")
    return end - width_of(text)


def write_working(canvas: Canvas, y: int, working: str, figure_at: int, *, below: bool) -> None:
    """Under the figure, with the dice beside it if they do not fit there; or else all beside it."""
    dice, arrow, terms = re.split("(→|->)", working) if re.search("→|->", working) else ("", "", working)
    beside = min(figure_at - 1, canvas.width - 3)
    room = canvas.width - 1 if below else beside - 1  # or it would seem to belong to the column before
    text = working if width_of(working) <= room else shortened(terms.strip(), room)
    if not below:
        canvas.right(beside, y, text, colours.PENCIL)
        return
    canvas.right(canvas.width, y + 1, text, colours.PENCIL)
    if text != working and width_of(dice + arrow) < beside:
        canvas.right(beside, y, dice + arrow, colours.PENCIL)


def shortened(terms: str, room: int) -> str:
    """Closed up where they must be; nothing if even that is too long."""
    forms = (terms, re.sub(r" ([+−×÷x/-]) ", r"\1", terms))
    return next((form for form in forms if width_of(form) <= room), "")
