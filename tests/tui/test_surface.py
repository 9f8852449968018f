"""Drawing and sending only what has changed gives the same screen as drawing and sending it all."""

import random

import pyte
import pytest

from rules import catalogue
from tests.tui.driver import playing
from tui.paint.canvas import Canvas, Memo
from tui.shell import key_reader as terminal

ON_GRIDS = [
    entry.id for entry in catalogue.values() if entry.family in ("draughts", "crossing", "enclosing", "pegs")
]
KEYS = ["tab", "enter", "enter", "enter", "left", "up", "down", "right", "u", "f"]


@pytest.mark.parametrize("game", ON_GRIDS)
async def test_a_board_that_is_amended_is_the_board_drawn_anew(game):
    rng = random.Random(game)
    names = ",".join("ABCD"[: catalogue[game].players[-1]])
    async with playing(game, names, depth=rng.choice(["256", "none"])) as anna:
        for _ in range(10):
            for key in rng.choices(KEYS, k=6):
                await anna.press(key)
            anna.page.view.painter._board = Memo()
            anew = Canvas(80, 24, anna.app.session.terminal)
            anna.page.paint(anew)
            assert anew.rows == anna.app.surface.canvas.rows


async def test_the_changes_that_are_sent_add_up_to_the_screen(monkeypatch):
    screen, rng = pyte.Screen(80, 24), random.Random(1)
    stream = pyte.Stream(screen)
    monkeypatch.setattr(terminal, "write", lambda app, sequences: stream.feed(sequences))
    async with playing("dame", "安娜,Ben") as anna:
        for y, line in enumerate(anna.lines, 1):
            stream.feed(f"\x1b[{y};1H{line}")
        for key in rng.choices([*KEYS, "m", "escape", "?"], k=60):
            await anna.press(key, *["escape"] * (key == "m"))
            shown = ["".join(screen.buffer[y][x].data for x in range(80)) for y in range(24)]
            assert shown == anna.lines
