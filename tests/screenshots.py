"""Rewrites screenshots/ from the real app in a pseudo-terminal: `python -m tests.screenshots`.

Needs the font DejaVu Sans Mono (Debian's fonts-dejavu-core).
"""

import random
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from rules import Match, catalogue
from tests.tui.driver import new_host
from tests.tui.real_terminal import Terminal
from tui.seats import Terms, read_seats

FOLDER = Path(__file__).parent.parent / "screenshots"
CELL = (10, 20)

# Blocks are drawn as rectangles, as terminals draw them: left, top, right and bottom, in eighths of a cell.
QUADRANTS = {"▘": (0, 0, 4, 4), "▝": (4, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}
MADE_OF = {
    "▀": "▘▝",
    "▌": "▘▖",
    "▐": "▝▗",
    "▚": "▘▗",
    "▞": "▝▖",
    "▛": "▘▝▖",
    "▜": "▘▝▗",
    "▙": "▘▖▗",
    "▟": "▝▖▗",
}
BLOCKS = (
    {glyph: [box] for glyph, box in QUADRANTS.items()}
    | {glyph: [QUADRANTS[part] for part in parts] for glyph, parts in MADE_OF.items()}
    | {glyph: [(0, 8 - eighths, 8, 8)] for eighths, glyph in enumerate("▁▂▃▄▅▆▇█", 1)}
    | {"━": [(0, 3.6, 8, 4.4)], "┃": [(3.2, 0, 4.8, 8)]}
)
BRAILLE = {1: (0, 0), 2: (0, 1), 4: (0, 2), 64: (0, 3), 8: (1, 0), 16: (1, 1), 32: (1, 2), 128: (1, 3)}

# The name of the picture: the game, its players, how many moves are played, the dice, and the last keys.
SCENES = {
    "muehle": ("muehle", "Anna,cpu:medium", 12, "program", ""),
    "dame": ("dame", "Anna,cpu:medium", 16, "program", "\r"),
    "chicago": ("chicago", "Anna,Ben,Clara", 38, "program", "1"),
    "sheet": ("toto", "Oma,Ben,Clara", 25, "sheet", "34"),
    "stumme-jule": ("stumme-jule", "Anna,Ben,Clara", 130, "program", ""),
}


def boxes_of(glyph):
    if len(glyph) == 1 and "\u2800" <= glyph <= "\u28ff":
        dots = [place for bit, place in BRAILLE.items() if ord(glyph) & bit]
        return [(4 * x + 0.8, 2 * y + 0.4, 4 * x + 3.2, 2 * y + 1.6) for x, y in dots]
    return BLOCKS.get(glyph)


def picture(screen):
    (width, height), image = CELL, Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    pen = ImageDraw.Draw(image)
    fonts = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 16) for bold in (False, True)}
    cells = [
        (x * width, y * height, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for left, top, cell in cells:
        pen.rectangle((left, top, left + width, top + height), "#" + cell.bg)
    for left, top, cell in cells:
        boxes = boxes_of(cell.data)
        if boxes is None:
            pen.text((left, top), cell.data, "#" + cell.fg, fonts[cell.bold])
        for x0, y0, x1, y1 in (boxes or []) + [(0, 4, 8, 4.4)] * cell.strikethrough:
            corners = (
                left + x0 * width / 8,
                top + y0 * height / 8,
                left + x1 * width / 8 - 1,
                top + y1 * height / 8 - 1,
            )
            pen.rectangle(list(map(round, corners)), "#" + cell.fg)
    return image


def sample_moves(game, names, count):
    """About so many moves, ending on the first player's turn."""
    match, whim = Match(game, names, seed=11), random.Random(11)
    while len(match.plies) < count or match.turn != 0:
        if match.chance:
            match.roll()
        else:
            match.play(
                match.suggest("medium", nodes=300) if whim.random() < 0.8 else whim.choice(match.legal())
            )
    return match.moves


def environment(home):
    return {"SPIELKISTE_HOME": str(home), "COLORTERM": "truecolor", "LANG": "en_US.UTF-8", "LOGNAME": "anna"}


def shoot(name, terminal, keys=""):
    terminal.sees("Esc")
    terminal.send(keys)
    terminal.settle(1)
    image = picture(terminal.screen)
    image.save(FOLDER / f"{name}.png", optimize=True)
    return image


def main():
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    with tempfile.TemporaryDirectory() as home:
        pictures = {}
        for name, (game, players, count, dice, keys) in reversed(SCENES.items()):
            assert game in catalogue
            host, names = new_host(Path(home)), players.split(",")
            host.new_table(
                game, read_seats(names), Terms(dice), seed=11, moves=sample_moves(game, names, count)
            )
            host.close()
            with Terminal("resume", **environment(home)) as terminal:
                pictures[name] = shoot(name, terminal, keys)
        with Terminal(**environment(home)) as terminal:
            shoot("picker", terminal)


if __name__ == "__main__":
    main()
