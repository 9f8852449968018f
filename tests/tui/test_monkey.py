"""Seeded keys, clicks, pastes and resizes break no screen. `MONKEY_ROUNDS=50` runs fifty times as many."""

import os
import random
import re

import pytest
from textual import events

from rules import catalogue
from rules.notes import SetupError
from tests.tui.driver import mouse_event, new_host, playing, running
from tests.tui.headless import NAMES, full_table, random_moves
from tests.tui.test_tournaments import create
from tui.learning.shelf import lesson_file, puzzle_file
from tui.model.seats import Terms, read_seats
from tui.screens import routes
from tui.screens.keys import TABLE

ROUNDS = range(int(os.environ.get("MONKEY_ROUNDS", "1")))
KEYS = [key for binding in TABLE for key in binding.key.split(",") if not key.isupper()]
KEYS += [
    *["enter"] * 25,
    *["tab", "down", "right", "escape"] * 3,
    *"123456" * 2,
    *"+-*()#=dpäY李",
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
WORD = re.compile(r"\w{3,}|[◂▸]")
SIZES = [(20, 5), (80, 24), (120, 40), (80, 24), (40, 12), (200, 9), (30, 50), (60, 18), (79, 23), (100, 30)]
LOOKS = [{}, {"depth": "none"}, {"depth": "16", "language": "de"}, {"ascii_only": True, "language": "de"}]


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    """A screen turns a fault into a message, which would hide it here."""
    yield
    assert not [caplog.handler.format(record) for record in caplog.get_records("call") if record.exc_info]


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
        assert [len(row) for row in self.player.app.output.rows] == [80] * 24
        assert "Esc" in self.player.lines[-1]

    async def keys(self):
        keys = self.rng.choices(KEYS, k=self.rng.choice([1, 2, 6]))
        await self.player.press(*(SIGNS.get(key, key) for key in keys))

    def anywhere(self):
        return map(self.rng.randrange, self.player.app.size)

    async def click(self):
        await self.player.send(mouse_event(events.MouseMove, *self.anywhere(), button=0))
        await self.player.click(*self.anywhere())

    async def click_on_something(self):
        """A part of a drawing, or any word."""
        places = [rect.middle for rect, _ in self.player.links if not self.player.dialogs]
        places += [
            (word.start(), y) for y, line in enumerate(self.player.lines) for word in WORD.finditer(line)
        ]
        await self.player.click(*self.rng.choice(places or [(0, 0)]))

    async def paste(self):
        await self.player.paste(self.rng.choice(PASTES))

    async def wheel(self):
        turn = self.rng.choice([events.MouseScrollUp, events.MouseScrollDown])
        await self.player.send(mouse_event(turn, *self.anywhere(), button=0))

    async def resize(self, *size):
        await self.player.resize(*size or self.rng.choice(SIZES))


def tables():
    for game, entry in catalogue.items():
        has_dice = entry.build(entry.players[0], {}).has_dice
        kinds = ["program", "real", "sheet"][: 3 if entry.family == "dice" else 2 if has_dice else 1]
        for dice in kinds if len(ROUNDS) > 1 else [random.Random(game).choice(kinds)]:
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


def practices():
    """One round takes one of each kind of view."""
    few = ("checkers", "halma", "fang-den-hut", "chicago", "memory", "mikado", "streichhoelzer")
    lessons = [game for game in catalogue if lesson_file(game).exists()] if len(ROUNDS) > 1 else few
    yield from ((routes.ShowLesson, game) for game in lessons)
    yield from ((routes.ShowPuzzles, game) for game in catalogue if puzzle_file(game).exists())


@pytest.mark.slow
@pytest.mark.parametrize("round", ROUNDS)
@pytest.mark.parametrize(("route", "game"), list(practices()))
async def test_no_lesson_or_puzzle_breaks(route, game, round):
    rng = random.Random(f"{route.__name__} {game} {round}")
    async with running(**rng.choice(LOOKS), animated=bool(round) and rng.random() < 0.5) as player:
        for _ in range(2 if round else 1):
            await player.go(route(game))
            await Monkey(player, rng).romp(25 if round else 14)


SCREENS = {
    "picker": (lambda host: routes.GoHome(), []),
    "set-up": (lambda host: routes.SetUp("chicago"), []),
    "set-up of a board": (lambda host: routes.SetUp("gobang"), []),
    "history": (lambda host: routes.ShowHistory(), []),
    "evening": (lambda host: routes.ShowEvening(host.tables[-1]), []),
    "keeping score": (lambda host: routes.KeepScore(), ["+"]),
    "house rules": (lambda host: routes.KeepScore(), ["right"]),
    "group and stake": (lambda host: routes.KeepScore(), ["#"]),
    "the evening's end": (lambda host: routes.KeepScore(), ["="]),
    "standings": (lambda host: routes.KeepScore(), ["enter", "g"]),
    "past evenings": (lambda host: routes.ShowHistory("evenings"), []),
    "season": (lambda host: routes.ShowHistory("season"), []),
    "selection": (lambda host: routes.ShowHistory("season"), ["f"]),
    "correction": (lambda host: routes.SitDown(host.tables[-1]), ["e"]),
    "new tournament": (lambda host: routes.ShowTournaments(), ["n", "enter"]),
    "tournament": (lambda host: routes.ShowTournament(create(host, NAMES, clock="1")), []),
    "menu": (lambda host: routes.GoHome(), ["escape"]),
    "rules": (lambda host: routes.GoHome(), ["?"]),
    "palette": (lambda host: routes.GoHome(), ["ctrl+p"]),
    "settings": (lambda host: routes.GoHome(), ["ctrl+p", *"sett", "enter"]),
}


@pytest.mark.slow
@pytest.mark.parametrize("round", ROUNDS)
@pytest.mark.parametrize("screen", SCREENS)
async def test_no_other_screen_breaks(screen, round, tmp_path):
    rng, host, (route, keys) = random.Random(f"{screen} {round}"), new_host(), SCREENS[screen]
    try:
        for game in ("dame", "malefiz"):
            host.new_table(game, read_seats(full_table(game)), Terms(), seed=3, moves=random_moves(game))
        async with running(host=host, folder=tmp_path, **rng.choice(LOOKS)) as player:
            monkey = Monkey(player, rng)
            for _ in range(5 if round else 1):  # it soon strays into a game
                host.new_table("macao", read_seats(NAMES), Terms(), seed=3, moves=random_moves("macao"))
                await player.go(routes.GoHome())
                await player.go(route(host))
                await player.press(*keys)
                await monkey.romp(10 if round else 12)
    finally:
        host.close()
