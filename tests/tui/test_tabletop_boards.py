"""Memory, Mikado and the matchsticks, played on their tables."""

import asyncio
import math
from itertools import combinations

import pytest
from textual import events

from rules import Match
from tests.tui.bare_view import BareView
from tests.tui.driver import new_host, playing
from tui.actions import Action, PickField
from tui.boards.tabletop.matches import MatchTable
from tui.boards.tabletop.matchsticks import ChoosePuzzle
from tui.boards.tabletop.pictures import PALETTE, SIZES, picture
from tui.boards.tabletop.sticks import PickStick
from tui.boards.tabletop.swaying_hand import STEP_SECONDS, SwayingHand

MISS = ["flip a1", "card 1", "flip b1", "card 2"]


@pytest.mark.parametrize("size", SIZES)
def test_the_pictures_differ_in_outline_alone(size):
    sprites = ["".join(picture(number, size)) for number in range(1, 37)]
    assert all(len(sprite) == size * size and set(sprite) <= {".", *PALETTE} for sprite in sprites)
    for one, other in combinations(sprites, 2):
        assert sum((a == ".") != (b == ".") for a, b in zip(one, other, strict=True)) >= size


def test_any_matches_that_stand_can_be_seen():
    lattice = Match("streichhoelzer", ["Anna"], {"puzzle": 2}).rules.lattice
    table, standing = MatchTable(lattice, 54, 20), [name for name in lattice.names if "up" in name]
    for count in range(1, 5):
        for figure in combinations(standing, count):
            assert all(math.dist(*table.ends(place, figure)) >= table.unit / 3 for place in figure)


def test_three_matches_may_stand_in_a_row():
    bare = BareView(Match("streichhoelzer", ["Anna"], {"puzzle": 2}))
    assert [bare.enter(f"lay a{row}up") for row in "123"] == [None] * 3
    assert PickField("a2up") in [press for _, press in bare.paint().links]


def faces_up(player):
    return sum(press is Action.TURN_BACK for _, press in player.links)


@pytest.mark.slow
async def test_all_72_cards_fit_and_can_be_clicked():
    async with playing("memory") as player:
        assert len({player.pressed(x, y) for x in range(80) for y in range(1, 21)} - {None}) == 72


async def test_arrows_go_on_from_the_card_that_was_turned():
    async with playing("memory") as player:
        await player.press("enter", "down", "enter")
        assert player.match.moves[::2] == ["flip a6", "flip a5"]


async def test_a_missed_pair_stays_up_until_the_next_key():
    async with playing("memory", moves=MISS) as player:
        assert faces_up(player) == 2
        await player.press("enter")
        assert (faces_up(player), player.match.moves) == (0, MISS)


async def test_the_computer_waits_until_a_missed_pair_has_been_seen():
    async with playing("memory", "Anna,cpu:random", moves=MISS) as player:
        await player.sees("any key turns them back")
        await asyncio.sleep(0.6)
        assert player.match.moves == MISS
        await player.press("enter")
        await player.until(lambda: len(player.match.plies) > len(MISS))


async def test_a_lone_player_sees_their_best_so_far():
    host = new_host()
    try:
        async with playing("memory", "Anna", options={"pairs": 6}, host=host) as player:
            assert "best so far" not in player.text
            flips = 0
            while not player.match.over:
                await player.press("left")
                await player.click_on(PickField(player.match.suggest(nodes=1).split()[1]))
                flips += 1
            await player.press("n")
            assert f"best so far: {flips // 2} turns" in player.text
    finally:
        host.close()


def test_the_window_narrows_as_the_risk_grows():
    widths = [len(SwayingHand(risk, 1).window) for risk in (2, 20, 50, 95)]
    assert widths == sorted(set(widths), reverse=True) and widths[-1] == 1


@pytest.mark.parametrize("lag", [0.0, 0.4, 1.5])
def test_the_hand_is_judged_where_the_player_saw_it(lag):
    hand = SwayingHand(50, 1)
    pressed = (hand.window.start + 0.5) * STEP_SECONDS + lag
    hand.start(0)
    for frame in range(1, int(pressed / STEP_SECONDS) + 1):
        hand.advance(frame * STEP_SECONDS)
    assert hand.stop(pressed, lag) == hand.window.start


def test_the_hand_ignores_a_doubled_key_and_comes_to_rest():
    hand = SwayingHand(10, 1)
    hand.start(0)
    assert (hand.stop(0.05, 0), hand.swaying) == (None, True)
    for frame in range(1000):
        if hand.swaying:
            hand.advance(frame * STEP_SECONDS)
    assert not hand.swaying


async def test_the_lag_is_measured_while_a_grip_is_chosen():
    async with playing("mikado", moves=["heap 48213"], animated=True) as player:
        await player.click_on(PickStick(1))
        await asyncio.sleep(0.05)
        await player.send(events.CursorPosition(0, 0))
        assert player.app.lag >= 0.05


@pytest.mark.parametrize(("inside", "outcome"), [(True, "clean"), (False, "moved")])
async def test_the_stopped_hand_settles_the_outcome(inside, outcome, monkeypatch):
    monkeypatch.setattr(SwayingHand, "stop", lambda hand, now, lag: hand.window.start - (not inside))
    async with playing("mikado", moves=["heap 48213"], animated=True) as player:
        await player.click_on(PickStick(31))
        await player.press("2")
        assert "stop your hand inside the window" in player.text
        await player.press("enter")
        assert player.match.moves[1:] == ["slide 31", outcome]


async def test_a_round_of_mikado_without_timing():
    async with playing("mikado", options={"timing": "off", "rounds": 1}) as player:
        await player.press("w")
        assert player.match.moves[1] == "rethrow"
        await player.press("4")
        assert "To flick you need the Mikado" in player.text
        for _ in range(130):
            if not player.match.over:
                await player.press("enter")
        assert player.match.over


@pytest.mark.parametrize("puzzle", range(1, 13))
async def test_every_puzzle_can_be_solved_by_mouse(puzzle):
    async with playing("streichhoelzer", "Anna", options={"puzzle": puzzle}) as player:
        while not player.match.over:
            move, played = player.match.suggest(nodes=1), len(player.match.plies)
            for place in move.split()[1:]:
                await player.click_on(PickField(place))
            assert player.match.moves[played:] == [move]
        assert f"Puzzle {puzzle} is solved" in player.text


@pytest.mark.parametrize("puzzle", [1, 2, 3, 7, 9, 10, 11])
async def test_arrows_and_turning_reach_every_place(puzzle):
    async with playing("streichhoelzer", "Anna", options={"puzzle": puzzle}) as player:
        view = player.page.view
        reached, waiting = {view.cursor}, [view.cursor]
        while waiting:
            place = waiting.pop()
            for action in ("up", "down", "left", "right", *["turn"] * (puzzle == 2)):
                view.cursor = place
                view.act(Action(action))
                waiting += {view.cursor} - reached
                reached.add(view.cursor)
        assert reached == set(view.player.game.named(view.player.game.places))


async def test_hints_solve_a_puzzle_which_stays_ticked():
    async with playing("streichhoelzer", "Anna", options={"puzzle": 5}) as player:
        before = player.lines[1:21]
        await player.press("s")
        assert player.lines[1:21] != before and not player.match.plies
        assert "this is a solution" in player.text
        await player.press("escape")
        for _ in range(3):
            await player.press("t")
            await player.sees("Hint: move")
            await player.press("enter", "enter")
        assert player.match.winners == [0]
        await player.press("n")
        assert "puzzle 6 of 12" in player.text and " 5✓" in player.text
        await player.click_on(ChoosePuzzle(12))
        assert player.match.options == {"puzzle": "12"}


async def test_a_game_resumed_in_mid_reach_waits_for_a_key_before_the_hand_sways():
    async with playing("mikado", moves=["heap 48213", "lift 1"], animated=True) as player:
        assert "press Enter to reach for it" in player.text
        assert player.page.view.delay() is None
        await player.press("enter")
        assert "stop your hand inside the window" in player.text
