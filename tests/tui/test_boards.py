"""The games on the draughts board and the Halma board, at the table."""

import random
import re

import pytest

from rules import Match, catalogue
from tests.rules.test_contract import matches, option_sets
from tests.rules.test_draughts import THICKET
from tests.tui.bare_view import BareView
from tests.tui.driver import new_host, playing
from tui.actions import Action, Digit, PickField
from tui.text.words import LANGUAGES, Words

GAMES = [
    id for id, entry in catalogue.items() if entry.family in ("draughts", "enclosing", "crossing", "pegs")
]
NAMES = ["Anna", "Ben", "Clara", "Dora"]
LADDER = "W:Wb2,c3,e4:Bf5,h8"


def field_text(player, field):
    [rect] = [rect for rect, press in player.links if press == PickField(field)]
    return "".join(line[rect.x : rect.right] for line in player.lines[rect.y : rect.bottom])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "position", "options"),
    [
        ("tuerkische-dame", "W:WKd4,Kh1:Bd6,f7,g5,e2,b6,c3", {}),
        ("englische-dame", "B:WKc5,Kc7,Kg3,b2,e1,f6,h2:BKb4,Kb6,Kg1,Kg7,a5,d8,f8", {"huffing": "on"}),
        ("contract-checkers", "W:Wc3:Bf6:1,1", {}),
        ("schachhalma", LADDER, {}),
    ],
)
async def test_every_legal_move_can_be_made_with_the_cursor(game, position, options):
    async with playing(game, position=position, options=options) as table:
        for move in table.match.legal():
            await table.move_by_keys(move)
            await table.press("u")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_no_run_of_keys_and_clicks_breaks_the_table(game):
    rng, keys = random.Random(game), [*["enter"] * 8, *["tab"] * 3, "shift+tab", *"hjklsfur,.3"]
    options = {name: option.choices[-1] for name, option in catalogue[game].options.items()}
    async with playing(game, ",".join(NAMES[: catalogue[game].players[-1]]), options=options) as table:
        most = 0
        for _ in range(7):
            await table.press(*rng.choices(keys, k=10))
            await table.click(rng.randrange(54), rng.randrange(2, 20))
            most = max(most, len(table.match.moves))
        assert most > 0


async def test_a_king_with_a_crowd_of_captures_is_led_field_by_field(monkeypatch):
    monkeypatch.setattr("rules.games.draughts.hunt.Hunt.all_moves", None)
    rng = random.Random(1)
    async with playing("tuerkische-dame", position=THICKET) as anna:
        while not anna.match.moves:
            await anna.press(*["tab"] * rng.randrange(3), "enter")
            assert not anna.page.complaint
        assert anna.match.moves[0].count("x") > 2


async def test_a_long_capture_keeps_its_ends_in_the_move_list():
    async with playing(
        "tuerkische-dame", position="W:Wa2,h2:Ba3,b4,c5,d6,e7,h7,h6", moves=["a2xe8"]
    ) as table:
        assert "a2x…xe8" in table.text


async def test_jumped_pieces_are_marked_while_a_capture_is_entered():
    async with playing("checkers", position="W:Wc1:Bb2,d2,b4,d4") as anna:
        await anna.click_on(PickField("a3"))
        assert set(anna.page.view.scene().doomed) == {"b2", "b4"}


async def test_two_keys_make_the_farthest_hop_and_its_path_is_shown():
    async with playing("schachhalma", position=LADDER) as anna:
        await anna.press("enter")
        assert all("•" in field_text(anna, field) for field in ("d4", "f4"))
        await anna.press("enter")
        assert anna.match.moves == ["b2-f6"]


async def test_a_chain_can_be_entered_hop_by_hop_and_stopped_on_the_way():
    async with playing("schachhalma", position=LADDER) as anna:
        for field in ("b2", "d4", "f4", "f6"):
            assert anna.match.moves == []
            await anna.click_on(PickField(field))
        assert anna.match.moves == ["b2-f6"]
        await anna.press("u")
        for field in ("b2", "d4"):
            await anna.click_on(PickField(field))
        assert "choose d4 again to stop there" in anna.text
        await anna.press("enter")
        assert anna.match.moves == ["b2-d4"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_header_has_room_for_what_is_special(game, language):
    words = Words(language)
    for options in option_sets(catalogue[game]):
        for match in matches(catalogue[game], options):
            headline = words.for_game(game).notes("headline", match.rules.headline(match.state), " · ")
            assert 0 < len(headline) <= 76 - len(words.title(game)), headline


def test_a_chain_of_hops_is_played_out():
    view, stood = BareView(Match("schachhalma", NAMES[:2], position=LADDER)).view, []
    for _ in range(2):
        view.act(Action.CHOOSE)
    view.reset()
    view.begin()
    while view.delay():
        stood += set(view.scene().pieces) - {"c3", "e4", "f5", "h8"}
        view.advance()
    assert stood == ["d4", "f4"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "top_row"),
    [
        ("halma", "Anna,cpu", "16"),
        ("halma", "cpu,Anna", "1"),
        ("halma", "cpu,Anna,cpu,cpu", "1"),
        ("halma", "cpu,cpu,cpu,Anna", "16"),
        ("pyramidenschieben", "Anna,cpu", "1"),
        ("wolf-und-schafe", "Anna,cpu", "1"),
        ("wolf-und-schafe", "cpu,Anna", "8"),
        ("gobang", "cpu,Anna", "16"),
    ],
)
async def test_the_board_faces_a_single_player(game, players, top_row):
    async with playing(game, players) as anna:
        assert anna.lines[3].split()[0] == top_row


@pytest.mark.parametrize("terminal", [{}, {"depth": "none"}, {"depth": "none", "ascii_only": True}])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_pegs_differ_in_shape_and_so_does_the_marked_one(terminal, size):
    async with playing("treff-halma", ",".join(NAMES), size=size, **terminal) as table:
        fields = ("b2", "b15", "o15", "o2", "a1", "a16", "p16", "p1")
        await table.type("/resign 0\n")  # no cursor and no marks
        assert len({field_text(table, field) for field in fields}) == len(fields)


async def test_reserves_and_captured_pieces_lie_beside_the_board():
    async with playing("contract-checkers", moves=["c3-d4", "f6-e5", "d4xf6"], depth="none") as table:
        rows = {
            line.split()[-1 - ("Reserve" in line)]
            for line in table.lines
            if "Captured" in line or "Reserve" in line
        }
        assert rows == {"●", "○○"}


async def test_one_key_scatters_the_mice_that_are_left():
    async with playing("katzen-und-maeuse") as table:
        await table.click_on(PickField("a1"))
        await table.click_text("Scatter")
        assert (len(table.match.moves), table.match.moves[0], table.match.turn) == (19, "@a1", 0)


async def test_gobang_on_19_lines_fits_with_its_side_panel():
    async with playing("gobang", options={"size": "19"}) as table:
        await table.click_on(PickField("s19"))
        await table.click_on(PickField("a1"))
        assert table.match.moves == ["@s19", "@a1"]
        assert "Moves" in table.text


async def test_rakado_with_a_real_die_and_a_huff():
    async with playing("rakado", dice="real", options={"huffing": "on"}) as table:
        await table.type("216")
        await table.click_on(PickField("a7"))  # the field that the peg reaches
        await table.click_on(Digit("5"))
        await table.click_on(PickField("a7"))
        await table.type("4/d16-d12\n")
        assert "huff that peg, or pass" in table.text
        await table.press("enter")
        assert table.match.moves[-5:] == ["5", "a7-a12", "4", "d16-d12", "huff a16"]


async def test_halma_solo_shows_the_best_result_so_far():
    host, solved = new_host(), Match("halma-solo", ["Anna"])
    while not solved.over:
        solved.play(solved.suggest("easy", nodes=1))
    detour = ["a5-a6", "a6-a5"]
    for name, moves in (("Anna", detour * 2), ("Anna", detour), ("Ben", [])):
        async with playing("halma-solo", name, moves=moves + solved.moves, host=host):
            pass
    async with playing("halma-solo", "Anna", host=host) as anna:
        assert f"{len(solved.moves) + 2} moves" in anna.lines[5]
    host.close()


async def test_the_rules_explain_the_marks_on_the_halma_board():
    async with playing("halma", size=(80, 100)) as player:
        await player.press("?")
        assert re.search(r"~ +where the last move began", player.text)
        assert "the goal of the pegs of that colour" in player.text
