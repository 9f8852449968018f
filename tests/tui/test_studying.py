"""Setting up a position, opening other people's games, and following a book."""

import pytest

from rules import Match, catalogue
from rules.notes import SetupError
from rules.sketch import Sketch
from tests.tui.driver import playing, running
from tui.actions import PickField
from tui.model.seats import LOCAL
from tui.screens.routes import SetUp
from tui.shell.file_paste import FilePaste
from tui.table.playing_on import play_on

BOOK = """[Event "Leeds"][Black "Anna"][White "Ben"]
1. 11-15 {The [bold]best[/] start.} 22-18 2. 15x22 25x18 1-0

[Event "York"][Black "Clara"][White "Ben"]
1. 9-14 22-19 *

[Event "Hull"][Black "Dora"][White "Dora"]
1. 10-15 21-17 *
"""


async def from_the_menu(player, label):
    await player.press("ctrl+p")
    await player.type(label + "\n")


@pytest.mark.parametrize("entry", catalogue.values(), ids=catalogue)
def test_a_position_can_be_set_up_wherever_one_can_be_typed(entry):
    match = Match(entry.id, [str(seat) for seat in range(entry.players[0])])
    with pytest.raises(SetupError) as refusal:
        match.rules.set_up("")
    assert bool(match.rules.piece_kinds()) == (refusal.value.code != "no-positions")
    if match.rules.piece_kinds():
        match.play(match.legal()[0])
        again = Sketch(match).as_match()
        assert (again.legal(), again.turn) == (match.legal(), match.turn)


async def test_setting_up_by_keys():
    async with running(SetUp("dame")) as player:
        await from_the_menu(player, "set up")
        await player.press("c", "enter", "s")
        assert "over already" in player.text and "Black has no piece" in player.text
        await player.press("up", "up", "4", "enter", "w", "w", "s")
        assert player.match.position == "W:Wg1:BKg3"


async def test_setting_up_by_mouse_on_a_phone():
    async with playing("muehle", size=(44, 30)) as player:
        await from_the_menu(player, "set up")
        for field in ("a1", "d1", "g4", "d1"):
            await player.click_on(PickField(field))
        await player.click_text("2 Black")
        await player.click_on(PickField("d7"))
        await player.click_text("Black 8 +")
        assert "at most 9 pieces" in player.text
        await player.click_text("First: White")
        await player.click_text("s Start")
        assert "placed in turn" in player.text
        await player.click_text("White 6 +")
        await player.click_text("s Start")
        assert player.match.position == "B:Wa1,g4:Bd7:7,8"


async def test_an_impossible_piece_is_refused_at_once():
    async with playing("dame") as player:
        await from_the_menu(player, "set up")
        await player.click_on(PickField("d4"))
        assert "at most 12 pieces" in player.text
        await player.press("c")
        await player.click_on(PickField("b8"))
        assert "would have become a king" in player.text and not player.page.sketch.pieces


async def test_a_file_of_many_games_is_a_list_to_search(tmp_path):
    (tmp_path / "books").mkdir()
    (tmp_path / "books" / "old.pdn").write_text(BOOK)
    async with running(folder=tmp_path) as player:
        await from_the_menu(player, "open a")
        await player.press("enter", "enter")
        await player.sees("3 games")
        await player.type("york ben\n")
        await player.sees("22-19")
        await player.press(*["backspace"] * 8)
        await player.type("leeds\n")
        await player.sees("Looking back")
        await player.press("right")
        assert "11-15»" in player.text and "The [bold]best[/] start." in player.text
        await player.type("22-18\n")
        assert player.page.player.looking_at == 2
        await player.press("d")
        await player.type("3\n")
        await player.sees("Dora 2")
        assert player.app.session.host.games(LOCAL) == []


async def test_what_is_pasted_is_opened_or_refused_in_words(tmp_path, monkeypatch):
    monkeypatch.setattr("rules.pdn.text.MOST_GAMES", 2)
    (tmp_path / "my game.txt").write_text("1. d6 f4")
    async with running(folder=tmp_path) as player:
        await from_the_menu(player, "open a")
        for text, said in (
            ("1. e4 e5\r2. Nf3", "chess"),
            (BOOK, "at most 2 games"),
            ("x\n" * 2_600_000, "larger than 5 MB"),
            ("nothing.pdn", "nothing.pdn"),
        ):
            await player.paste(text)
            await player.sees(said)
        await player.paste(f"'{tmp_path}/my game.txt' ")
        await player.sees("Looking back")
        assert player.match.moves == ["@d6", "@f4"]


async def test_a_guest_opens_no_file(tmp_path):
    (tmp_path / "game.txt").write_text("1. d6 f4")
    async with running() as player:
        await from_the_menu(player, "open a")
        await player.paste(str(tmp_path / "game.txt"))
        await player.sees("cannot open files")


async def test_another_move_than_the_books_plays_on_from_there():
    async with playing("checkers", moves=["c3-d4", "f6-e5", "resign 0"]) as player:
        await player.press("home", "right")
        await player.type("24-20\n\n")
        assert player.match.moves == ["c3-d4", "b6-a5"]


async def test_checkers_takes_and_shows_numbers():
    async with playing("checkers") as player:
        await player.type("11-15\n22-18\n")
        assert player.match.moves == ["c3-d4", "f6-e5"] and "c3-d4" in player.text
        await from_the_menu(player, "field numbers")
        await player.type("8-11\n")
        assert "11-15" in player.text and "32" in player.text and "must capture, from 15" in player.text


def test_a_long_paste_is_taken_in_pieces_up_to_a_limit():
    got = []
    paste = FilePaste(100, got.append, lambda note: got.append(note.code))
    pieces = [b"\x1b[200~1. 9-", b"13 \xc3", b"\xa4\x1b[20", b"1~q"]
    assert paste.take(pieces[0], is_awaited=False) == pieces[0]
    assert [paste.take(piece, is_awaited=True) for piece in pieces] == [b"", b"", b"", b"q"]
    pieces = [b"\x1b[200~" + b"q" * 60, b"q" * 60, b"q\x1b[201~"]
    assert [paste.take(piece, is_awaited=True) for piece in pieces] == [b""] * 3
    assert got == ["1. 9-13 ä", "paste-too-large"]


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_an_opened_game_says_what_was_changed_and_counts_for_nobody(size):
    async with running(size=size) as player:
        await from_the_menu(player, "open a game")
        player.app.screen.paste('[Black "Anna Amalia von Sachsen-Weimar"][White "Ben"] 1. 11-15 22-18 *')
        await player.sees("A name is cut")
        table = player.page.table
        assert not play_on(player.app.session.host, table, 1).stored.counts
        table.play("resign 0", LOCAL)
        assert (table.stored.over, table.stored.counts) == (True, False)


async def test_esc_asks_before_it_discards_a_position():
    async with running(SetUp("dame")) as player:
        await from_the_menu(player, "Set up a position")
        await player.press("c", "enter", "escape")
        assert "Throw this position away?" in player.text
        await player.press("escape", "escape", "enter")
        assert len(player.page.sketch.pieces) == 1
        await player.press("escape", "y")
        assert "new game" in player.text
