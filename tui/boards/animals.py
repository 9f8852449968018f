"""Wolf, sheep, cat and mouse. Each has a form for one row, and one for two rows without blocks."""

from typing import NamedTuple

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.sprites import Sprite, draw_sprite

_WOLF_FUR = Colour("#30343c", "black", 236)
_GINGER = Colour("#d9701a", "red", 166)
_MOUSE_FUR = Colour("#565d6b", "blue", 240)
_PINK = Colour("#e0688a", "bright_magenta", 168)
_SILVER = Colour("#aab0ba", "bright_black", 249)


class Animal(NamedTuple):
    """`token` and `bright` are for the side panel."""

    sprite: Sprite
    ink: Colour
    ground: Colour
    token: str
    bright: Colour
    details: tuple[tuple[int, str, Colour], ...] = ()  # letters by column, on the smallest picture's last row


_WOLF = Sprite(
    {"#": _WOLF_FUR, "o": colours.CROWN, "-": _SILVER},
    [
        ["##....##", "########", ".######.", "..####.."],
        ["............", ".##......##.", ".##########.", ".##oo##oo##.", "..########..", "....#--#...."],
        [
            "................",
            "..##........##..",
            "..####....####..",
            "..############..",
            ".###oo####oo###.",
            "..############..",
            "....##----##....",
            "......-##-......",
        ],
    ],
    ["\\W/", "/\\/\\", "\\oo/"],
)
_SHEEP = Sprite(
    {"#": colours.IVORY, "o": colours.EBONY},
    [
        [".####...", "######oo", "######..", ".o..o..."],
        ["............", "..######.oo.", ".########ooo", ".#########..", "..#######...", "..o.o..o.o.."],
        [
            "................",
            "...########.oo..",
            "..##########ooo.",
            ".###########oooo",
            ".#############..",
            "..##########....",
            "...o.o...o.o....",
            "...o.o...o.o....",
        ],
    ],
    ["(@)", "(@@)", " || "],
)
_CAT = Sprite(
    {"#": _GINGER, "o": colours.EBONY, "-": colours.IVORY},
    [
        ["#......#", "########", "########", ".######."],
        [".#........#.", ".###....###.", ".##########.", ".##oo##oo##.", ".####--####.", "..########.."],
    ],
    ["^w^", "/\\/\\", "=oo="],
)
_MOUSE = Sprite(
    {"#": _MOUSE_FUR, "o": _PINK},
    [
        ["........", "...#oo..", "..#####.", "..######"],
        ["............", "........oo..", "....######..", "o..########.", ".o#########o", "............"],
    ],
    ["~●>", "  o ", "~(_>"],
)

_GREY = Colour("#aab0ba", "white", 249, _WOLF_FUR)
_ORANGE = Colour("#f59a45", "bright_red", 215, _GINGER)

ANIMALS = {
    "wolf": Animal(_WOLF, colours.CROWN, _WOLF_FUR, "▼", _GREY, ((1, "••", colours.CROWN),)),
    "sheep": Animal(_SHEEP, colours.EBONY, colours.IVORY, "○", colours.TEXT),
    "cat": Animal(_CAT, colours.IVORY, _GINGER, "▲", _ORANGE, ((1, "••", colours.EBONY),)),
    "mouse": Animal(
        _MOUSE, _MOUSE_FUR, colours.IVORY, "●", _GREY, ((0, "~", _PINK), (2, "•", colours.IVORY))
    ),
}


_NARROW = {"cat": "^^", "mouse": "●>"}  # on a phone's Halma board


def draw_animal(canvas: Canvas, rect: Rect, kind: str) -> None:
    animal = ANIMALS[kind]
    if rect.width == 2:
        canvas.text(rect.x, rect.y, _NARROW[kind], animal.ink, animal.ground, bold=True)
        return
    draw_sprite(canvas, rect, animal.sprite, animal.ink, animal.ground)
    if rect.height == 2 and canvas.terminal.blocks:
        for column, letters, ink in animal.details:
            canvas.text(
                rect.x + column, rect.y + 1, letters, ink, animal.sprite.palette["#"] if column else None
            )
