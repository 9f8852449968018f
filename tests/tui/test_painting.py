"""Painting changes nothing that a key does. A view learns its size from `resize` alone."""

import random

import pytest

from rules import Match, catalogue
from tests.tui.bare_view import BareView, Screen
from tests.tui.headless import NAMES, lines_of, mid_game, sit_down
from tui.actions import Action
from tui.paint.canvas import Canvas
from tui.paint.terminal_style import TerminalStyle

KEYS = (Action.PAGE_UP, Action.PAGE_DOWN, Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.NEXT)


def paint_elsewhere(bare, width, height):
    view, terminal = bare.view, TerminalStyle()
    view.paint(Canvas(*view.size(width, height), terminal))
    view.paint_side(Canvas(width, height, terminal))
    if bare.player.may_move:
        view.offers()
        view.task()


def assert_keys_do_the_same(calm, busy, keys):
    calm.paint()
    busy.paint()
    for key in keys:
        busy.paint()
        paint_elsewhere(busy, 120, 50)
        assert busy.view.offers() == calm.view.offers()
        assert str(busy.press(key)) == str(calm.press(key))
        assert busy.match.moves == calm.match.moves
        assert busy.paint().rows == calm.paint().rows


@pytest.mark.slow
@pytest.mark.parametrize("game", catalogue)
def test_painting_again_or_at_another_size_changes_nothing_that_a_key_does(game):
    calm, busy = (sit_down(game, mid_game(game)) for _ in range(2))
    assert_keys_do_the_same(calm, busy, [*random.Random(game).sample(KEYS, 3), Action.CHOOSE])


def long_sheet():
    """Eight players and thirty rounds, which 80x24 cannot show at once."""
    match = Match("chicago", NAMES, {"target": 100_000}, seed=1)
    while match.state.round < 30:
        if match.chance:
            match.roll()
        else:
            match.play("stop")
    return BareView(match)


def test_a_sheet_is_leafed_by_the_size_that_it_was_given():
    calm, busy = long_sheet(), long_sheet()
    at_first = lines_of(calm.paint())
    assert_keys_do_the_same(calm, busy, [Action.PAGE_UP, Action.RIGHT, Action.DOWN, Action.RIGHT])
    assert lines_of(busy.paint()) != at_first
    assert Action.TOTALS in [offer.action for offer in busy.view.offers()]
    busy.paint(Screen(160, 50))
    assert Action.TOTALS not in [offer.action for offer in busy.view.offers()]


def test_keys_typed_ahead_stop_at_the_top_of_a_sheet():
    watched, ahead = long_sheet(), long_sheet()
    ahead.paint()
    for key in [Action.PAGE_UP] * 5 + [Action.DOWN]:
        watched.paint()
        watched.press(key)
        ahead.press(key)
    assert lines_of(ahead.paint()) == lines_of(watched.paint())


def test_a_skin_tone_is_not_sent_since_terminals_disagree_about_its_width():
    canvas = Canvas(4, 1, TerminalStyle())
    canvas.text(0, 0, "👍🏽x")
    assert [cell[0] for cell in canvas.rows[0]] == ["👍", "", "x", " "]
