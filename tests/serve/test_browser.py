"""The room in a real Chromium, at a desktop's size and at a phone's."""

import asyncio
import io
import shutil
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
import pytest_asyncio
import zxingcpp
from aiohttp import web
from aiohttp.test_utils import TestServer as OtherSite
from PIL import Image

from rules import Match
from tests.rules.dice.playing import play_out
from tests.serve.chromium import CHROMIUM, DESKTOP, PHONE, Tab, chromium
from tests.serve.guests import LOOPBACK, TO_LOBBY, free_port, open_room, relay, served
from tests.serve.nginx import NAME, NGINX, nginx, room_flags
from tests.tui.real_terminal import Terminal
from tui.actions import Action
from tui.export import export
from tui.text.words import Words

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
]

YOUR_TURN = "● Your turn – Spielkiste"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser):
    """Opens a link in a new browser. No page may ask another site for anything, or meet a fault."""
    opened = []

    async def visit(link, device, **more):
        opened.append((await Tab.open(browser, link, device, **more), urlsplit(link).netloc))
        return opened[-1][0]

    yield visit
    for tab, _ in opened:
        await tab.page.context.close()
    for tab, site in opened:
        assert {urlsplit(url).netloc for url in tab.asked} == {site}
        assert tab.faults == []


@pytest_asyncio.fixture(loop_scope="module")
async def room(own_home):
    async with open_room(own_home) as room:
        room.link = await room.open_to_browsers()
        yield room


async def tap_point(phone, point):
    """Of the board of Three Men's Morris, by its letters and numbers."""
    column, _ = await phone.cell_of(rf"(?<=  ){point[0]}(?=  )")
    _, row = await phone.cell_of(rf" {point[1]} .*━━")
    await phone.tap_at(column, row)


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
async def test_a_browser_plays_openssh_to_the_end_through_a_reload_and_a_restart(visit, ssh):
    flags, password = ("--web", free_port()), {"SPIELKISTE_PASSWORD": "Mühle 3"}

    def ben_comes(server):
        ben = Terminal(*ssh(server.port, "ben"), command="ssh")
        ben.sees("Room password:")
        ben.send("Mühle 3\r")
        ben.sees("Esc")
        return ben

    with served(*flags, **password) as server:
        anna = await visit(server.link, DESKTOP)
        await anna.answer(name="Anna", password="Mühle 4")
        await anna.sees("That password was not right.")
        await anna.join("Anna", password="Mühle 3")
        assert await anna.page.evaluate("document.cookie") == ""
        await anna.page.keyboard.press("Home")
        await anna.types("\nnthree men\n\n", "free seat")
        with ben_comes(server) as ben:
            ben.send(f"{TO_LOBBY}\r")
            await anna.sees("● ben")
            await anna.page.wait_for_function("title => document.title === title", arg=YOUR_TURN)
            await anna.types("/a1\n", "ben's turn")
            await anna.page.wait_for_function("() => document.title === 'Spielkiste'")
            ben.sees("ben, place")
            ben.send("/a2\r")
            await anna.sees("Anna, place")
            await anna.page.reload()
            await anna.sees("Anna, place")
            await anna.types("/b1\n", "ben's turn")
            server.terminate()
            await anna.sees("The room is closing.")
            ben.ends()
            assert server.wait(30) == 0

    with served(*flags, **password) as server, ben_comes(server) as ben:
        await anna.sees("ben's turn")  # by itself
        ben.sees("ben, place")
        ben.send("/b2\r")
        await anna.sees("Anna, place")
        await anna.types("/c1\n", "Anna wins")
        ben.sees("Anna wins")


async def test_a_phone_plays_chats_and_turns_by_taps(visit, room):
    oma, ben = await visit(room.link, PHONE, device_scale_factor=2), await room.guest("Ben")
    await oma.join("Oma")
    assert 44 <= len(oma.lines[0]) <= 46
    assert not await oma.has_keyboard()
    await oma.taps("All games", "▸ All games")
    await oma.taps("▸ All games", "Three Men")
    await oma.swipe(10, 28, to_row=4)
    await oma.until(lambda: "Three Men" not in oma.text)
    await oma.swipe(10, 6, to_row=33)
    await oma.sees("Three Men")
    await oma.taps("Back", "Lobby")
    await oma.taps("Lobby", "▸ Lobby")
    await oma.taps(" Open ", "Open a table")
    await oma.taps(" Open a table ", "Type to search")
    await oma.taps("Type to search", "")
    assert await oma.has_keyboard()
    await oma.page.keyboard.insert_text("three men")
    await oma.sees("▸ Three Men")
    await oma.taps("▸ Three Men", "new game")
    await oma.taps(" Start ", "free seat")
    assert not await oma.has_keyboard()
    await ben.does(f"{TO_LOBBY}\r", "Chat")

    await oma.taps(" Chat ", " Send ")
    assert await oma.has_keyboard()
    await oma.page.keyboard.insert_text("<b>Grüße</b>x")
    await oma.page.keyboard.press("Backspace")
    await oma.page.keyboard.press("Enter")
    await ben.until(lambda: "Oma: <b>Grüße</b>" in ben.text)
    assert "</b>x" not in ben.text
    await oma.until(lambda: " Send " not in oma.text and "Oma: <b>Grüße</b>" in oma.text)

    for own, answer, (width, height) in (("a1", "a2", (750, 340)), ("b1", "b2", (390, 664))):
        await tap_point(oma, own)
        await ben.sees("Ben, place")
        await oma.page.set_viewport_size({"width": width, "height": height})
        await oma.until(lambda wide=width > height: (len(oma.lines[0]) >= 80) == wide and oma.is_filled)
        await oma.sees("Ben's turn")
        ben.send(f"/{answer}\r")
        await oma.sees("Oma, place")
    await tap_point(oma, "c1")
    await ben.sees("Oma wins")


async def test_a_sheet_is_kept_by_taps_and_followed_by_its_qr_code(visit, room):
    keeper = await visit(room.link, PHONE, device_scale_factor=2)
    await keeper.join("Oma")
    await keeper.taps("Keep score", "▸ Keep score")
    await keeper.taps("▸ Keep score", "Who is playing?")
    await keeper.types("Oma\nOpa\n\n", "[x] Opa")
    await keeper.taps(" Start ", "Oma has 1000 to go")
    await keeper.taps("Menu", "Link and QR code")
    await keeper.taps("Link and QR code", "Copy the link")
    codes = []
    async with asyncio.timeout(60):
        while not codes:  # until it is painted
            codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(await keeper.page.screenshot())))
    await keeper.taps("Close", "Menu")

    guest = await visit(codes[0].text, PHONE, locale="de-AT")
    await guest.sees("Dein Name")
    await guest.join("Clara")
    await guest.sees("Summe")
    for digit in "164223":
        await keeper.taps(rf"{digit}(?= .*←)", "")
    await guest.cell_of(r"Summe +★ 164 +7\b")  # 100 + 60 + 4, and 2 + 2 + 3

    await keeper.taps("Menu", "More …")
    await keeper.taps("More …", "Export")
    await keeper.taps("Export", "Game record")
    async with keeper.page.expect_download() as download:
        await keeper.taps("Game record", "Downloaded as chicago.txt")
    file = await download.value
    assert file.suggested_filename == "chicago.txt"
    assert Match.from_record(Path(await file.path()).read_bytes()).scores == [164, 7]


async def test_a_broken_line_neither_loses_nor_doubles_a_tap(visit, room):
    async with relay(urlsplit(room.link).port) as line:
        oma = await visit(f"http://{LOOPBACK}:{line.port}/", PHONE)
        await oma.join("Oma")
        await oma.taps("Keep score", "▸ Keep score")
        await oma.taps("▸ Keep score", "Who is playing?")
        await oma.types("Oma\nOpa\n\n", "[x] Opa")
        await oma.taps(" Start ", "Oma has 1000 to go")
        await oma.taps(r"1(?= .*←)", "")
        for fault, digit in (("silent", "6"), ("deaf", "4")):  # the tap gets lost, or else its answer
            await oma.until(lambda: "←" in oma.text)
            setattr(line, fault, True)
            line.swallowed = 0
            await oma.taps(rf"{digit}(?= .*←)", "")
            await oma.until(lambda: line.swallowed)
            async with oma.page.expect_websocket() as opening:
                line.cut()
                setattr(line, fault, False)
            await (await opening.value).wait_for_event("framereceived")
        for digit in "223":
            await oma.taps(rf"{digit}(?= .*←)", "")
        await oma.cell_of(r"Total +★ 164 +7\b")


async def test_a_file_is_pasted_whole_by_keys_and_on_a_phone(visit, room):
    games = "".join(
        f'[Black "Spieler Nº {number}"]\n1. 11-15 22-18 *\n\n' for number in range(3000)
    )  # 140 kB
    anna = await visit(room.link, DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    await anna.join("Anna")
    await anna.page.evaluate("text => navigator.clipboard.writeText(text)", games)
    await anna.page.keyboard.press("Control+p")
    await anna.types("open a game\n", "paste it here")
    await anna.page.keyboard.press("ControlOrMeta+v")
    await anna.sees("3000 games")

    oma = await visit(room.link, PHONE)
    await oma.join("Oma")
    await oma.taps("Menu", "Open a game")
    await oma.taps("Open a game", "paste it here")
    assert await oma.has_keyboard()
    await oma.page.keyboard.insert_text(games[: games.index('[Black "Spieler Nº 3"')])  # as a keyboard does
    await oma.sees("3 games")


async def test_another_sites_page_gets_no_socket_and_no_name(visit, browser, room):
    async def page(_):
        form = f"<form method=post action={room.link}><input name=name><button>Go</button></form>"
        return web.Response(text=form, content_type="text/html")

    anna = await visit(room.link, DESKTOP)
    await anna.join("Anna")
    session, app = room.hall.sessions["anna"], web.Application()
    app.router.add_get("/", page)
    async with OtherSite(app, host=LOOPBACK) as other:  # only its port differs, so the cookie goes along
        tab = Tab(await anna.page.context.new_page())
        await tab.page.goto(str(other.make_url("/")))
        connect = """url => new Promise(answer => Object.assign(
            new WebSocket(url), { onopen: () => answer("open"), onerror: () => answer("refused") }))"""
        assert await tab.page.evaluate(connect, room.link.replace("http", "ws") + "ws") == "refused"
        await tab.answer(name="Ben")
        await tab.sees("That did not come from the room's own page.")
        await tab.page.close()
    assert room.hall.sessions == {"anna": session}
    assert not room.hall.door.names.claim_of("Ben")


@pytest.mark.skipif(not NGINX or sys.platform != "linux", reason="needs nginx, and Linux's 127.0.0.2")
async def test_the_recipe_for_nginx(visit, tmp_path, capfd):
    (tmp_path / "password").write_text("pw")
    with socket.create_server((LOOPBACK, 0)) as listener:
        port, room_port = listener.getsockname()[1], free_port()
        url = f"https://{NAME}:{port}"
        flags = room_flags(url, tmp_path / "password", room_port)
        with served(*flags) as server, nginx(tmp_path, listener, room_port):
            anna = await visit(server.link, DESKTOP, ignore_https_errors=True)
            await anna.join("Anna", password="pw")
            await anna.types("dame\n\n", "choose a piece")
            (cookie,) = await anna.page.context.cookies()
            assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")

            headers = {"Host": NAME, "Origin": url, "X-Forwarded-For": "192.0.2.1"}
            elsewhere = aiohttp.TCPConnector(ssl=False, local_addr=("127.0.0.2", 0))
            async with aiohttp.ClientSession(connector=elsewhere, headers=headers) as http:
                answer = await http.post(f"https://{LOOPBACK}:{port}/", data={"name": "Ben", "password": "x"})
                assert "That password was not right" in await answer.text()
    assert "wrong password or code from 127.0.0.2" in capfd.readouterr().err


async def test_a_page_whose_socket_never_opens_says_why_and_keeps_trying(visit, room, monkeypatch):
    anna = await visit(room.link, PHONE)
    await anna.answer(name="Anna")
    with monkeypatch.context() as proxy:  # as behind one that drops the Upgrade header
        proxy.setattr("aiohttp.web.WebSocketResponse.prepare", refuse_upgrade)
        await anna.page.click("a.button")
        await anna.sees("pass on WebSockets")
    await anna.sees("Menu")


async def refuse_upgrade(socket, request):
    raise web.HTTPBadRequest


async def test_a_page_that_is_left_ends_its_session_at_once(visit, room):
    anna = await visit(room.link, DESKTOP)
    await anna.join("Anna")
    await anna.page.goto("about:blank")  # a tab that is closed may be killed before its scripts have run
    async with asyncio.timeout(room.room.limits.silent_seconds / 2):
        while room.hall.sessions:
            await asyncio.sleep(0.02)


AUTOCORRECT = """([old, now]) => {
    const input = document.getElementById("typing");
    input.value = input.value.replace(old, now);
    input.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
}"""
# All in one task, so that no timer runs between two keys.
ANDROID_KEYS = """text => {
    for (const letter of text) {
        const key = { key: "Unidentified", keyCode: 229, bubbles: true, composed: true };
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
        document.execCommand("insertText", false, letter);
        document.activeElement.dispatchEvent(new KeyboardEvent("keyup", key));
    }
}"""


async def test_a_phones_keyboard_types_once_and_right_and_goes_down_with_its_dialog(visit, room):
    oma = await visit(room.link, PHONE)
    await oma.join("Oma")
    for keys in ("da", "me"):
        await oma.page.evaluate(ANDROID_KEYS, keys)
    await oma.page.keyboard.type("!")
    await oma.sees("!")
    assert " dame!" in oma.text

    await oma.page.keyboard.press("Backspace")
    await oma.types("\n", "new game")
    column, row = await oma.cell_of("Oma")
    await oma.tap_at(column + 5, row)
    await keyboard_is(oma, up=True)
    for _ in "Oma":
        await oma.page.keyboard.press("Backspace")
    await oma.page.keyboard.type("Hans-Joachim Muller-Ludenscheidt")
    await oma.page.evaluate(AUTOCORRECT, ["Muller-Ludenscheidt", "Müller-Lüdenscheidt"])
    await oma.sees("Müller-Lüd")
    assert room.hall.sessions["oma"]._app.focused.value == "Hans-Joachim Müller-Lüde"

    await oma.page.reload()
    await oma.taps("Keep score", "▸ Keep score")
    await oma.taps("▸ Keep score", "Who is playing?")
    await keyboard_is(oma, up=True)
    await oma.types("Oma\nOpa\n\n", "[x] Opa")
    await keyboard_is(oma, up=False)
    await oma.page.keyboard.type("#")
    await oma.tap_at(30, (await oma.cell_of("Group"))[1])
    await keyboard_is(oma, up=True)
    await oma.page.keyboard.type("Stammtisch\n")  # the screen below has a field too
    await keyboard_is(oma, up=False)


async def keyboard_is(phone, *, up):
    await phone.page.wait_for_function("up => (document.activeElement.id === 'typing') === up", arg=up)


async def test_alt_n_is_a_command_but_not_where_it_makes_a_letter(visit, room):
    async def press_alt_n(tab, key, **text):
        keys = await tab.page.context.new_cdp_session(tab.page)
        event = {"code": "KeyN", "key": key, "windowsVirtualKeyCode": 78, "modifiers": 1}
        await keys.send("Input.dispatchKeyEvent", {"type": "keyDown", **event, **text})
        await keys.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})

    anna = await visit(room.link, DESKTOP)
    await anna.join("Anna")
    await press_alt_n(anna, "n")
    await anna.sees("No other game waits")
    assert room.hall.sessions["anna"]._app.session.words.key_for(Action.NEXT_GAME) == "Alt+N"

    await anna.page.add_init_script("Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })")
    await anna.page.reload()
    await anna.sees("Esc")
    for letter in "ńñ":
        await press_alt_n(anna, letter, text=letter)
    await anna.sees("ńñ")
    assert room.hall.sessions["anna"]._app.session.words.key_for(Action.NEXT_GAME) == "Ctrl+N"


async def test_a_pasted_game_outlasts_a_reload(visit, room):
    anna = await visit(room.link, DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    await anna.join("Anna")
    await anna.page.evaluate("navigator.clipboard.writeText('[Black \"Tinsley\"]\\n1. 11-15 22-18 *')")
    await anna.page.keyboard.press("Control+p")
    await anna.types("open a game\n", "paste it here")
    await anna.page.keyboard.press("ControlOrMeta+v")
    await anna.sees("move 0 of")
    await anna.types(".", "move 1 of")
    await anna.page.reload()
    await anna.sees("move 1 of")
    assert not room.room.games("anna")
    await anna.types("./15x22\n", "Tinsley took")
    await anna.page.reload()
    await anna.sees("Tinsley took")
    assert [game.moves for game in room.room.games("anna")] == [3]


async def test_an_exported_sheet_keeps_names_whole_on_a_phone(browser):
    names = ["Christiane", "Maximilian", "Friederike", "Konstantin", "Annemarie", "Wolfgang"]
    page = await browser.new_page(**PHONE)
    await page.set_content(export(play_out(Match("chicago", names, seed=1), most=5000), "html", Words("de")))
    lines = """heads => heads.map(head => {
        const text = document.createRange();
        text.selectNodeContents(head);
        return text.getClientRects().length;
    })"""
    assert await page.locator(".sheet thead th").evaluate_all(lines) == [0] + [1] * 6
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    await page.close()
