"""Games in the middle of play, drawn without the app, for tests that paint thousands of times."""

import random
from functools import cache

from rules import Match, catalogue
from tests.tui.bare_view import BareView
from tui.paint.canvas import Canvas
from tui.paint.terminal_style import TerminalStyle
from tui.screens.table_words import table_lines
from tui.text.words import Words
from tui.widgets.game_area import arrange, paint_game

NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil", "Fritz", "Gerda", "Hans")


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


def sit_down(game, moves=(), names=NAMES, dice="program", language="en", ascii_only=False, options=None):
    match = Match(game, full_table(game, names), options, seed=3)
    for move in moves:
        match.play(move)
    bare = BareView(match, dice)
    bare.player.words = Words(language, ascii_only=ascii_only)
    return bare


def painted(bare, terminal=None, width=80, height=24):
    """What a game puts on the screen: its headline, the board and the panel, and two lines of words."""
    view, player, terminal = bare.view, bare.player, terminal or TerminalStyle()
    canvas, (board, side) = Canvas(width, height - 1, terminal), arrange(view, (width, height - 4))
    headline = player.game_words.notes("headline", player.game.headline(player.state), " · ")
    canvas.text(1, 0, f"{player.words.title(player.match.game)}  {headline}")
    for place, part in zip((board, side), paint_game(view, board, side, terminal), strict=True):
        for row, cells in zip(canvas.rows[1:], part.rows, strict=False):
            row[place.x : place.x + len(cells)] = cells
    for y, line in enumerate(table_lines(view, "", width - 2, holding=False), height - 3):
        canvas.text(1, y, line.plain.rstrip())
    return canvas


def lines_of(canvas):
    return ["".join(cell[0] for cell in row) for row in canvas.rows]


def sheet_lines(bare, width=80, height=24):
    return lines_of(paint_game(bare.view, *arrange(bare.view, (width, height - 4)), TerminalStyle())[1])
