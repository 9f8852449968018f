import asyncio
import logging
import re
import shutil
import weakref

import pytest

from rules.notes import RefusalError
from tests.serve.guests import DOWN, RIGHT, TO_LOBBY, UP, Guest, new_key, open_room, served
from tests.tui.real_terminal import click
from tests.tui.storing import locked
from tui import session
from tui.boards.board import BoardView
from tui.history.book import Book
from tui.history.renaming import rename
from tui.model.seats import Seat, Terms
from tui.scoring.ratings import is_rated
from tui.screens.play.screen import PlayScreen
from tui.serve.server import host_key
from tui.store.settings import Settings


@pytest.fixture
async def room(own_home):
    async with open_room(own_home, away_seconds=0) as room:
        yield room


async def test_two_play_and_one_watches(room):
    anna, ben = await room.pair("dame")
    clara = await room.guest("Clara", env={"LANG": "de_DE.UTF-8"})
    await clara.does(TO_LOBBY, "3 hier")
    assert "Anna, Ben" in clara.text
    await clara.does("\r", "Anna ist dran")
    await ben.does("/c3-d4\r", "It is Anna's turn")
    await clara.does("/c3-d4\r", "Du schaust nur zu")
    assert not ben.bells
    anna.send("/c3-d4\r")
    await ben.sees("Anna moved c3-d4")
    await clara.sees("Anna zieht c3-d4")
    await ben.until(lambda: ben.bells)
    await ben.does("t", "without hints")
    assert (anna.bells, ben.bells, clara.bells) == (0, 1, 0)


@pytest.mark.slow
async def test_a_table_may_allow_hints(room):
    anna, _ = await room.pair("dame", set_up=UP + RIGHT)
    await anna.does("t", "Hint: ")


async def test_undo_needs_consent(room):
    anna, ben = await room.pair("dame")
    await anna.does("/c3-d4\ru", "Waiting for the others")
    await ben.sees("Anna asks to take back")
    ben.send("n")
    await anna.sees("Ben said no")
    await anna.does("u", "Waiting for the others")
    await ben.does("y", "It is Anna's turn")
    assert room.room.tables[0].match.moves == []


async def test_a_rematch_brings_both_to_one_table(room):
    anna, ben = await room.pair("dame")
    await anna.does("/resign 0\r", "Ben wins")
    await anna.does("n", "Ben is away")
    await ben.sees("Anna has set up a rematch")
    await ben.does("n/c3-d4\r", "Ben moved")
    await anna.sees("Ben moved c3-d4")


@pytest.mark.slow
async def test_the_server_alone_throws_and_keeps_its_seed(room, own_home, monkeypatch):
    monkeypatch.chdir(own_home)
    anna, _ = await room.pair("chicago")
    files = set(own_home.iterdir())
    await anna.does("/111\r", "The program throws")
    await anna.does(" m", "More …")
    anna.click("More …")
    await anna.sees("Export")
    anna.click("Export")
    await anna.sees("Game record")
    await anna.does("\r", "game: chicago")
    assert b"\x1b]52;c;" in anna.output
    assert "seed" not in anna.text
    assert set(own_home.iterdir()) == files


@pytest.mark.slow
async def test_chat_stays_text_has_limits_and_is_speaking(room):
    anna, ben = await room.pair("stumme jule")
    ben.send("cso\x1b[200~\x1b]0;x\a\u009b2J\x1b[201~\r")
    await anna.sees("Ben spoke")
    ben.send("c[b]hi[/\r")
    await anna.does("c", "Ben: [b]hi[/")
    assert b"\x1b]0" not in anna.output
    assert "\u009b".encode() not in anna.output
    await anna.does("x" * 201 + "\r", "at most 200 characters")
    await anna.does("\x15" + "a\rc" * 5 + "a\r", "Not so fast")


async def test_a_dropped_guest_is_back_at_once_while_the_old_connection_hangs(room):
    anna, ben = await room.pair("dame")
    await anna.does("/c3-d4\r", "It is Ben's turn")
    ben.connection._transport.pause_reading()
    again = await room.guest("ben", sees="Ben, choose a piece")
    again.send("/b6-a5\r")
    await anna.sees("Ben moved b6-a5")
    ben.connection._transport.resume_reading()
    await ben.leaves_with("come in again")


@pytest.mark.slow
async def test_the_computer_takes_a_deserted_seat_until_its_guest_returns(room):
    anna, ben = await room.pair("dame")
    ben.connection.abort()
    await anna.does("/c3-d4\r", "Ben (away)")
    await anna.does("m", "Hand a seat")
    anna.click("Hand a seat")
    await anna.does("\r", "Computer (for Ben) moved")
    await room.guest("Ben", sees="It is Anna's turn")
    assert room.room.tables[0].seats[1].is_person


@pytest.mark.slow
async def test_each_guest_has_their_own_games_and_settings(room):
    anna, ben = await room.guest("Anna"), await room.guest("Ben")
    await anna.does("dame\r\r/c3-d4\r", "Computer moved")
    await anna.does("m\r", "Continue ─")
    await ben.does(f"{TO_LOBBY}\x1b", "Type to search")
    assert "Continue" not in ben.text


@pytest.mark.slow
@pytest.mark.parametrize("in_the_game", [True, False])
async def test_a_fault_ends_one_connection_at_most_and_logs_no_secret(room, monkeypatch, caplog, in_the_game):
    anna, ben = await room.pair("dame")
    seed = room.room.tables[0].match.seed = 123456789123
    with caplog.at_level(logging.INFO), monkeypatch.context() as patch:
        if in_the_game:
            patch.setattr(BoardView, "_steer", lambda view, way, secret=seed: 1 / 0)
            await ben.does(UP, "Something went wrong in this game")
        else:
            patch.setattr(PlayScreen, "before_input", lambda *_, secret=seed: 1 / 0)
            ben.send(UP)
            await ben.leaves_with("has met a fault")
    await anna.does("/c3-d4\r", "It is Ben's turn")
    assert "ZeroDivisionError" in caplog.text
    assert str(seed) not in caplog.text
    assert b"ZeroDivisionError" not in ben.output


@pytest.mark.slow
async def test_a_room_that_cannot_save_plays_on_and_says_so(room, own_home):
    anna, ben = await room.guest("Anna"), await room.guest("Ben")
    with locked(own_home):
        await anna.opens_table("dame")
        await ben.does(f"{TO_LOBBY}\r", "Chat")
        await anna.does("/c3-d4\r", "Not being saved")
        ben.send("\x03")
        await ben.leaves_with("Your last moves are not saved yet")
        await (await room.guest("Ben")).does("\r", "Anna moved c3-d4")
        await room.hall.close()
        await anna.leaves_with("Your last moves could not be saved: the file is in use.")
        assert b"games are saved" not in anna.output


async def test_input_split_across_packets_and_a_lone_esc(room):
    anna = await room.guest("Anna")
    for byte in "kleine mü".encode():
        anna.send(bytes([byte]))
        await asyncio.sleep(0.01)
    await anna.sees("kleine mü")
    await anna.does("\x1b", "Type to search")
    for byte in DOWN.encode():
        anna.send(bytes([byte]))
        await asyncio.sleep(0.12)  # longer than Textual would wait
    await anna.sees("▸ German Draughts")


async def test_colours_do_not_leak_between_guests(room):
    rich = await room.guest("Anna", env={"COLORTERM": "truecolor"})
    plain = await room.guest("Ben", term="linux")
    assert b"48;2;" in rich.output
    assert not re.search(rb"[34]8;[25];", plain.output)
    assert b"$p" not in rich.output, "macOS Terminal would print it"


async def test_window_sizes(room):
    anna = await room.guest("Anna")
    app = room.hall.sessions["anna"]._app
    anna.channel.change_terminal_size(5000, 5000)
    await anna.until(lambda: app.size == (250, 80))
    await anna.until(lambda: b"at most 250x80" in anna.output)
    anna.channel.change_terminal_size(0, 0)
    await anna.until(lambda: app.size == (80, 24))
    await anna.does("\x1b[48;900;900;0;0tdame", "German Draughts")
    assert app.size == (80, 24)


async def test_a_flood_of_input_is_dropped(room):
    anna = await room.guest("Anna")
    await anna.does("\x1b[200~" + "x" * 20_000, "too much input")
    await asyncio.sleep(1)
    await anna.does("toto", "1 game")


async def test_a_guest_pastes_a_file_and_plays_on_from_one_of_its_games(own_home):
    games = "".join(f'[Black "Player {number}"]\r1. 11-15 22-18 *\r\r' for number in range(1, 1001))
    async with open_room(own_home, paste_bytes=60_000) as room:
        anna = await room.guest("Anna")
        await anna.does("\x10open a\r", "paste it here")
        await anna.does(f"\x1b[200~{games}\x1b[201~", "1000 games")
        await anna.does("player 777\r", "Looking back")
        await anna.does("\x1b[F15x22\r", "Player 777 took")
        [stored] = room.hall.room.games("anna")
        assert (stored.moves, stored.terms.private) == (3, True)
        await anna.does("\x10lobby\r", "1 here")
        await anna.does("\x10open a game\r", "paste it here")
        await anna.does(f"\x1b[200~{games}\x1b[201~", "60 kB a minute")


@pytest.mark.parametrize("where", ["channel", "socket"])
async def test_a_guest_who_stops_reading_is_dropped_and_slows_nobody(own_home, where):
    async with open_room(own_home, unsent_bytes=20_000) as room:
        anna, ben = (
            await room.guest("Anna"),
            await room.guest("Ben", window=30_000 if where == "channel" else 2**30),
        )
        (ben.channel if where == "channel" else ben.connection._transport).pause_reading()
        session = room.hall.sessions["ben"]
        while session._app and not session._app.session.dropped:
            session._send("\0" * 10_000)
            await asyncio.sleep(0)
        await anna.does(TO_LOBBY, "1 here")


async def test_a_guest_has_only_so_many_tables(own_home):
    async with open_room(own_home, tables=1) as room:
        anna = await room.guest("Anna")
        await anna.does("dame\r\r/c3-d4\rm\rmühle\r\r", "You have 1 unfinished")


async def test_guests_who_left_do_not_stay_in_memory(room):
    anna = await room.guest("Anna")
    await anna.does("dame\r\r\x1b[1;5A", "choose a piece")
    app = room.hall.sessions["anna"]._app
    remains = list(
        map(weakref.ref, (app, app._keys._reader._parser, app.screen._styles_cache, room.room.tables[0]))
    )
    del app
    anna.send("\x03")
    await anna.leaves_with("")
    await anna.until(lambda: not any(ref() for ref in remains))


async def test_a_guests_app_cannot_reach_files_or_programs(room):
    await room.guest("Anna")
    app = room.hall.sessions["anna"]._app
    assert not app.ENABLE_COMMAND_PALETTE
    for way in (app.save_screenshot, app.deliver_screenshot, app.deliver_text, app.open_url, app.suspend):
        with pytest.raises(PermissionError):
            way("x")


async def test_keys_and_clicks_in_one_packet_cross_screens_and_dialogs(room):
    anna = await room.guest("Anna")
    await anna.does(
        f"dame\r{DOWN}Ben\n{click(13, 13)}{click(17, 11)}\x10rena\r2Oma\r/b6-a5\r", "Oma moved b6-a5"
    )


async def test_ctrl_z_and_a_swept_mouse_cost_a_guest_nothing(room):
    anna = await room.guest("Anna")
    sweep = "".join(f"\x1b[<35;{1 + step % 80};9M" for step in range(1000))
    await anna.does(f"\x1a{sweep}toto", "1 game")
    assert "too much input" not in anna.text


async def test_the_palette_offers_a_guest_only_games_and_their_own_menu(room):
    anna = await room.guest("Anna", env={"LANGUAGE": "en", "LANG": "de_DE.UTF-8"})
    await anna.does("\x10screenshot", "Nothing found")


@pytest.mark.slow
async def test_a_room_whose_folder_is_deleted_writes_its_files_again(own_home):
    with served() as server:
        key, names = new_key(), {"claims", "spielkiste.db", "ssh_host_key"}
        anna = await Guest.arrive(server.port, "Anna", key)
        await anna.does("dame\r\r/c3-d4\r", "Computer moved")
        claims = (own_home / "claims").read_bytes()
        shutil.rmtree(own_home)
        server.terminate()
        await anna.leaves_with("Your games are saved")
        assert server.wait(20) == 0
    assert names <= {path.name for path in own_home.iterdir()}
    assert (own_home / "claims").read_bytes() == claims
    assert host_key(own_home).get_fingerprint() in server.greeting


async def test_chat_reaches_a_window_without_a_side_panel(room):
    anna, ben = await room.guest("Anna"), await room.guest("Ben", size=(44, 30))
    await anna.opens_table("dame")
    await ben.does(f"{TO_LOBBY}\r", "It is Anna's turn")
    anna.send("cHallo Ben\r")
    await ben.sees("Anna: Hallo Ben")


async def test_a_busy_room_plays_out_only_so_many_moves_a_second(own_home):
    async with open_room(own_home, animations=3) as room:
        assert [room.room.allows_animation() for _ in range(5)] == [True, True, True, False, False]


async def test_the_key_that_skips_the_playback_makes_no_move(room, monkeypatch):
    monkeypatch.setitem(session._PAUSES, "normal", 60)
    await room.guest("Ben")
    seats = [Seat("Ben", user="ben"), Seat("Anna", user="anna")]
    table = room.room.new_table("muehle", seats, Terms(owner="ben"), moves=["@a1"])
    anna = await room.guest("Anna", env={"TEXTUAL_ANIMATIONS": "full"})
    await anna.does("\r", "Since your last visit")
    await anna.does("\r", "place a stone")
    assert table.match.moves == ["@a1"]


@pytest.mark.parametrize("last", ["@g7", "resign 0"])
async def test_moves_that_came_while_the_line_was_dead_are_played_back(room, monkeypatch, last):
    monkeypatch.setitem(session._PAUSES, "normal", 60)
    await room.guest("Ben")
    seats, env = [Seat("Ben", user="ben"), Seat("Anna", user="anna")], {"TEXTUAL_ANIMATIONS": "full"}
    table = room.room.new_table("muehle", seats, Terms(owner="ben"), moves=["@a1"])
    anna = await room.guest("Anna", env=env)
    await anna.does("\r", "Since your last visit")
    await anna.does("\r/d2\r", "Anna placed on d2")
    table.submit("ben", 0, 2, last)
    anna = await room.guest("Anna", env=env, sees="Since your last visit")
    assert "1 of 1" in anna.text


async def test_a_guest_keeps_their_own_name_once_the_game_has_begun(room):
    seats = [Seat("Ben", user="ben"), Seat("Anna", user="anna")]
    table = room.room.new_table("muehle", seats, Terms(owner="ben"))
    table.rename("anna", 1, "Oma")
    table.submit("ben", 0, 0, "@a1")
    for user, seat, name in (("ben", 0, "Opa"), ("anna", 1, "Anna")):
        with pytest.raises(RefusalError, match="own-name-in-game"):
            table.rename(user, seat, name)
    table.rename("anna", 1, "Omi")
    table.submit("anna", 1, 1, "resign 1")
    assert (table.stored.players, is_rated(table.stored)) == (["Ben", "Omi"], False)
    with pytest.raises(RefusalError, match="own-name-stays"):
        await rename(Book(room.room, "ben"), "Ben", "Opa", Settings(room.room.database, "ben"))


async def test_a_guest_in_two_seats_is_not_rated_however_they_spell_their_name(room):
    seats = [Seat("Anna", user="anna"), Seat("An na", user="anna"), Seat("Ben", user="ben")]
    assert not is_rated(room.room.new_table("gobang", seats, Terms(owner="anna")).stored)
    assert is_rated(room.room.new_table("gobang", seats[::2], Terms(owner="anna")).stored)


async def test_the_key_for_what_waits_leads_on_to_an_invitation(room):
    await room.guest("Ben")
    anna, ben = await room.guest("Anna"), Seat("Ben", user="ben")
    room.room.new_table("muehle", [ben, Seat("Anna", user="anna")], Terms(owner="ben"), moves=["@a1"])
    room.room.new_table("halma", [ben, Seat("Anna")], Terms(owner="ben", private=True, days=7))
    await anna.sees("invites you")
    await anna.does("\x0e", "private · 7 days a move")
    assert "Enter Accept" in anna.text
