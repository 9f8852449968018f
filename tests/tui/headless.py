"""The screens without the app around them, for tests that paint thousands of times."""

import asyncio
import random
from contextlib import contextmanager
from functools import cache

from rules import Match, catalogue
from tests.tui.driver import new_host
from tui.paint.canvas import Canvas
from tui.screens.play import Play
from tui.screens.session import UserProfile, UserSession
from tui.store.seats import Terms, read_seats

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
def visiting(theme="dark", **profile):
    host = new_host()
    try:
        session = UserSession(host, UserProfile(**{"animated": False} | profile), NoShell())
        session.change_setting("theme", theme)
        yield session
    finally:
        host.close()


def full_table(game, names=NAMES):
    return list(names[: max(catalogue[game].players)])


@cache
def random_moves(game, most=120):
    """A full table's first moves, which are the whole game if it is short."""
    match, rng = Match(game, full_table(game), seed=3), random.Random(3)
    while not match.over and len(match.plies) < most:
        match.roll() if match.chance else match.play(rng.choice(match.legal()))
    return tuple(match.moves)


def mid_game(game):
    moves = random_moves(game)
    return moves[: len(moves) // 3 if catalogue[game].family == "draughts" else len(moves) * 2 // 3]


def sit_down(session, game, moves=(), names=NAMES, dice="program"):
    seats = read_seats(full_table(game, names), session.user)
    table = session.host.new_table(game, seats, Terms(dice, session.user), seed=3, moves=moves)
    session.show(Play(session, table))
    return session.page


def painted(session, width=80, height=24):
    canvas = Canvas(width, height, session.terminal)
    session.page.sync()
    session.page.paint(canvas)
    return canvas


def lines_of(canvas):
    return ["".join(cell[0] for cell in row) for row in canvas.rows]
