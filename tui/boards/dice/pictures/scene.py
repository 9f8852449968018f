"""What a picture is given, and the strokes that pictures share."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.games.dice.engine import AnyDiceGame, DiceGame, Own, State
from tui.actions import Press
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of
from tui.paint.colours import Colour
from tui.paint.sprites import draw_halves, enlarged
from tui.text.words import GameWords

RED = Colour("#e5533d", "bright_red", 203)
ORANGE = Colour("#f08a2c", "yellow", 208)
COPPER = Colour("#a65a2a", "red", 130)
ENAMEL = Colour("#1f4fa8", "blue", 25)
FADED = Colour("#4d7f6b", "black", 66)

CHIP_SIZES = {1: (3, 1), 2: (5, 3)}  # by the zoom

# The letters of a picture: the colour of a square, and what stands for it where there are no blocks.
_PAINTS = {
    "y": colours.CROWN,
    "o": ORANGE,
    "r": RED,
    "w": colours.LIGHT_WOOD,
    "b": colours.DARK_WOOD,
    "k": COPPER,
    "i": colours.IVORY,
}
_PLAIN = {"y": "%", "o": "*", "r": "=", "w": "-", "b": "#", "k": "#", "i": "#"}

Dice_co = TypeVar("Dice_co", bound=AnyDiceGame, covariant=True)


@dataclass
class PictureScene(Generic[Dice_co]):
    """`typed` is the short entry under way, if one is due. `stops` are places that can be clicked."""

    canvas: Canvas
    game: Dice_co
    state: State[Any]
    game_words: GameWords
    typed: str | None = None
    stops: Sequence[Press] = ()
    cursor: Press | None = None

    @property
    def own(self: "PictureScene[DiceGame[Own]]") -> Own:
        """The part of the state that only this game has."""
        own: Own = self.state.own
        return own

    @property
    def seat(self) -> int:
        """The player who is shown: the one to throw, or at the end the last who did."""
        return self.state.thrower if self.state.over else self.state.seat

    @property
    def zoom(self) -> int:
        """Pictures are drawn twice as large where there is room."""
        return 2 if self.canvas.height >= 12 and self.canvas.width >= 44 else 1

    def name(self, seat: int) -> str:
        return self.game_words.names[seat]

    def glyph(self, drawn: str, plain: str) -> str:
        return plain if self.canvas.terminal.ascii_only else drawn

    def view(self, width: int, height: int) -> Rect:
        return self.canvas.area.centred(min(width, self.canvas.width), min(height, self.canvas.height))

    def caption(self, y: int, text: str, ink: Colour = colours.SOFT_ON_FELT, *, bold: bool = False) -> None:
        self.canvas.centre(Rect(0, y, self.canvas.width), text, ink, bold=bold)

    def picture(self, x: int, y: int, rows: Sequence[str], zoom: int = 1) -> None:
        """Squares, two to a cell, by the letters of `_PAINTS`."""
        squares = enlarged(rows, zoom)
        if self.canvas.terminal.blocks:
            draw_halves(self.canvas, x, 2 * y, squares, _PAINTS)
            return
        for down, row in enumerate(squares):
            for across, letter in enumerate(row):
                if letter in _PAINTS:
                    self.canvas.text(x + across, y + down // 2, _PLAIN[letter], _PAINTS[letter])

    def chip(
        self, place: Rect, text: str, ground: Colour = colours.IVORY, ink: Colour = colours.EBONY
    ) -> None:
        """A throw as a figure, in one of `CHIP_SIZES`."""
        self.canvas.fill(place, ground)
        label = f"{text:^3}" if self.canvas.terminal.colourful else f"[{text}]"
        self.canvas.text(*place.centred(3, 1)[:2], label, ink, ground, bold=True)

    def vacancy(self, place: Rect, text: str, ink: Colour, *, bold: bool = True) -> None:
        """Where a throw is still to come."""
        if place.height > 1 and not self.canvas.terminal.few_colours:
            self.canvas.fill(place, colours.DARK_FELT)
        self.canvas.centre(place.centred(place.width, 1), text, ink, bold=bold)

    def roster(self, least: int = 10, most: int = 200) -> Iterator[tuple[int, Rect]]:
        """Writes everybody's name, and gives the room beside each, which is from `least` to `most` wide."""
        canvas, seats = self.canvas, len(self.state.scores)
        columns = 1 if seats <= canvas.height else 2
        lines = math.ceil(seats / columns)
        pitch = 2 if 2 * lines <= canvas.height else 1
        width = (canvas.width + 2) // columns - 2
        names = min(max(map(width_of, self.game_words.names)), width // 2 + 2, width - least - 1)
        width = min(width, names + 1 + most)
        left = (canvas.width + 2 - columns * (width + 2)) // 2
        top = (canvas.height - (lines - 1) * pitch - 1) // 2
        for seat in range(seats):
            x, y = left + seat // lines * (width + 2), top + seat % lines * pitch
            is_next = seat == self.seat and not self.state.over
            ink = colours.ON_FELT if is_next else colours.SOFT_ON_FELT
            canvas.text(x, y, fit_name(self.name(seat), names), ink, bold=is_next)
            yield seat, Rect(x + names + 1, y, width - names - 1)


AnyPictureScene = PictureScene[AnyDiceGame]
