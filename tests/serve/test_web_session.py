"""A browser's guest in the room: the line, the limits, links and downloads."""

import asyncio
import json
import weakref

import pytest
import zxingcpp
from PIL import Image

from tests.serve.guests import TO_LOBBY
from tests.serve.web_guests import open_web_room
from tests.tui.real_terminal import Terminal
from tui.model.seats import FREE_SEAT, Seat, Terms

BROKEN = 4000  # the code with which the page gives up a line


@pytest.fixture
async def room(own_home):
    async with open_web_room(own_home) as room:
        yield room


def scanned(screen):
    """What a camera makes of the QR code on a screen of 80x24."""
    picture = Image.new("L", (80, 48))
    for y, line in enumerate(screen.split("\n")):
        for x, cell in enumerate(line):
            picture.putpixel((x, 2 * y), 255 * (cell in "▀█"))
            picture.putpixel((x, 2 * y + 1), 255 * (cell in "▄█"))
    code = zxingcpp.read_barcode(picture.resize((480, 288), Image.Resampling.NEAREST))
    return code and code.text


@pytest.mark.slow
async def test_the_title_says_when_it_is_ones_turn_also_away_from_the_table(room):
    anna, ben = await room.guest("Anna"), await room.ssh.guest("Ben")

    async def title_is(title):
        await anna.until(lambda: anna.screen.title == title)

    await title_is("Spielkiste")
    await anna.opens_table("dame")
    await ben.does(f"{TO_LOBBY}\r", "Chat")
    await title_is("● Your turn – Spielkiste")
    await anna.does("/c3-d4\r", "Ben's turn")
    await title_is("Spielkiste")
    await anna.does("m\r", "Type to search")
    await ben.does("/b6-a5\r", "Anna's turn")
    await title_is("● Your turn – Spielkiste")


async def test_a_broken_line_leads_back_to_the_same_session_and_says_what_came(room):
    anna = await room.guest("Anna")
    await anna.does("ha", "Halma")
    await anna.does("lm", "halm")
    _, session, inputs = anna.told[0]
    assert inputs == 0
    await anna.socket.close(code=BROKEN)
    again = await anna.client.enter("halm", tab=session, size=(44, 30))
    assert again.told[0] == ["hello", session, 2]
    assert "Esc" in again.text.split("\n")[29]


async def test_a_page_that_safari_suspends_keeps_its_session(room):
    anna = await room.guest("Anna")
    await anna.does("halm", "halm")
    await anna.socket.close(code=1001)
    await asyncio.sleep(0.1)  # for the room to act on it
    again = await anna.client.enter("halm", tab=anna.told[0][1])
    assert again.told[0][1] == anna.told[0][1]


async def test_a_closed_page_ends_only_its_own_session(room):
    anna = await room.guest("Anna")
    await anna.client.post("closed?tab=older")
    await room.client().post(f"closed?tab={anna.told[0][1]}")
    await anna.does("halm", "halm")
    await anna.client.post(f"closed?tab={anna.told[0][1]}")
    await anna.until(lambda: not room.hall.sessions)


async def test_a_line_that_stays_broken_ends_the_session_but_keeps_the_table(own_home):
    async with open_web_room(own_home) as room:
        anna = await room.guest("Anna")
        await anna.does("dame\r\r", "choose a piece")
        room.room.limits = room.room.limits._replace(silent_seconds=0.1)
        await anna.socket.close(code=BROKEN)
        await anna.until(lambda: not room.hall.sessions and not room.hall.door.connections)
        room.room.limits = room.room.limits._replace(silent_seconds=55)
        again = await anna.client.enter("choose a piece", tab=anna.told[0][1])
        assert again.told[0][1] != anna.told[0][1]


async def test_a_tab_that_wakes_does_not_turn_its_guest_out_of_a_newer_one(room):
    old = await room.guest("Anna")
    new = await old.client.enter()
    await old.leaves_with("from elsewhere")
    await (await old.client.connect(tab=old.told[0][1])).leaves_with("from elsewhere")
    await new.does("halm", "halm")


async def test_a_link_shows_its_table_but_gives_no_seat_and_opens_no_private_one(room):
    seats = [Seat("Anna", user="anna"), FREE_SEAT]
    public, private = (
        room.room.new_table("dame", seats, Terms(owner="anna", shared=True, private=private))
        for private in (False, True)
    )
    await room.guest("Clara", table=public.id, sees="A seat is free")
    assert "clara" not in {seat.user for seat in public.seats}
    for table in (private.id, 999):
        await (await room.guest(f"Guest{table}", table=table)).sees("gone, or private")
    assert "Your name" in (await room.client().get(f"?table={public.id}")).text


async def test_a_guest_on_ssh_shows_a_qr_code_at_80x24(room):
    anna = await room.ssh.guest("Anna")
    await anna.opens_table("dame")
    await anna.does("m", "Link and QR code")
    anna.click("Link and QR code")
    await anna.sees("Copy the link")
    assert scanned(anna.text) == f"{room.link}?table={room.room.tables[0].id}"


@pytest.mark.slow
def test_the_host_is_shown_a_qr_code_for_the_room():
    with Terminal("serve", "--port", 0, "--web", 0, "--open", "--web-url", "http://games.example") as host:
        host.sees("In a browser: http://games.example/")
        host.until(lambda: scanned(host.text) == "http://games.example/")


@pytest.mark.slow
async def test_an_export_is_a_download_for_its_guest_alone(room, own_home):
    anna, ben = await room.guest("Anna"), await room.guest("Ben")
    await anna.does("dame\r\r", "choose a piece")
    await anna.does("m", "More …")
    anna.click("More …")
    await anna.sees("Export")
    anna.click("Export")
    await anna.sees("Game record")
    await anna.does("\r", "Downloaded as dame.txt")
    assert ["download"] in anna.told
    file = await anna.client.get("download")
    assert file.headers["Content-Disposition"] == 'attachment; filename="dame.txt"'
    assert "game: dame" in file.source
    assert (await ben.client.get("download")).status == 404
    assert not list(own_home.glob("*.txt"))


async def test_the_limits_on_input_and_window_apply(room):
    anna = await room.guest("Anna")
    await anna.does("x" * 5000, room.hall.words("refused.too-much-input")[:30])
    ben = await room.guest("Ben")
    await ben.socket.send_json(["size", 5000, 5000])
    await ben.until(lambda: b"at most 250x80" in ben.output)
    assert room.hall.sessions["ben"]._app.size == (250, 80)


async def test_nonsense_on_the_line_is_ignored(room):
    anna = await room.guest("Anna")
    orders = [None, 7, [], ["size"], ["size", -1, 0], ["size", "a", 1.5], {"size": 1}]
    for text in ["", "{", "[" * 1500, *map(json.dumps, orders)]:
        await anna.socket.send_str(text)
    await anna.does("halm", "halm")


async def test_a_guest_who_stops_reading_is_dropped(own_home):
    async with open_web_room(own_home, unsent_bytes=100_000) as room:
        anna, ben = await room.guest("Anna"), await room.guest("Ben")
        ben.socket._conn.transport.pause_reading()
        session = room.hall.sessions["ben"]
        while session.is_running:
            session._send("\0" * 10_000)
            await asyncio.sleep(0)
        await anna.until(lambda: "ben" not in room.hall.sessions)
        await anna.does("halm", "halm")


@pytest.mark.slow
async def test_a_closed_tab_does_not_stay_in_memory(room):
    anna = await room.guest("Anna")
    app = weakref.ref(room.hall.sessions["anna"]._app)
    await anna.socket.close()
    await anna.until(lambda: not room.hall.sessions)

    def is_freed():
        room.hall.collector._collect()
        return app() is None

    await anna.until(is_freed)
