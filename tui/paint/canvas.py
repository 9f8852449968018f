"""A grid of cells to draw on. Nothing here parses markup, so a player's text stays text."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, get_character_cell_size

from tui.actions import Press
from tui.paint.colours import BACKDROP, TEXT, Colour
from tui.paint.terminal_style import BOLD, MARKED, STRIKE, TerminalStyle
from tui.text.plain import lookalike, without_controls

# The character, its ink, its ground and its flags. The second half of a wide character is "".
CanvasCell = tuple[str, Colour, Colour, int]

# Joiners, variation selectors and skin tones make terminals disagree about a width. The others in this
# table change the direction of writing.
_DROPPED_CHARACTERS = dict.fromkeys(
    [0x200D, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)

# By how many columns and rows a finger may miss, the nearest first. A row is as high as two columns.
NEAR_MISSES = ((1, 0), (2, 0), (0, 1), (2, 1))


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def inset(self, columns: int, rows: int) -> "Rect":
        return Rect(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)

    def centred(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def meets(self, other: "Rect") -> bool:
        shares_column = max(self.x, other.x) < min(self.right, other.right)
        return shares_column and max(self.y, other.y) < min(self.bottom, other.bottom)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text.translate(_DROPPED_CHARACTERS))


def fit(text: str, width: int) -> str:
    """Cut to so many columns, with an ellipsis where something is missing."""
    if width_of(text) <= width:
        return text
    text = text[: 4 * max(width, 0)]
    while text and width_of(text) >= width:
        text = text[:-1]
    return text.rstrip() + "…" if width > 0 else ""


def fit_name(name: str, width: int) -> str:
    """`Computer 3` and `Player 2` are abbreviated, since only their numbers tell them apart."""
    stem, _, number = name.partition(" ")
    if width_of(name) > width and (number.isdecimal() or name == "Computer"):
        for short in (f"{stem[:4]}. {number}".rstrip(), f"{stem[:4]}.{number}", f"{stem[:1]}. {number}"):
            if width_of(short) <= width:
                return short
    return fit(name, width)


def wrap(text: str, width: int) -> list[str]:
    """By columns, which `textwrap` does not count."""
    lines = [""]
    for word in text.split():
        if lines[-1] and width_of(lines[-1]) + 1 + width_of(word) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def glyphs(text: str, terminal: TerminalStyle) -> Iterator[tuple[str, int]]:
    """Each character with its combining marks, and its width."""
    glyph, size = "", 0
    text = without_controls(text)
    for character in text if text.isascii() else text.translate(_DROPPED_CHARACTERS):
        if character < "\x7f" or not terminal.can_show(character):
            width, character = 1, lookalike(character)
        elif not (width := get_character_cell_size(character)):
            glyph += character
            continue
        if size:
            yield glyph, size
        glyph, size = character, width
    if size:
        yield glyph, size


class Memo:
    """What was last drawn for a key. See `Canvas.recall`."""

    key: object = None
    rows: Sequence[list[CanvasCell]] = ()
    links: Sequence[tuple[Rect, Press | None]] = ()


class Canvas:
    """Whatever is drawn outside it is cut off. `part` gives a canvas for a rectangle of this one."""

    def __init__(self, width: int, height: int, terminal: TerminalStyle) -> None:
        self.terminal = terminal
        self.width, self.height = max(width, 0), max(height, 0)
        blank: CanvasCell = (" ", TEXT, BACKDROP, 0)
        self.rows = [[blank] * self.width for _ in range(self.height)]
        self.links: list[tuple[Rect, Press | None]] = []
        self._left = self._top = 0
        self._clip = Rect(0, 0, self.width, self.height)

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def part(self, rect: Rect) -> "Canvas":
        part = Canvas(0, 0, self.terminal)
        part.rows, part.links, part.width, part.height = self.rows, self.links, rect.width, rect.height
        part._left, part._top, part._clip = self._left + rect.x, self._top + rect.y, self._cut(rect)
        return part

    def _cut(self, rect: Rect) -> Rect:
        """What is visible of a rectangle, in the coordinates of `rows`."""
        clip, x, y = self._clip, self._left + rect.x, self._top + rect.y
        left, top = max(x, clip.x), max(y, clip.y)
        right, bottom = min(x + rect.width, clip.right), min(y + rect.height, clip.bottom)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def recall(
        self, memo: Memo, key: object, draw: Callable[[], object], amend: Callable[[], object] | None = None
    ) -> None:
        """A cache: calls `draw`, or if the key is as last time, restores that drawing and calls `amend`."""
        x, y, width, height = self._clip
        key, rows = (key, self._clip, self._left, self._top, self.terminal), self.rows[y : y + height]
        first = len(self.links)
        if key == memo.key:
            for row, kept in zip(rows, memo.rows, strict=True):
                row[x : x + width] = kept
            self.links += memo.links
            if amend:
                amend()
        else:
            draw()
        memo.key, memo.rows, memo.links = key, [row[x : x + width] for row in rows], self.links[first:]

    def at(self, x: int, y: int) -> CanvasCell | None:
        x, y = x + self._left, y + self._top
        return self.rows[y][x] if self._clip.holds(x, y) else None

    def fill(self, rect: Rect, ground: Colour, *, marked: bool = False) -> None:
        x, y, width, height = self._cut(rect)
        cells: list[CanvasCell] = [(" ", TEXT, ground, MARKED if marked else 0)] * width
        for row in self.rows[y : y + height] if width else ():
            _blank_cut_halves(row, x, x + width)
            row[x : x + width] = cells

    def text(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour = TEXT,
        ground: Colour | None = None,
        *,
        bold: bool = False,
        strike: bool = False,
        marked: bool = False,
    ) -> int:
        """Writes on `ground`, or on the ground that is there. Returns the column after the text."""
        left, top, width, height = self._clip
        at = self._left + x
        row = self.rows[self._top + y] if top <= self._top + y < top + height else None
        flags = (BOLD if bold else 0) | (STRIKE if strike else 0) | (MARKED if marked else 0)
        if (
            row is not None
            and text.isascii()
            and text.isprintable()
            and left <= at < at + len(text) <= left + width
        ):
            end = at + len(text)  # most text is plain and fits, and takes this quicker way
            _blank_cut_halves(row, at, end)
            row[at:end] = [
                (glyph, ink, ground or cell[2], flags if ground else flags | cell[3] & MARKED)
                for glyph, cell in zip(text, row[at:end], strict=True)
            ]
            return end - self._left
        for glyph, size in glyphs(text, self.terminal):
            if row is not None and left <= at <= left + width - size:
                _, _, under, old = row[at]
                _blank_cut_halves(row, at, at + size)
                row[at] = cell = (glyph, ink, ground or under, flags if ground else flags | old & MARKED)
                if size == 2:
                    row[at + 1] = ("", *cell[1:])
            at += size
        return at - self._left

    def right(self, end: int, y: int, text: str, ink: Colour = TEXT, *, bold: bool = False) -> int:
        """Writes up to the column before `end`. Returns the column at which the text starts."""
        self.text(end - width_of(text), y, text, ink, bold=bold)
        return end - width_of(text)

    def centre(self, rect: Rect, text: str, ink: Colour = TEXT, *, bold: bool = False) -> None:
        """Writes in the middle of the rectangle's first row."""
        text = fit(text, rect.width)
        self.text(rect.x + (rect.width - width_of(text)) // 2, rect.y, text, ink, bold=bold)

    def below(self, rows: int) -> "Canvas":
        """The part that is left under so many rows."""
        return self.part(Rect(0, rows, self.width, self.height - rows))

    def half(self, x: int, y: int, colour: Colour, *, upper: bool) -> None:
        """Colours half a cell, which is a square, and keeps the other half."""
        if cell := self.at(x, y):
            glyph, ink, ground, _ = cell
            other = ink if glyph and glyph in ("█▂▃▄▅▆" if upper else "█▀") else ground
            self.text(x, y, "▀" if upper else "▄", colour, other)

    def link(self, rect: Rect, press: Press | None) -> None:
        """A click there presses this, or with None nothing. Later links lie on top."""
        self.links.append((self._cut(rect), press))

    def pressed(self, x: int, y: int) -> Press | None:
        return next((press for rect, press in reversed(self.links) if rect.holds(x, y)), None)

    def tapped(self, x: int, y: int) -> Press | None:
        """A finger that has just missed everything presses what is nearest."""
        for right, down in ((0, 0), *NEAR_MISSES):
            around = Rect(x, y, 1).inset(-right, -down)
            for rect, press in reversed(self.links):
                if rect.meets(around):
                    return press
        return None


def _blank_cut_halves(row: list[CanvasCell], start: int, end: int) -> None:
    """Blanks the other half of any wide character that is about to be half overwritten."""
    if not row[start][0]:
        row[start - 1] = (" ", *row[start - 1][1:])
    if end < len(row) and not row[end][0]:
        row[end] = (" ", *row[end][1:])
