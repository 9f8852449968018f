"""Word to guests who are away, through a real SMTP server and an HTTP server on loopback."""

import asyncio
import json
import stat
import time
from contextlib import asynccontextmanager
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiosmtpd.smtp import SMTP

from tests.serve.guests import LOOPBACK, open_room
from tui.cli import main
from tui.model.seats import Seat, Terms
from tui.room.reminders import note_sent, reminder_for
from tui.serve.notifier import Notifier
from tui.store.addresses import FILE_NAME, read_addresses, set_address
from tui.store.guests import note_guest
from tui.store.settings import Settings

HOUR, DAY = 3600, 86400
ODD_NAME = "<b>*A*</b> & $x"


@asynccontextmanager
async def mail_server():
    mails = []

    async def take(server, session, envelope):
        mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    handler, loop = SimpleNamespace(handle_DATA=take), asyncio.get_running_loop()
    async with await loop.create_server(lambda: SMTP(handler, hostname="test"), LOOPBACK, 0) as server:
        port = server.sockets[0].getsockname()[1]
        yield f"mailto://{LOOPBACK}:{port}?from=room@example.org&to=ben@example.org", mails


@asynccontextmanager
async def http_server(*answers):
    """Each answer is a status, or None to hang."""
    posts, answers, closing = [], list(answers), asyncio.Event()

    async def take(request):
        posts.append(await request.json())
        if (status := answers.pop(0)) is None:
            await closing.wait()
        return web.Response(status=status or 500)

    runner = web.ServerRunner(web.Server(take, access_log=None), shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, LOOPBACK, 0).start()
    try:
        yield f"json://{LOOPBACK}:{runner.addresses[0][1]}/s3cret", posts
    finally:
        closing.set()
        await runner.cleanup()


@asynccontextmanager
async def room_without_ben(folder, **limits):
    """He has been there, and has left."""
    async with open_room(folder, **limits) as room:
        ben = await room.guest("Ben")
        ben.connection.abort()
        await ben.until(lambda: not room.room.guests)
        yield room


@asynccontextmanager
async def notifying(folder, address, **limits):
    quick = {"notify_after_seconds": 0, "notify_poll_seconds": 0.02, "notify_retry_seconds": (0, 0)}
    async with room_without_ben(folder, **quick | limits) as room:
        set_address(folder, "ben", address)
        notifier = Notifier(room.hall, "games.example.org", 2222)
        try:
            yield room
        finally:
            await notifier.close()


def game_for_ben(room, name="Anna", days=3):
    seats = [Seat(name, user="anna"), Seat("Ben", user="ben")]
    return room.new_table("dame", seats, Terms(owner="anna", days=days), moves=["c3-d4"])


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.02)


async def test_a_mail_names_game_opponent_and_link_but_no_chat_and_a_name_stays_text(own_home):
    async with mail_server() as (address, mails), notifying(own_home, address) as room:
        link = await room.open_to_browsers()
        table = game_for_ben(room.room, ODD_NAME)
        room.room.chat.say(table, "anna", "geheim")
        await until(lambda: mails)
        (mail,) = mails
        assert mail["Subject"] == f"Spielkiste: It is your turn at German Draughts against {ODD_NAME}"
        assert mail.get_content_type() == "text/plain"
        plain = mail.get_content()
        assert all(part in plain for part in (ODD_NAME, "3 days left", link, "Ben@games.example.org"))
        assert "geheim" not in plain


@pytest.mark.slow
async def test_a_failing_service_is_tried_again_and_logged_without_its_secret(own_home, caplog):
    async with http_server(500, 200) as (address, posts), notifying(own_home, address) as room:
        Settings(room.room.database, "ben").set("language", "de")
        game_for_ben(room.room)
        await until(lambda: Settings(room.room.database, "ben").get("notified"))
        assert [post["title"] for post in posts] == ["Spielkiste: Du bist dran bei Dame gegen Anna"] * 2
        assert "word to 'ben' by 'json' failed (try 1 of 3)" in caplog.text
        assert "s3cret" not in caplog.text


@pytest.mark.slow
async def test_a_service_that_hangs_holds_up_neither_guests_nor_the_closing(own_home):
    async with http_server(None) as (address, posts), notifying(own_home, address) as room:
        game_for_ben(room.room)
        await until(lambda: posts)
        await room.guest("Clara")
    assert len(posts) == 1


async def test_it_gives_up_after_its_tries(own_home, caplog):
    limits = {"notify_seconds": 0.01}
    async with http_server() as (address, _), notifying(own_home, address, **limits) as room:
        game_for_ben(room.room)
        await until(lambda: Settings(room.room.database, "ben").get("notified"))
        await asyncio.sleep(0.1)
        assert caplog.text.count("took too long") == 3


def is_told(room, later):
    if reminder := reminder_for(room, "ben", time.time() + later):
        note_sent(room, reminder)
    return reminder is not None


async def test_word_goes_once_until_the_guest_has_come_and_again_a_day_before_the_deadline(own_home):
    async with room_without_ben(own_home) as opened:
        room = opened.room
        assert not is_told(room, HOUR), "nothing waits"
        game_for_ben(room)
        assert [is_told(room, later) for later in (60, 400, 500)] == [False, True, False]
        game_for_ben(room, days=14)
        hours = (1, 47, 49, 50, 80)
        assert [is_told(room, later * HOUR) for later in hours] == [False, False, True, False, False]
        note_guest(room.database, "ben", "Ben")
        assert [is_told(room, later) for later in (60, 400, 500)] == [False, True, False]


async def test_what_a_guest_has_seen_is_no_news(own_home, monkeypatch):
    async with room_without_ben(own_home) as opened:
        game_for_ben(opened.room)
        with monkeypatch.context() as patch:
            later = time.time() + HOUR
            patch.setattr("time.time", lambda: later)
            note_guest(opened.room.database, "ben", "Ben")
        assert not is_told(opened.room, 2 * HOUR)
        assert is_told(opened.room, 2.5 * DAY)


async def test_no_word_for_a_guest_who_is_here_has_switched_it_off_or_is_banned(own_home):
    async with room_without_ben(own_home) as opened:
        room = opened.room
        set_address(own_home, "ben", "json://example.invalid")
        game_for_ben(room)
        ben = await opened.guest("Ben")
        assert reminder_for(room, "ben", time.time() + HOUR) is None
        await ben.does("\x10settings\r", "Tell me my turn")
        await ben.does("\x1b[A\x1b[C", "off")
        ben.connection.abort()
        await until(lambda: not room.guests)
        assert reminder_for(room, "ben", time.time() + HOUR) is None
        Settings(room.database, "ben").set("notify", "on")
        assert reminder_for(room, "ben", time.time() + HOUR)
        opened.hall.door.names.claims.set_banned("ben", True)
        assert reminder_for(room, "ben", time.time() + HOUR) is None


@pytest.mark.slow
async def test_only_the_host_sets_an_address_and_no_list_or_backup_holds_it(own_home, tmp_path, capsys):
    async with room_without_ben(own_home) as room:
        anna = await room.guest("Anna")
        await anna.does("\x10settings\r", "Language")
        assert "Tell me" not in anna.text
    address = "mailto://ben:s3cret@example.org"
    for arguments, status in (
        (["--notify", "BEN", address], 0),
        (["--notify", "ben", "nonsense://s3cret"], 1),
        (["--notify", "nobody", address], 1),
    ):
        assert await asyncio.to_thread(main, ["guests", *arguments]) == status
    assert read_addresses(own_home) == {"ben": address}
    assert stat.S_IMODE((own_home / FILE_NAME).stat().st_mode) == 0o600
    assert "s3cret" not in "".join(capsys.readouterr())
    assert await asyncio.to_thread(main, ["guests", "--json"]) == 0
    assert [each["notify"] for each in json.loads(capsys.readouterr().out)] == [False, True]
    assert await asyncio.to_thread(main, ["backup", str(tmp_path / "backup")]) == 0
    assert b"s3cret" not in (tmp_path / "backup").read_bytes()
    assert await asyncio.to_thread(main, ["guests", "--no-notify", "ben"]) == 0
    assert read_addresses(own_home) == {}
