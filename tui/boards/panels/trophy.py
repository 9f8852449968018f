"""The end of a game: a cup with the winners' names, and confetti."""

import math
import random

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of, wrap
from tui.paint.colours import Colour
from tui.paint.sprites import draw_halves
from tui.table.player_view import AnyPlayerView

CONFETTI_FRAMES = 14

_VELVET = Colour("#6a1f2b", "red", 52)
_PAINTS = {
    "#": colours.CROWN,
    "+": Colour("#c98f1f", "yellow", 172),
    "o": Colour("#fff3c4", "bright_white", 230),
}
_CONFETTI = (
    colours.CROWN,
    Colour("#ff7d70", "bright_magenta", 210),
    Colour("#6bbcff", "bright_cyan", 75),
    Colour("#86f291", "bright_green", 120),
)
# Squares, two to a cell.
_CUPS = (
    ("..#o##+..", "###o##+++", "#.#o##+.+", ".####+++.", "...##+...", "....+....", "..###++.."),
    (
        "...###########...",
        "####o######++++++",
        "#..#o#######++..+",
        "#..#o#######++..+",
        ".#.#o#######++.+.",
        "..###o#####++++..",
        "....#######++....",
        ".....#####++.....",
        ".......##+.......",
        ".......##+.......",
        ".....#####++.....",
        "....#######++....",
    ),
)
_PLAIN_CUP = (" _______ ", "(|  1  |)", "  \\___/  ", "  _|_|_  ")


def paint_trophy(canvas: Canvas, player: AnyPlayerView) -> None:
    """A user none of whose seats has won gets a kind word in place of the cup."""
    if not (result := player.now.result):
        return
    game_words, count = player.game_words, len(result.winners)
    if player.own_seats and set(player.own_seats).isdisjoint(result.winners):
        _paint_consolation(canvas, game_words("result.next-time"))
    else:
        verdict = game_words("result.won", seats=result.winners, count=count)
        paint_cup(canvas, verdict, game_words("result.many-won", count=count))


def _paint_consolation(canvas: Canvas, text: str) -> None:
    canvas.fill(canvas.area, colours.RAISED)
    canvas.link(canvas.area, None)
    lines = wrap(text, canvas.width - 2)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(Rect(1, y, canvas.width - 2), line, colours.TEXT, bold=True)


def paint_cup(canvas: Canvas, verdict: str, shorter: str) -> None:
    """The cup stands above the verdict, or in a low strip beside it."""
    if canvas.width < 18 or canvas.height < 4:
        return
    canvas.fill(canvas.area, _VELVET, marked=True)
    canvas.link(canvas.area, None)
    low = canvas.height < 7 or (canvas.height < 9 and canvas.width > 30)
    room = canvas.width - (15 if low else 2)
    lines = wrap(verdict, room)
    if (
        len(lines) > (canvas.height - 1 if low else min(3, canvas.height - 5))
        or max(map(width_of, lines)) > room
    ):
        lines = wrap(shorter, room)
    small, large = _CUPS
    cup = large if not low and canvas.height >= 9 + len(lines) else small
    width, height = len(cup[0]), (len(cup) + 1) // 2
    if low:
        both = canvas.area.centred(width + 3 + max(map(width_of, lines)), height)
        place = both._replace(width=width)
        words = Rect(place.right + 3, (canvas.height - len(lines)) // 2, both.width - width - 3, len(lines))
    else:
        both = canvas.area.centred(room, height + 1 + len(lines))
        place = both._replace(height=height).centred(width, height)
        words = Rect(both.x, place.bottom + 1, room, len(lines))
    paint_confetti(canvas, 0, canvas.width * canvas.height // 14)
    for rect in (place, words):
        canvas.fill(rect.inset(-1, 0), _VELVET, marked=True)
    _draw_cup(canvas, place, cup)
    for y, line in enumerate(lines, words.y):
        canvas.centre(words._replace(y=y), line, colours.IVORY, bold=True)


def _draw_cup(canvas: Canvas, place: Rect, cup: tuple[str, ...]) -> None:
    if not canvas.terminal.blocks:
        plain = place.centred(len(_PLAIN_CUP[0]), len(_PLAIN_CUP))
        for y, row in enumerate(_PLAIN_CUP, plain.y):
            canvas.text(plain.x, y, row, colours.CROWN, bold=True)
        return
    draw_halves(canvas, place.x, 2 * place.y + len(cup) % 2, cup, _PAINTS)


def paint_confetti(canvas: Canvas, frame: int, flakes: int = 40) -> None:
    """It lies only on empty cells. From frame to frame it falls, and has left the canvas after the last."""
    rng = random.Random(7)
    for flake in range(flakes):
        x, y = int(rng.random() * canvas.width), rng.random()
        if frame:
            x, y = x + (frame + flake) // 3 % 2, y - 1 + 2 * frame / CONFETTI_FRAMES
        row = math.floor(y * canvas.height)
        beside = [canvas.at(x + step, row) for step in (-1, 1)] if frame else []  # it would blur a figure
        if (cell := canvas.at(x, row)) and all(each[0] == " " for each in (cell, *beside) if each):
            canvas.text(x, row, "•·◆·★"[flake % 5], _CONFETTI[flake % len(_CONFETTI)], bold=True)
