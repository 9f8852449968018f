"""Drawing and sending only what has changed gives the same screen as drawing and sending it all."""

import random
from datetime import date

import pyte
import pytest

from rules import catalogue
from tests.tui.driver import new_host, playing, running
from tests.tui.headless import NAMES, painted, sit_down
from tests.tui.rounds import keep_evening
from tui.actions import Action
from tui.model.seats import Terms, read_seats
from tui.paint.canvas import Memo
from tui.paint.terminal_style import TerminalStyle
from tui.screens.routes import KeepScore, SetUp, ShowHistory

ON_GRIDS = [
    entry.id for entry in catalogue.values() if entry.family in ("draughts", "crossing", "enclosing", "pegs")
]
PRESSES = [Action(name) for name in ("next", *["choose"] * 3, "left", "up", "down", "right", "flip")]
KEYS = ["tab", "enter", "enter", "left", "up", "down", "down", "right", "u", "f", "escape", "?", "pagedown"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ON_GRIDS)
def test_a_board_that_is_amended_is_the_board_drawn_anew(game):
    rng, bare = random.Random(game), sit_down(game)
    terminal = TerminalStyle(rng.choice(["256", "none"]))
    for _ in range(10):
        for press in rng.choices(PRESSES, k=6):
            bare.press(press)
            amended = painted(bare, terminal)
        bare.view.painter._board = Memo()
        assert painted(bare, terminal).rows == amended.rows


class Wire:
    """What an app sends, and the screen that a terminal makes of it."""

    def __init__(self, player):
        self.player, self.screen, self.sent = player, pyte.Screen(80, 24), 0
        self._stream = pyte.Stream(self.screen)
        player.app.write = self._take

    def _take(self, sequences):
        self.sent += len(sequences.encode())
        self._stream.feed(sequences)

    @property
    def cells(self):
        """Of a space only the ground shows."""
        rows = ([self.screen.buffer[y][x] for x in range(80)] for y in range(24))
        return [[cell.bg if cell.data == " " else cell for cell in row] for row in rows]

    async def bytes_for(self, key):
        before = self.sent
        await self.player.press(key)
        return self.sent - before

    async def check(self):
        await self.player.press("f1")  # any key takes a refusal away
        built_up = self.cells
        self.screen.reset()
        await self.player.press("ctrl+l")
        assert built_up == self.cells
        rows = ("".join(self.screen.buffer[y][x].data for x in range(80)) for y in range(24))
        assert list(rows) == self.player.lines


@pytest.mark.slow
@pytest.mark.parametrize("depth", ["truecolor", "16", "none"])
async def test_the_changes_that_are_sent_add_up_to_the_screen(depth):
    async with playing("dame", "安娜,Ben", depth=depth) as anna:
        wire, rng = Wire(anna), random.Random(depth)
        await anna.press("ctrl+l")
        for _ in range(8):
            for key in rng.choices(KEYS, k=5):
                await anna.press(key)
            await wire.check()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "opening", "steps", "most"),
    [
        (None, ["end", "enter"], 62, 1000),
        (None, ["?"], 30, 500),
        (None, ["escape"], 6, 500),
        (None, ["ctrl+p", "a"], 15, 500),
        (SetUp("chicago", 8), [], 14, 500),
        (ShowHistory(), [], 75, 500),
        (ShowHistory(), ["enter", "g", "home"], 29, 500),
        (ShowHistory(), ["enter", "e", "home"], 25, 500),
    ],
    ids=["picker", "rules", "menu", "palette", "set-up", "history", "evening", "correction"],
)
async def test_a_step_in_a_list_sends_few_bytes(route, opening, steps, most, monkeypatch):
    monkeypatch.setattr("tui.widgets.rest.REST_SECONDS", 60)  # as when the key is held down
    host, rng = new_host(), random.Random(1)
    for _ in range(80):
        game, names = rng.choice(["dame", "halma", "gobang"]), rng.sample(["Anna", "Jürgen", "Oma Käthe"], 2)
        host.new_table(game, read_seats(names), Terms(), moves=[f"resign {rng.randrange(2)}"])
    moves = [*["1 2 3 4", "miss", "2 2 5 6"] * 10, "resign 0"]
    host.new_table("toto", read_seats(["Anna", "Ben", "Clara", "Dora", "Emil"]), Terms(), moves=moves)
    async with running(host=host, depth="256") as anna:
        wire = Wire(anna)
        if route:
            await anna.go(route)
        await anna.press(*opening, "ctrl+l")
        sizes = [await wire.bytes_for(key) for key in ["down"] * steps + ["up"] * 20]
        assert 0 < max(sizes) <= most, str(sizes)
        await wire.check()
    host.close()


@pytest.mark.slow
async def test_a_step_on_the_screens_of_the_evening_sends_few_bytes(monkeypatch):
    monkeypatch.setattr("tui.widgets.rest.REST_SECONDS", 60)
    host, rng = new_host(), random.Random(1)
    for day in range(1, 21):
        names = rng.sample([*NAMES, "Jürgen", "Karl-Heinz", "Oma Käthe"], 5)
        keep_evening(host, date(2026, 11, day), [rng.sample(range(5, 13), 5)], names, rng.choice(["", "Pub"]))
    ways = [
        (ShowHistory("evenings"), [], 19),
        (ShowHistory("season"), [], 10),
        (ShowHistory("season"), ["f"], 5),
        (KeepScore(), ["tab"], 12),
        (KeepScore(), ["#"], 4),
        (KeepScore(), [*"chicago", "right"], 4),
    ]
    async with running(host=host, depth="256") as anna:
        wire = Wire(anna)
        for route, opening, steps in ways:
            await anna.go(route)
            await anna.until(lambda: not anna.app.gate.held)
            await anna.press(*opening, "ctrl+l")
            sizes = [await wire.bytes_for("down") for _ in range(steps)]
            assert 0 < max(sizes) <= 500, f"{route} {opening} {sizes}"
    host.close()
