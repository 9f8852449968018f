"""The table on a touch screen: near misses, second taps, large keys, and words for a finger."""

import re
from functools import cache

import pytest

from rules import Match, catalogue
from tests.tui.driver import playing
from tests.tui.headless import NAMES, random_moves, sit_down
from tui.actions import Action, Digit, PickField, PickRow
from tui.boards import view_for
from tui.boards.tabletop.cards import FACE
from tui.boards.tabletop.mikado import ChooseGrip
from tui.boards.tabletop.pictures import PALETTE, picture
from tui.boards.tabletop.sticks import PickStick
from tui.paint import colours
from tui.paint.terminal_style import TerminalStyle
from tui.screens.table_words import table_lines
from tui.text.words import Words
from tui.widgets.game_area import arrange, paint_game

PHONE = {"size": (44, 30), "by_touch": True}
ABOUT_KEYS = r"\b(Tab|Enter|Esc|Space|any key|[Pp]ress the|Taste|[Dd]rück)\b|[↑↓←]"
WITH_DICE = [game for game in catalogue if catalogue[game].family == "dice"]


def place_of(player, field):
    return next(rect for rect, press in reversed(player.links) if press == PickField(field))


def on_a_phone(game, moves, language="de", space=(44, 24), **more):
    player = sit_down(game, moves, **more).player
    player.words = Words(language, by_touch=space[0] < 60)
    view = view_for(player)
    view.reset()
    return view, *paint_game(view, *arrange(view, space), TerminalStyle())


async def test_on_small_fields_a_first_tap_shows_the_move_and_a_second_makes_it():
    async with playing("gobang", **PHONE) as player:
        for field in ("h8", "h9"):
            await player.click_on(PickField(field))
            assert (player.match.moves, player.page.view.scene().cursor) == ([], field)
        assert "tap again" in player.text
        await player.click_on(PickField("h9"))
        await player.click_on(PickField("c3"))
        await player.click_text("Make the move")
        assert player.match.moves == ["@h9", "@c3"]


async def test_a_mouse_needs_one_click_on_the_same_fields():
    async with playing("gobang", size=(44, 30)) as player:
        await player.click_on(PickField("h8"))
        assert player.match.moves == ["@h8"]


async def test_in_a_race_a_tap_shows_where_the_piece_would_land():
    async with playing("pachisi", moves=["6", "1", "6", "f1-e6", "6"], **PHONE) as player:
        assert not player.page.view.scene().landings
        await player.click_on(PickField("e6"))
        assert (len(player.match.moves), player.page.view.scene().landings) == (5, {"a8"})
        await player.click_on(PickField("a8"))
        assert player.match.moves[5:] == ["e6-a8"]


async def test_a_near_miss_takes_the_nearest_playable_field():
    async with playing("dame", **PHONE) as player:
        stone = place_of(player, "c3")
        await player.click(stone.right, stone.y)  # on the light field beside it
        assert player.page.view.selection.chosen == ("c3",)
        target = place_of(player, "d4")
        await player.click(target.right, target.y)
        assert not player.match.moves and "tap again" in player.text
        await player.click(target.right, target.y)
        assert player.match.moves == ["c3-d4"]
        for field in ("b6", "a5"):  # fields as large as a fingertip need no second tap
            await player.click_on(PickField(field))
        assert player.match.moves == ["c3-d4", "b6-a5"]


async def test_a_tap_on_a_piece_that_cannot_move_says_why():
    async with playing("dame", **PHONE) as player:
        stone = place_of(player, "b2")
        await player.click(stone.x, stone.y)
        assert player.page.complaint and not player.page.view.selection.chosen


async def test_a_near_miss_finds_a_button_too():
    async with playing("chicago", **PHONE) as player:
        button = next(rect for rect, press in reversed(player.links) if press is Action.THROW)
        assert player.pressed(button.x - 1, button.y) is None
        await player.click(button.x - 1, button.y)
        assert len(player.match.moves) == 1


async def test_a_row_of_kniffel_and_a_grip_are_shown_first():
    async with playing("kniffel", dice="sheet", **PHONE) as player:
        for press in (*map(Digit, "22235"), PickRow(0), PickRow(1)):
            await player.click_on(press)
        assert not player.match.moves
        for press in (PickRow(1), PickRow(12), Digit("1"), Digit("9"), PickRow(12)):
            await player.click_on(press)
        assert player.match.scores == [6, 19]
    async with playing("mikado", options={"timing": "off"}, moves=["heap 48213"], **PHONE) as player:
        await player.click_on(PickStick(31))
        other = "lift" if player.page.view.grip != "lift" else "slide"
        await player.click_on(ChooseGrip(other))
        assert len(player.match.moves) == 1
        await player.click_on(ChooseGrip(other))
        assert player.match.moves[1] == f"{other} 31"


def test_mikado_starts_on_the_safest_grip():
    view, chosen = sit_down("mikado", ["heap 48213"]).view, set()
    game, state = view.player.game, view.player.state
    for stick in state.left:
        view.act(PickStick(stick))
        risks = dict(zip(("lift", "slide", "press"), game.risks(state, stick), strict=False))
        assert risks[view.grip] == min(risks.values())
        chosen.add(view.grip)
    assert len(chosen) > 1


@pytest.mark.parametrize("by_touch", [False, True])
async def test_the_way_back_is_labelled_by_what_it_does(by_touch):
    async with playing("malefiz", moves=["5", "1", "@e3"], size=(44, 30), by_touch=by_touch) as player:
        assert [key.label for key in player.page.key_bar.keys if key.press is Action.BACK] == ["Take back"]
        await player.click_text("Take back")
        assert player.match.moves == ["5", "1"]
        assert [key.label for key in player.page.key_bar.keys if key.press is Action.BACK] == ["Menu"]


@pytest.mark.parametrize("dice", ["sheet", "real"])
@pytest.mark.parametrize("game", [*WITH_DICE, "zettel", "malefiz", "pachisi", "rakado"])
def test_keys_are_as_large_as_a_fingertip(game, dice):
    if dice == "sheet" and catalogue[game].family in ("race", "pegs"):
        dice = "real"
    _, *canvases = on_a_phone(game, [], dice=dice)
    keys = [rect for canvas in canvases for rect, press in canvas.links if isinstance(press, Digit)]
    assert keys or game in ("wuerfelzauber", "wuerfelturm")  # these begin with a lesson
    assert all(key.width >= 5 and key.height == 3 for key in keys), keys


@pytest.mark.parametrize("space", [(44, 24), (80, 20)])
@pytest.mark.parametrize("dice", ["program", "sheet"])
@pytest.mark.parametrize("game", ["chicago", "kniffel", "himmel-und-hoelle", "zehntausend", "schocken"])
def test_the_trophy_leaves_the_last_throw_in_view(game, dice, space):
    match = finished(game)
    view, board, _ = on_a_phone(game, match.moves, space=space, dice=dice, names=match.players)
    view.trophy_place = lambda *_: None
    bare, _ = paint_game(view, *arrange(view, space), TerminalStyle())

    def pips(canvas):
        return sum(
            cell[0] == "●" and cell[1] in (colours.EBONY, colours.IVORY)
            for row in canvas.rows
            for cell in row
        )

    assert pips(board) == pips(bare)
    assert pips(board) or game == "schocken"


@cache
def finished(game):
    match = Match(game, ["Anna", "Ben", "Clara", "Dora", "Emil", "Fritz"], seed=1)
    while not match.over:
        match.roll() if match.chance else match.play(match.suggest("easy", nodes=1))
    return match


def test_the_stones_of_muehle_fill_a_phone():
    _, board, side = on_a_phone("muehle", ["@d2"])
    stone = [cell for row in board.rows for cell in row if colours.IVORY in cell[1:3]]
    assert (board.width, side.height) == (43, 4) and len(stone) > 9


@pytest.mark.parametrize("space", [(44, 24), (44, 28), (80, 20)])
@pytest.mark.parametrize("pairs", [12, 36])
@pytest.mark.parametrize("second", ["b1", "a2", "f4"])
def test_turned_cards_show_their_whole_pictures_where_they_lie(second, pairs, space):
    options = {"pairs": pairs}
    _, before, _ = on_a_phone("memory", [], space=space, options=options)
    moves = ["flip a1", "card 1", f"flip {second}", "card 2"]
    _, board, _ = on_a_phone("memory", moves, space=space, options=options)
    halves = []
    for glyph, ink, ground, _ in (cell for row in board.rows for cell in row):
        halves += [ink, ground] if glyph in "▀▄" else [ground, ground]
    squares = "".join(picture(1, 7)) + "".join(picture(2, 7))
    assert {name: halves.count(colour) for name, colour in PALETTE.items()} == {
        name: squares.count(name) for name in PALETTE
    }
    assert halves.count(FACE) >= squares.count(".")
    for field in ("a1", second):
        back = next(rect for rect, press in before.links if press == PickField(field))
        assert board.pressed(back.middle[0], back.y) is Action.TURN_BACK


async def test_a_total_keeps_clear_of_its_label():
    async with playing("zehntausend", "Anna,Ben,Clara,Dora,Emil,Fritz", dice="sheet", **PHONE) as player:
        assert re.search("To go +10000 +10000", player.text)


@pytest.mark.slow
@pytest.mark.parametrize("game", catalogue)
def test_prompts_name_no_key_and_are_whole(game):
    moves, names = random_moves(game), [f"{name}-Maria"[:10] for name in NAMES]
    for count in {*range(5), *range(0, len(moves), 1 + len(moves) // 6), len(moves)}:
        for dice in ("program", "real", "sheet") if game in WITH_DICE else ("program",):
            player = sit_down(game, moves[:count], names=names, dice=dice).player
            for language in ("en", "de"):
                player.words = Words(language, by_touch=True)
                view = view_for(player)
                view.reset()
                lines = [line.plain.rstrip() for line in table_lines(view, "", 42, 2, holding=False)]
                said = " ".join(lines)
                assert not re.search(ABOUT_KEYS, said), said
                assert not any(re.search(r"\S…$", line) for line in lines), said


@pytest.mark.parametrize("game", ["chicago", "zettel", "kniffel", "wuerfelzauber"])
def test_a_phone_on_its_side_has_large_keys_and_the_sheet_beside_them(game):
    player = sit_down(game, names=["Anna", "Ben"], dice="sheet").player
    player.words = Words("en", by_touch=True)
    view = view_for(player)
    view.reset()
    board, side = paint_game(view, *arrange(view, (90, 20)), TerminalStyle())
    assert side.width >= 26
    assert {
        rect.height for rect, press in board.links if isinstance(press, Digit) or press is Action.THROW
    } == {3}


async def test_a_large_button_keeps_its_whole_label():
    async with playing("maexchen", dice="sheet", language="de", **PHONE) as player:
        assert re.search("ein Leben +zwei Leben", player.text)
