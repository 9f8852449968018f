"""Every dice game at the tray: by keys, by mouse, and with real dice."""

import random

import pytest

from rules import Match
from tests.rules.dice.playing import DICE_GAMES, play_out
from tests.tui.bare_view import BareView, Screen
from tests.tui.driver import playing
from tests.tui.headless import lines_of, painted, sheet_lines, sit_down
from tests.tui.move_input import make
from tui.actions import Action, Digit
from tui.boards.dice.presses import Decide
from tui.paint.terminal_style import TerminalStyle

NAMES = ["Anna", "Ben", "Clara"]
LONG_NAMES = [
    f"{name} von und zu Knobeln" for name in ("Ada", "Ben", "Cleo", "Dora", "Emil", "Finn", "Gerd", "李明")
]
every_game = pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)


def keys_for(move, before):
    """What a player types for a move with real dice."""
    word, _, rest = move.partition(" ")
    if word.isdecimal():
        return list(move.replace(" ", ""))
    if word in ("call", "guess", "sum"):
        return [*rest, "enter"]
    if word == "place":
        face, place = rest.split()
        free = [
            name
            for name, digit in zip(("front", "middle", "back"), before.own.digits, strict=True)
            if not digit
        ]
        return [face, *["right"] * free.index(place), "enter"]
    return {"stop": ["s"], "pass": ["s"], "again": [], "turn": ["w"]}.get(move, ["/", *move, "enter"])


@pytest.mark.slow
@every_game
async def test_a_throw_costs_its_digits_and_nothing_more(entry):
    names = NAMES[: min(2, entry.players[-1])]
    model = play_out(Match(entry.id, names, seed=5), 5)
    async with playing(entry.id, ",".join(names), dice="real") as table:
        await table.press(
            *(key for at, move in enumerate(model.moves) for key in keys_for(move, model.after(at).state))
        )
        assert table.match.moves == model.moves
        assert table.lines[-1].split()[0] == "n"  # another game


@pytest.mark.slow
@every_game
async def test_the_mouse_alone_ends_a_game_against_the_computer(entry):
    players = "Anna,cpu:hard" if entry.players[-1] > 1 else "Anna"
    async with playing(
        entry.id, players, options={"target": 300} if "target" in entry.options else None
    ) as anna:
        rng = random.Random(entry.id)
        while await anna.own_turn():
            presses = [press for _, press in anna.links]
            if entry.id == "zehntausend" and not anna.match.chance:  # it cannot be thrown on without keeping
                await make(anna, anna.match.read(rng.choice(anna.match.legal())), "mouse")
            elif Action.ENTER in presses and entry.id != "fuenfzehn":
                await anna.click_on(Digit("9"))
                await anna.click_on(Action.ENTER)
            else:
                await anna.click_on(
                    rng.choice(
                        [press for press in presses if press is Action.THROW or isinstance(press, Decide)]
                    )
                )
            assert not anna.page.complaint


@every_game
@pytest.mark.parametrize("dice", ["program", "sheet"])
def test_a_full_table_can_be_drawn_on_any_terminal(entry, dice):
    names = LONG_NAMES[: entry.players[-1]]
    match = play_out(Match(entry.id, names, seed=2), 2, most=60)
    bare, moves = BareView(match, dice), match.moves
    for back in (0, 1, len(moves) // 2, len(moves)):
        bare.return_to(moves[: len(moves) - back])
        assert bare.paint(Screen(120, 40, TerminalStyle("none"), "de")).links
        assert bare.paint(Screen(60, 16, TerminalStyle("16"), "de")).links
        if match.turn is not None and len(names) > 1:
            text = "".join(sheet_lines(bare))
            assert names[match.turn].split()[0] in text, "the sheet follows the player"


@pytest.mark.parametrize(
    ("game", "moves", "shown"),
    [
        ("kuhschwanz", ["6", "2"], ["╿ ╿ ╿ ╿ ╿ ╿", "━━━● ━━━●"]),
        ("scheiterhaufen", ["3", "3"], ["2 on the fire", "╿ ╿ ╿ ╿ ╿"]),
        ("elf-hoch", ["6 6"], ["an 11 wins 20 for Ben"]),
        ("puenktchen", ["1 1", "6 6"], ["● 2"]),
        ("todessprung", ["call 20", "6 5"], ["11 of 20", "9 to the edge"]),
        ("koenig-pasch", ["2 2", "5 5"], ["▂██▂", "Ben is King!"]),
        ("himmel-und-hoelle", ["5 3"], ["5 3 → 52 + 34", "52 + 34 = 86", "Ben needs 86 to catch Anna"]),
    ],
)
async def test_a_game_shows_its_own_face(game, moves, shown):
    async with playing(game, moves=moves) as table:
        assert [text for text in shown if text not in table.text] == []


async def test_a_trick_turns_the_dice_over():
    async with playing("wuerfelzauber", "Anna", moves=["2 6"]) as anna:
        assert "".join(anna.lines[1:21]).count("●") == 2 + 6
        await anna.type("14\n")
        assert "".join(anna.lines[1:21]).count("●") == 14
        assert "Opposite faces add up to 7" in anna.text


@pytest.mark.parametrize(("game", "throws"), [("schaukel", 7), ("macao", 3)])
async def test_one_key_throws_out_the_rest_of_a_turn(game, throws):
    async with playing(game) as anna:
        await anna.press("space", "a")
        assert [ply.seat for ply in anna.match.plies] == [0] * throws


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "moves", "hint", "move"),
    [
        ("hohe-hausnummer", ["4 2 1"], "the 4, middle", "place 4 middle"),
        ("macao", ["1", "2", "2"], "Stopping scores 5", "again"),
        ("chicago", ["1 6 4"], "Stopping scores 164; this is worth 206 on average.", "keep 1 6"),
        ("fuenfzehn", ["5 5 5"], "5+5+5", "sum 5+5+5"),
        ("fuenfzehn", ["1 1 1"], "no sum makes 15", "pass"),
        ("todessprung", [], "call 2", "call 2"),
    ],
)
async def test_a_hint_leaves_only_enter_to_be_pressed(game, moves, hint, move):
    async with playing(game, moves=moves) as anna:
        anna.page.session.host.thinker.seconds = 5  # or a busy machine gets a rougher hint
        await anna.press("t")
        await anna.sees(hint)
        await anna.press("enter")
        assert anna.match.moves[len(moves)] == move


async def test_a_wrong_sum_stays_to_be_mended():
    async with playing("fuenfzehn", moves=["6 2 5"]) as anna:
        await anna.type("6/2+5\n")
        assert "6 ÷ 2 + 5 is 8, not 15" in anna.text
        await anna.press("backspace", "backspace", "x", "5", "enter")
        assert anna.match.scores == [1, 0]


def test_the_first_players_star_keeps_clear_of_the_label():
    bare = sit_down("chicago", ["1 6 4", "stop"], names=["Anna", "Ben", "Clara", "Dora", "Emil"])
    [totals] = [line for line in lines_of(painted(bare)) if "Total" in line]
    assert "Total ★164 " in totals
