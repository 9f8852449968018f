"""Seeded keys, clicks, pastes and resizes break no screen. `MONKEY_ROUNDS=50` runs fifty times as many."""

import os
import random

import pytest
from textual import events
from textual.geometry import Size

from rules import catalogue
from rules.notes import SetupError
from tests.tui.driver import new_host, playing, running
from tests.tui.headless import NAMES, full_table, lines_of, random_moves
from tui.actions import ACTIONS, Press
from tui.screens.evening import Evening
from tui.screens.history import History
from tui.screens.picker import Picker
from tui.screens.setup import Setup
from tui.store.seats import Terms, read_seats

ROUNDS = range(int(os.environ.get("MONKEY_ROUNDS", "1")))
KEYS = [key for action in ACTIONS.values() for key in action.keys]
KEYS += [
    *["enter"] * 25,
    *["tab", "down", "right", "escape"] * 3,
    *"123456" * 2,
    *"+-*()äY李",
    "ctrl+u",
    "f1",
]
SIGNS = {"slash": "/", "comma": ",", "full_stop": ".", "question_mark": "?"}
PASTES = [
    "",
    "a1-b2",
    "1 2 3",
    "²",
    "-",
    "٣",
    "[b]{0}%s",
    "\x1b[2J\x00",
    "李明 e\u0301",
    "9" * 5000,
    "a\nb\tc",
    "cpu:",
]
SIZES = [(20, 5), (80, 24), (120, 40), (80, 24), (40, 12), (200, 9), (30, 50), (60, 18), (79, 23), (100, 30)]
LOOKS = [{}, {"depth": "none"}, {"depth": "16", "language": "de"}, {"ascii_only": True, "language": "de"}]


class Monkey:
    def __init__(self, player, rng):
        self.player, self.rng = player, rng
        player.app.leave = lambda: None  # or the first `q` would be the end of it

    async def romp(self, steps):
        deeds = [self.keys] * 8 + [self.click_on_something] * 6 + [self.click, self.paste, self.wheel]
        deeds += [self.resize] * 2
        for step in range(steps):
            await (self.resize(20, 5) if step == steps // 2 else self.rng.choice(deeds)())
        await self.resize(80, 24)
        assert [len(row) for row in self.player.app.surface.canvas.rows] == [80] * 24
        assert "Esc" in lines_of(self.player.app.surface.canvas)[-1]

    async def keys(self):
        keys = self.rng.choices(KEYS, k=self.rng.choice([1, 2, 6]))
        await self.player.press(*(SIGNS.get(key, key) for key in keys))

    async def click(self):
        await self.player.click(*map(self.rng.randrange, self.player.app.size))

    async def click_on_something(self):
        links = self.player.app.surface.canvas.links
        await self.player.click(*self.rng.choice(links)[0].middle)

    async def paste(self):
        self.player.app.post_message(events.Paste(self.rng.choice(PASTES)))
        await self.player.settle()

    async def wheel(self):
        turn = self.rng.choice([events.MouseScrollUp, events.MouseScrollDown])
        self.player.app.post_message(turn(None, 5, 5, 0, 0, 0, False, False, False))
        await self.player.settle()

    async def resize(self, *size):
        app, size = self.player.app, Size(*size or self.rng.choice(SIZES))
        app._driver._size = size  # as the pilot does it, but without its long pause
        app.post_message(events.Resize(size, size))
        await self.player.until(lambda: (app.surface.canvas.width, app.surface.canvas.height) == size)


def tables():
    for game, entry in catalogue.items():
        has_dice = entry.build(entry.players[0], {}).has_dice
        for dice in ["program", *["real"] * has_dice, *["sheet"] * (entry.family == "dice")]:
            yield game, dice


@pytest.mark.parametrize("round", ROUNDS)
@pytest.mark.parametrize(("game", "dice"), list(tables()))
async def test_no_table_breaks(game, dice, round):
    rng, entry = random.Random(f"{game} {dice} {round}"), catalogue[game]
    if rng.random() < 0.5:
        moves, names, options = random_moves(game), full_table(game), {}
        moves = moves[: rng.choice([len(moves), rng.randrange(len(moves))])]
    else:
        moves, names = (), [*NAMES[: rng.choice(entry.players)]]
        options = {name: rng.choice(option.choices) for name, option in entry.options.items()}
        try:
            entry.build(len(names), options)
        except SetupError:
            options = {}
    names[-1] = rng.choice([names[-1], "李明" * 12, "cpu:random" if round else "Zoe\u0308"])
    profile = rng.choice(LOOKS) | {"animated": rng.random() < 0.5}
    async with playing(
        game, ",".join(names), dice=dice, options=options, moves=moves, seed=3, **profile
    ) as player:
        await Monkey(player, rng).romp(60 if round else 14)


def opened(action):
    def first(session):
        picker = Picker(session)
        session.show(picker)
        picker.press(Press(action))
        return picker

    return first


SCREENS = {
    "picker": Picker,
    "set-up": lambda session: Setup(session, "chicago", Picker(session)),
    "set-up of a board": lambda session: Setup(session, "gobang", Picker(session)),
    "history": History,
    "evening": lambda session: Evening(session, session.host.tables[-1]),
    **{action: opened(action) for action in ("menu", "rules", "settings")},
}


@pytest.mark.parametrize("round", ROUNDS)
@pytest.mark.parametrize("screen", SCREENS)
async def test_no_other_screen_breaks(screen, round, tmp_path):
    rng, host = random.Random(f"{screen} {round}"), new_host()
    try:
        for game in ("dame", "malefiz", "macao"):
            host.new_table(game, read_seats(full_table(game)), Terms(), seed=3, moves=random_moves(game))
        async with running(SCREENS[screen], host=host, folder=tmp_path, **rng.choice(LOOKS)) as player:
            monkey = Monkey(player, rng)
            for _ in range(5):  # it soon strays into a game
                await monkey.romp(10)
                player.app.session.show(SCREENS[screen](player.app.session))
                host.new_table("macao", read_seats(NAMES), Terms(), seed=3, moves=random_moves("macao"))
    finally:
        host.close()
