"""The screens without the app around them, for tests that paint thousands of times."""

import asyncio
import random
from contextlib import contextmanager
from functools import cache

from rules import Match, catalogue
from tests.tui.driver import new_host
from tui.paint.canvas import Canvas
from tui.screens.play import Play
from tui.seats import Terms, read_seats
from tui.visit import Visit, Visitor

NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil", "Fritz", "Gerda", "Hans")


class NoShell:
    """It runs nothing by itself, so only people can play under it."""

    lag = 0.0

    def spawn(self, work):
        asyncio.run(work)
        return lambda: None

    def __getattr__(self, name):
        return lambda *arguments: lambda: None


@contextmanager
def visiting(theme="dark", **visitor):
    host = new_host()
    try:
        visit = Visit(host, Visitor(**{"animated": False} | visitor), NoShell())
        visit.change_setting("theme", theme)
        yield visit
    finally:
        host.close()


def full_table(game, names=NAMES):
    return list(names[: max(catalogue[game].players)])


@cache
def random_moves(game, most=120):
    """A full table's first moves, which are the whole game if it is short."""
    match, whim = Match(game, full_table(game), seed=3), random.Random(3)
    while not match.over and len(match.plies) < most:
        match.roll() if match.chance else match.play(whim.choice(match.legal()))
    return tuple(match.moves)


def mid_game(game):
    moves = random_moves(game)
    return moves[: len(moves) // 3 if catalogue[game].family == "draughts" else len(moves) * 2 // 3]


def sit_down(visit, game, moves=(), names=NAMES, dice="program"):
    seats = read_seats(full_table(game, names), visit.user)
    table = visit.host.new_table(game, seats, Terms(dice, visit.user), seed=3, moves=moves)
    visit.show(Play(visit, table))
    return visit.page


def painted(visit, width=80, height=24):
    canvas = Canvas(width, height, visit.look)
    visit.page.sync()
    visit.page.paint(canvas)
    return canvas


def lines_of(canvas):
    return ["".join(cell[0] for cell in row) for row in canvas.rows]
