"""The race games, played on their boards by keys and by mouse."""

import json
import random
import re

import pytest

from rules import Match
from rules.games.race.moves import PASS, field_of
from tests.rules.test_vectors import VECTORS
from tests.tui.driver import playing
from tests.tui.headless import mid_game, sit_down
from tests.tui.test_output import Wire
from tui.actions import Action, Digit, PickField
from tui.boards.race.view import PickStep


def vector(why):
    for line in (VECTORS / "race-and-pegs.jsonl").read_text(encoding="utf-8").splitlines():
        if (case := json.loads(line))["why"] == why:
            names = ",".join(["Anna", "Ben", "Clara", "Dora"][: case["players"]])
            return playing(case["game"], names, options=case["options"], moves=case["moves"])
    raise AssertionError(why)


async def by_keys(player, move):
    played, view = len(player.match.plies), player.page.view
    steps = player.match.rules.steps(player.match.state, move)
    while len(player.match.plies) == played:
        wanted, stops = steps[len(view.selection.chosen)], view.selection.stops()
        await player.press(
            *["tab"] * ((stops.index(wanted) - stops.index(view.cursor)) % len(stops)), "enter"
        )
        assert not player.page.complaint


async def by_mouse(player, move):
    played, view = len(player.match.plies), player.page.view
    steps = player.match.rules.steps(player.match.state, move)
    for step in steps[len(view.selection.chosen) :]:
        several = len(view.stops_on(field_of(step))) > 1
        if len(player.match.plies) == played and not (several and field_of(view.cursor) == field_of(step)):
            await player.click_on(PickField(field_of(step)))
        if several:
            await player.click_on(PickStep(step))
        assert not player.page.complaint


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("fang-den-hut", 3, {"golden_hat": "on"}),
        ("pachisi", 2, {"colours": "2"}),
        ("huetchen-pachisi", 4, {"teams": "on"}),
        ("malefiz", 2, {}),
    ],
)
async def test_the_end_of_a_game_by_keys_and_mouse_in_turn(game, seats, options):
    whole = Match(game, list("ABCD"[:seats]), options, seed=1)
    while not whole.over:
        whole.roll() if whole.chance else whole.play(whole.suggest("easy", nodes=1))
    rng = random.Random(1)
    async with playing(game, ",".join(whole.players), options=options, moves=whole.moves[:-70]) as player:
        for ply in whole.plies[-70:]:
            keys = rng.random() < 0.5
            if player.match.chance:
                await (player.press("enter") if keys else player.click_on(Action.THROW))
            elif ply.move == PASS:
                await (player.press("s") if keys else player.click_on(Action.STOP))
            else:
                await (by_keys if keys else by_mouse)(player, ply.move)
            assert player.match.moves[-1] == ply.text
        assert " win" in player.lines[-2]


@pytest.mark.slow
@pytest.mark.parametrize("make", [by_keys, by_mouse])
@pytest.mark.parametrize(
    "why",
    [
        "different stacks on one field",
        "the golden hat in its hideout, and its turns",
        "taking the partner's hat along",
    ],
)
async def test_every_move_of_a_crowded_field_can_be_made(why, make):
    async with vector(why) as player:
        for text in player.match.legal():
            await make(player, player.match.read(text).move)
            assert player.match.moves[-1] == text
            await player.press("u")


async def test_a_sole_move_takes_one_key():
    async with playing("pachisi", moves=["6", "1", "3"]) as player:
        assert "Anna, your 3 allows one move. Enter: 3 fields." in player.text
        await player.press("enter")
        assert player.match.moves[-1] == "f1-f4"


async def test_a_hideout_is_one_stop_and_only_one_pieces_landings_are_marked():
    async with playing("fang-den-hut", moves=["6", "a1-g2", "1", "o15-n14", "3"], depth="none") as player:
        assert sorted(player.page.view.selection.stops()) == ["a1", "g2"]
        assert player.page.view.scene().landings == {"b4", "d2"}
        await player.press("tab")
        assert player.page.view.scene().landings == {"d2", "h4", "j2"}
        await player.click_on(PickField("d2"))
        assert "More than one piece can land there" in player.text
        await player.click_on(PickField("j2"))
        assert player.match.moves[-1] == "g2-j2"


async def test_the_board_and_the_panel_show_whose_hat_is_carried():
    async with playing(
        "fang-den-hut",
        moves=[
            "6",
            "a1-b7",
            "6",
            "o15-i14",
            "6",
            "b7-b13",
            "6",
            "i14-c14",
            "2",
            "b13-c14",
            "1",
            "o15-n14",
            "1",
        ],
    ) as player:
        await player.press("tab")
        assert "●▲" in player.text
        assert "carries ▲" in player.text and "Anna: 2 fields" in player.text


async def test_a_barricade_goes_before_a_rival_and_esc_keeps_the_throw():
    async with playing("malefiz", moves=["5", "1", "@e3"]) as player:
        assert set(player.page.view.selection.stops()[:2]) == {"m2", "q2"}
        await player.press("escape")
        assert (player.match.moves, player.match.state.pips) == (["5", "1"], 5)
        await player.click_on(PickField("a3"))
        await player.click_on(PickField("b1"))
        assert "above the bottom row" in player.text
        await player.press("enter")
        assert "above the bottom row" in player.text
        await player.press("tab", "enter")
        assert player.match.moves[-1] in ("block m2", "block q2")


async def test_real_dice_are_typed_or_clicked():
    async with playing("malefiz", dice="real") as player:
        await player.press("7")
        assert "A die has no 7" in player.text
        await player.press("3")
        await player.click_on(Digit("2"))
        assert (player.match.moves, player.match.turn) == (["3", "2"], 0)


async def test_blockades_and_benches_show_without_colour():
    moves = ["6", "1", "6", "f1-e6", "6", "@f1", "5", "f1-f6", "1", "h13-h12", "1", "f6-e6"]
    async with playing("pachisi", moves=moves, depth="none", ascii_only=True) as player:
        assert "RR" in player.text
        assert " = " in player.text


def test_a_piece_walks_its_path():
    view = sit_down("pachisi", ["6", "1", "4"], names=["Anna", "Ben"]).view
    view.player.play("f1-f5")
    view.reset()
    view.begin()
    walked = []
    while view.delay():
        walked.append(view.scene().last[-1])
        view.advance()
    assert walked == ["f2", "f3", "f4"]


RACES = ["fang-den-hut", "pachisi", "huetchen-pachisi", "malefiz"]


@pytest.mark.parametrize("game", RACES)
async def test_a_phone_plays_by_taps_with_the_panel_below(game):
    async with playing(game, "Anna,Ben,Clara,Dora", moves=mid_game(game), size=(44, 30)) as player:
        for played in range(len(player.match.plies), len(player.match.plies) + 6):
            if player.match.chance:
                await player.click_on(Action.THROW)
            else:
                await by_mouse(player, player.match.rules.legal(player.match.state)[0])
            assert len(player.match.plies) == played + 1
        assert player.page.area.panel.region.y >= player.page.area.board.region.bottom


@pytest.mark.parametrize("game", RACES)
async def test_a_step_sends_few_bytes(game):
    async with playing(game, "Anna,Ben,Clara,Dora", moves=mid_game(game), depth="256") as player:
        while len(player.page.view.stops()) < 2:
            player.page.player.play(None if player.match.chance else player.match.legal()[0])
            await player.wait_idle()
        wire = Wire(player)
        await player.press("ctrl+l")
        sizes = [await wire.bytes_for(key) for key in ["tab"] * 4 + ["up", "left", "down", "right"]]
        assert 0 < max(sizes) <= 300, str(sizes)


@pytest.mark.parametrize("game", [*RACES, "mensch-aergere-dich-nicht"])
async def test_the_board_has_no_counting_no_arrows_and_no_legend(game):
    async with playing(game, "Anna,Ben,Clara,Dora", moves=mid_game(game), by_touch=True) as player:
        while len(player.page.view.stops()) < 2:
            player.page.player.play(None if player.match.chance else player.match.legal()[0])
            await player.wait_idle()
        await player.press("tab")
        board = "".join(cell[0] for row in player.page.area.board.canvas.rows for cell in row)
        assert "[" in board and not set(board) & set("123456!▸◂×→←↑↓")
        assert set(re.findall(r"\w+", board)) <= {"Anna", "Ben", "Clara", "Dora", "Goal", "prison"}
