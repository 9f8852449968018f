"""Rewrites screenshots/ from the real app in a pseudo-terminal: `python -m tests.screenshots`.

Needs the font DejaVu Sans Mono (Debian's fonts-dejavu-core), and Chromium.
"""

import asyncio
import io
import random
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from rules import Match, catalogue
from tests.serve.chromium import PHONE, Tab, chromium
from tests.serve.guests import open_room
from tests.tui.driver import new_host
from tests.tui.real_terminal import Terminal
from tests.tui.rounds import keep_evening
from tui.model.seats import Seat, Terms, read_seats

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
    "mills": ("muehle", "Anna,cpu:medium", 12, "program", ""),
    "draughts": ("dame", "Anna,cpu:medium", 16, "program", "\r"),
    "race": ("malefiz", "Anna,Ben,Clara,Dora", 70, "program", "\r"),
    "crossing": ("halma", "Anna,Ben,Clara,Dora", 36, "program", "\r"),
    "enclosing": ("wolf-und-schafe", "Anna,cpu:easy", 13, "program", ""),
    "pegs": ("gobang", "Anna,Ben", 14, "program", ""),
    "tabletop": ("mikado", "Anna,Ben", 1, "program", ""),
    "dice": ("chicago", "Anna,Ben,Clara", 38, "program", " 1"),
    "sheet": ("toto", "Oma,Ben,Clara", 25, "sheet", "34"),
}
ON_THE_LID = ("draughts", "dice", "race", "mills")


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
        if boxes is None and cell.data.strip():  # a space may have been sent without a colour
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
    match, rng = Match(game, names, seed=11), random.Random(11)
    while not match.over and (len(match.plies) < count or match.turn != 0):
        if match.chance:
            match.roll()
        else:
            match.play(
                match.suggest("medium", nodes=300) if rng.random() < 0.8 else rng.choice(match.legal())
            )
    while match.turn != 0:
        match.undo()
    return match.moves


def environment(home):
    return {"SPIELKISTE_HOME": str(home), "COLORTERM": "truecolor", "LANG": "en_US.UTF-8", "LOGNAME": "anna"}


def shoot(terminal, keys=""):
    terminal.sees("Esc")
    terminal.send(keys)
    terminal.wait_idle(1)
    return picture(terminal.screen)


async def lobby(home):
    async with open_room(home) as room:
        anna, *_ = await room.pair("halma")
        await anna.does("/c3-d4\r", "Anna moved")
        await (await room.guest("Clara")).opens_table("malefiz")
        await (await room.guest("Oma")).does("chicago\r\r ", "Oma threw")
        dora = await room.guest("Dora", env={"COLORTERM": "truecolor"})
        anna.send("m\rdame\r\x1b[BDora\r/c3-d4\rcA quick one before supper?\r")
        await dora.sees("supper")
        await dora.does("\x0ecGood evening, all\r\r", "Open a table")
        await dora.until(lambda: "Dora: Good" in dora.text and "Send" not in dora.text)
        return picture(dora.screen)


async def phones(home, gap=24):
    """A board, a sheet and its QR code, in Chromium at a phone's size."""
    scenes = [("dame", ["Oma", "Ben"], 16, "program"), ("chicago", ["Oma", "Opa", "Clara"], 0, "sheet")]
    async with open_room(home) as room, chromium() as browser:
        link, shots = await room.open_to_browsers("http://192.168.1.5:8080"), []
        oma = await Tab.open(browser, link, PHONE, device_scale_factor=2)
        await oma.join("Oma")

        async def shoot():
            await asyncio.sleep(1)
            shots.append(Image.open(io.BytesIO(await oma.page.screenshot())))

        for game, names, count, dice in scenes:
            seats = [Seat(name, user="oma") for name in names]
            terms, moves = Terms(dice, owner="oma", shared=True), sample_moves(game, names, count)
            table = room.room.new_table(game, seats, terms, seed=11, moves=moves)
            await oma.page.goto(f"{link}?table={table.id}")
            await oma.sees("Menu")
            if dice == "sheet":
                await oma.types("164223661315655114142", "Oma scored 106")
            await shoot()
        await oma.taps("Menu", "Link and QR code")
        await oma.taps("Link and QR code", "Copy the link")
        await shoot()
    width, height = shots[0].size
    image = Image.new("RGB", (3 * width + 2 * gap, height), "#0b0e0d")
    for number, shot in enumerate(shots):
        image.paste(shot, (number * (width + gap), 0))
    return image


def regular_round(home):
    """Ten weeks of a round of five, of which the last is about to settle up."""
    host, rng, names = new_host(home), random.Random(5), ("Anna", "Ben", "Clara", "Karl-Heinz", "Oma")
    for weeks in range(9, -1, -1):
        games = [rng.sample(range(5, 13), 5) for _ in range(rng.randint(9, 14))]
        day = date(2026, 12, 18) - timedelta(weeks=weeks)
        keep_evening(host, day, games, names, "Friday Dice", closed=weeks > 0)
    host.close()
    with Terminal(**environment(home)) as terminal:
        return {
            "evening": shoot(terminal, "\r="),
            "season": shoot(terminal, "s"),
            "kitty": shoot(terminal, "\t"),
        }


def review(home):
    """The first mistake in a game of Dame that `easy` has lost to `medium`."""
    match = Match("dame", ["Anna", "cpu:medium"])
    while not match.over:
        match.play(match.suggest(("easy", "medium")[match.turn], nodes=300))
    (home / "lost.txt").write_text(match.record())
    with Terminal("replay", str(home / "lost.txt"), "--watch", **environment(home)) as terminal:
        terminal.sees("Looking back")
        terminal.send("\x1b[Ft")
        while "Chances" not in terminal.text:
            terminal.wait_idle(1)
        return shoot(terminal, "t")


def lid(pictures, gap=12):
    width, height = pictures[0].size
    image = Image.new("RGB", (2 * width + gap, 2 * height + gap), "#0b0e0d")
    for number, each in enumerate(pictures):
        image.paste(each, (number % 2 * (width + gap), number // 2 * (height + gap)))
    return image


def main():
    assert {entry.family for entry in catalogue.values()} <= set(SCENES)
    pictures = {}
    with tempfile.TemporaryDirectory() as home:
        for name, (game, players, count, dice, keys) in reversed(SCENES.items()):
            host, names = new_host(Path(home)), players.split(",")
            host.new_table(
                game, read_seats(names), Terms(dice), seed=11, moves=sample_moves(game, names, count)
            )
            host.close()
            with Terminal("resume", **environment(home)) as terminal:
                pictures[name] = shoot(terminal, keys)
        with Terminal(**environment(home)) as terminal:
            pictures["picker"] = shoot(terminal)
        pictures |= regular_round(Path(home) / "round")
        pictures["review"] = review(Path(home))
        pictures["lobby"] = asyncio.run(lobby(Path(home) / "room"))
        pictures["phone"] = asyncio.run(phones(Path(home) / "pub"))
    pictures["box"] = lid([pictures[name] for name in ON_THE_LID])
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for name, image in pictures.items():
        image.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
