"""Sends a terminal only the cells that have changed, in the colours and characters that it has.

Textual would send each changed row from its widget's left edge, with all colour codes for each piece.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import compress, count
from operator import itemgetter, ne
from typing import NamedTuple

from rich.color import Color, ColorSystem, ColorType
from rich.style import Style
from textual.strip import Strip

from tui.paint.canvas import CanvasCell, glyphs
from tui.paint.terminal_style import Depth, TerminalStyle, nearest_of_256
from tui.shell.frames import Patch

_WORTH_A_JUMP = 4  # unchanged cells; fewer are cheaper to send again than to skip
_WORTH_A_SCROLL = 60  # bytes saved
_JUMP_BYTES = 12
_GLYPH = itemgetter(0)
_CHANGED = re.compile(b"\x01+")
_SCROLLS = (1, -1, 2, -2, 3, -3)
_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_ENDINGS = {"1": "22", "3": "23", "4": "24", "7": "27", "9": "29"}
_SIXTEEN = {Color.from_ansi(number).get_truecolor(): Color.from_ansi(number) for number in range(16)}


class Pen(NamedTuple):
    """As codes for the terminal. A space needs no `ink`. Each of the `attributes` is one digit."""

    ink: str | None
    ground: str
    attributes: str = ""


TerminalCell = tuple[str, Pen]  # the second half of a wide character is ""
TerminalRows = list[list[TerminalCell]]

_UNKNOWN: TerminalCell = (" ", Pen(None, "unknown"))


class Output:
    """`rows` is what the terminal is to show."""

    def __init__(self, terminal: TerminalStyle) -> None:
        self.terminal = terminal
        self.rows: TerminalRows = []
        self._sent: TerminalRows = []
        self._pen: Pen | None = None

    def resize(self, width: int, height: int) -> None:
        if (len(self.rows[0]) if self.rows else 0, len(self.rows)) != (width, height):
            self.rows = [[_UNKNOWN] * width for _ in range(height)]
            self.forget()

    def forget(self) -> None:
        """Forgets what the terminal shows, so that everything is sent again."""
        self._sent, self._pen = [[_UNKNOWN] * len(row) for row in self.rows], None

    def lay(self, patches: Iterable[Patch]) -> None:
        painted = _converter(self.terminal.signs, light=self.terminal.light)
        for x, y, patch in patches:
            if y < len(self.rows):
                cells = self._cells_of(patch) if isinstance(patch, Strip) else list(map(painted, patch))
                _put(self.rows[y], x, cells[: max(0, len(self.rows[y]) - x)])

    def _cells_of(self, strip: Strip) -> list[TerminalCell]:
        cells: list[TerminalCell] = []
        for segment in strip:
            cells += _cells(segment.text, segment.style, self.terminal.signs)
        if cells:  # a sign may have been left out, or replaced by a narrower one
            cells += [(" ", cells[-1][1])] * (strip.cell_length - len(cells))
        return cells[: strip.cell_length]

    def changes(self) -> str:
        """The sequences that bring the terminal up to date."""
        sequences = self._scroll()
        for y, (before, after) in enumerate(zip(self._sent, self.rows, strict=True)):
            if before != after:
                column = None
                for start, end in _changed_spans(before, after):
                    sequences.append(f"\x1b[{start - column}C" if column else f"\x1b[{y + 1};{start + 1}H")
                    sequences += self._write(after[start:end])
                    # Terminals disagree about the width of some characters, and so about where they are.
                    column = end if max(map(_GLYPH, after[start:end])) < "\u2900" else None
                self._sent[y] = list(after)
        return "".join(sequences)

    def _write(self, cells: list[TerminalCell]) -> list[str]:
        sequences, last = [], None
        for glyph, pen in cells:
            if pen is not last and pen is not _UNKNOWN[1]:
                codes, self._pen = _take_up(self._pen, pen)
                sequences.append(codes)
            sequences.append(glyph)
            last = pen
        return sequences

    def _scroll(self) -> list[str]:
        """Has the terminal move rows itself, where a list or a page has moved by a few."""
        changed = list(compress(count(), map(ne, self._sent, self.rows)))
        if len(changed) < 5:
            return []
        costs = {y: _cost(self._sent[y], self.rows[y]) for y in changed}
        if sum(costs.values()) < _WORTH_A_SCROLL + len(self.rows[0]):  # the row that comes in is sent whole
            return []
        scrolls = (by for by in _SCROLLS if _is_promising(self._sent, self.rows, costs, by))
        best = (_best_scroll(self._sent, self.rows, costs, by) for by in scrolls)
        saved, top, bottom, by = max(best, default=(0, 0, 0, 0))
        if saved < _WORTH_A_SCROLL:
            return []
        gap = [[_UNKNOWN] * len(self.rows[0]) for _ in range(abs(by))]
        moved = self._sent[top : bottom + 1]
        self._sent[top : bottom + 1] = moved[by:] + gap if by > 0 else gap + moved[:by]
        steps = f"\x1b[{bottom + 1}H" + "\x1bD" * by if by > 0 else f"\x1b[{top + 1}H" + "\x1bM" * -by
        return [f"\x1b[{top + 1};{bottom + 1}r", steps, f"\x1b[1;{len(self.rows)}r"]


@lru_cache(maxsize=2048)
def _take_up(held: Pen | None, pen: Pen) -> tuple[str, Pen]:
    """Only the codes that differ from the last pen's, and the pen that is held after them."""
    if pen.ink is None:
        plain = held is not None and held.attributes in ("", "1")
        pen = held._replace(ground=pen.ground) if held and plain else pen._replace(ink="39")
    codes = []
    if held is None:
        codes, held = ["0"], Pen("39", "49")
    codes += [_ENDINGS[code] for code in held.attributes if code not in pen.attributes]
    codes += [code for code in pen.attributes if code not in held.attributes]
    if held.ink != pen.ink:
        codes.append(pen.ink or "39")
    if held.ground != pen.ground:
        codes.append(pen.ground)
    return f"\x1b[{';'.join(codes)}m" if codes else "", pen


def _put(row: list[TerminalCell], x: int, cells: list[TerminalCell]) -> None:
    """Never leaves half of a wide character beside the new cells."""
    end = x + len(cells)
    if cells and x and not row[x][0]:
        row[x - 1] = (" ", row[x - 1][1])
    if end < len(row) and not row[end][0]:
        row[end] = (" ", row[end][1])
    row[x:end] = cells


def _is_promising(sent: TerminalRows, rows: TerminalRows, costs: dict[int, int], by: int) -> bool:
    """Judges by only three changed rows, since trying them all would cost as much as the frame."""
    changed = list(costs)
    sample = (changed[len(changed) * quarter // 4] for quarter in (1, 2, 3))
    return any(
        0 <= y + by < len(rows) and 2 * _cost(sent[y + by], rows[y]) < costs[y] + _JUMP_BYTES for y in sample
    )


def _best_scroll(
    sent: TerminalRows, rows: TerminalRows, costs: dict[int, int], by: int
) -> tuple[int, int, int, int]:
    """How many bytes fewer have to be sent if the rows from `top` to `bottom` move up by so many."""
    best, run, first = (0, 0, 0, by), 0, 0
    for y in range(max(min(costs), -by), min(max(costs) + 1, len(rows) - by)):
        if run <= 0:
            if y not in costs:
                continue  # nothing can be saved here
            run, first = 0, y
        run += costs.get(y, 0) - _cost(sent[y + by], rows[y])
        best = max(best, (run - abs(by) * len(rows[y]), min(first, first + by), max(y, y + by), by))
    return best


def _cost(before: list[TerminalCell], after: list[TerminalCell]) -> int:
    """Roughly, in bytes."""
    return 0 if before == after else _JUMP_BYTES + sum(map(ne, before, after))


def _changed_spans(before: list[TerminalCell], after: list[TerminalCell]) -> list[tuple[int, int]]:
    """No span begins or ends in the middle of a wide character."""
    spans: list[tuple[int, int]] = []
    for changed in _CHANGED.finditer(bytes(map(ne, before, after))):
        start, end = changed.span()
        start -= start > 0 and not after[start][0]
        end += end < len(after) and not after[end][0]
        if spans and start - spans[-1][1] < _WORTH_A_JUMP:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


@cache
def _converter(signs: tuple[Depth, bool], *, light: bool) -> Callable[[CanvasCell], TerminalCell]:
    """A canvas has already left out what the terminal cannot show."""
    terminal = TerminalStyle(signs[0], ascii_only=signs[1], light=light)

    @lru_cache(maxsize=4096)
    def convert(cell: CanvasCell) -> TerminalCell:
        pen, blank = _pens(terminal.style(*cell[1:]), terminal.depth)
        return blank if cell[0] == " " else (cell[0], pen)

    return convert


@lru_cache(maxsize=512)
def _cells(text: str, style: Style | None, signs: tuple[Depth, bool]) -> list[TerminalCell]:
    """Removes any control character that has come this far."""
    pen, blank = _pens(style or Style.null(), signs[0])
    cells: list[TerminalCell] = []
    for glyph, width in glyphs(text, TerminalStyle(signs[0], ascii_only=signs[1])):
        cells.append(blank if glyph == " " else (glyph, pen))
        if width == 2:
            cells.append(("", pen))
    return cells


@lru_cache(maxsize=1024)
def _pens(style: Style, depth: Depth) -> tuple[Pen, TerminalCell]:
    """The pen, and the cell of a space."""
    attributes = "".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
    pen = Pen(_code(style.color, depth, ink=True), _code(style.bgcolor, depth, ink=False), attributes)
    shows_on_spaces = style.underline or style.reverse or style.strike
    return pen, (" ", pen if shows_on_spaces else Pen(None, pen.ground))


def _code(color: Color | None, depth: Depth, *, ink: bool) -> str:
    if color is None or depth == "none":
        color = Color.default()
    elif color.type == ColorType.TRUECOLOR and depth == "256":
        color = Color.from_ansi(nearest_of_256(color.get_truecolor().hex))
    elif color.type == ColorType.TRUECOLOR and depth != "truecolor":
        color = _SIXTEEN.get(color.get_truecolor()) or color.downgrade(ColorSystem.STANDARD)
    return ";".join(color.get_ansi_codes(foreground=ink))
