"""Who gets in by a browser, and who does not."""

import asyncio
import re
import subprocess
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from rules.notes import RefusalError
from tests.serve.guests import LOOPBACK, listing, new_key, public, refusal
from tests.serve.web_guests import open_web_room
from tui.cli import main
from tui.serve.web.address import WebAddress
from tui.text.locale import language_of_browser

OTHER_PAGE = f"http://{LOOPBACK}:1"
LOCKED_OUT = "Too many wrong passwords or codes. Try again in 5 min."
PROXY_URL = "https://games.example"


async def test_a_browser_is_remembered_by_a_cookie_of_which_only_hashes_are_stored(own_home):
    async with open_web_room(own_home, password="Mühle 3") as room:
        oma = room.client()
        assert "Room password" in (await oma.get()).text
        cookie = (await oma.post(name="Oma Änne", password="Mühle 3")).headers["Set-Cookie"]
        assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
        assert "Secure" not in cookie
        assert (await oma.get()).is_room
        await oma.enter("Oma Änne")
        assert not (await room.client().get()).is_room
    token = re.search(r"=([\w-]{43})\.", cookie)[1].encode()
    assert not any(token in file.read_bytes() for file in own_home.iterdir())


async def test_a_taken_name_needs_its_code_at_both_doors(own_home):
    async with open_web_room(own_home) as room:
        code, other = await room.client().join("Anna"), room.client()
        assert "The name anna is taken" in (await other.post(name="anna")).text
        assert "That code was not right" in (await other.post(name="anna", code="abcd")).text
        assert not (await other.get()).is_room
        assert (await other.post(name="anna", code=code.upper())).is_room
        await refusal(room.ssh.port, "Anna", password="abcd")
        await room.ssh.guest("Anna", keyless=True, password=code)


async def test_the_name_of_a_key_needs_the_code_for_a_further_device(own_home):
    async with open_web_room(own_home) as room:
        laptop, phone = await room.ssh.guest("Anna"), room.client()
        assert "is taken" in (await phone.post(name="Anna")).text
        laptop.send("\x1b")
        await laptop.sees("Add a device")
        laptop.click("Add a device")
        await laptop.sees(room.link)
        code = re.search(r"\w{4}-\w{4}-\w{4}", laptop.text)[0]
        assert (await phone.post(name="Anna", code=code)).is_room
        assert not (await room.client().post(name="Anna", code=code)).is_room
        await phone.enter()
        await laptop.leaves_with("from elsewhere")


async def test_a_cookie_opens_only_its_own_name_and_only_until_it_is_forgotten(own_home):
    async with open_web_room(own_home) as room:
        await room.client().join("Ben")
        cookie = (await (anna := room.client()).post(name="Anna")).headers["Set-Cookie"].split(";")[0]
        assert (await room.client(Cookie=cookie).get()).is_room
        for name in ("Ben", "", "cpu", "%00", "%ff"):
            stranger = room.client(Cookie=cookie.replace(".Anna", f".{name}"))
            assert "Your name" in (await stranger.get()).text
            await (await stranger.connect()).leaves_with("")
        assert not room.hall.sessions
        await anna.post("leave")
        assert not (await room.client(Cookie=cookie).get()).is_room


async def test_a_new_password_is_asked_of_known_browsers_but_not_their_code(own_home):
    async with open_web_room(own_home, password="old") as room:
        page = await room.client().post(name="Anna", password="old")
    cookie = page.headers["Set-Cookie"].split(";")[0].partition("=")[2]
    async with open_web_room(own_home, password="new") as room:
        anna = room.client()
        anna.http.cookie_jar.update_cookies({f"spielkiste-{urlsplit(room.link).port}": cookie})
        assert 'value="Anna"' in (await anna.get()).source
        assert (await anna.post(name="Anna", password="old")).status == 403
        assert (await anna.post(name="Anna", password="new")).status == 200
        await anna.enter()


async def test_the_host_bans_and_frees_a_browsers_name(own_home):
    async with open_web_room(own_home) as room:
        anna, ben = await room.guest("Anna"), await room.guest("Ben")
        assert main(["guests", "--ban", "anna"]) == main(["guests", "--free", "ben"]) == 0
        await anna.leaves_with("host")
        await ben.leaves_with("host")
        assert (await anna.client.get()).status == 403
        assert not (await ben.client.get()).is_room
        room.hall.door.names.claims.set_banned("anna", False)
        assert (await anna.client.get()).is_room


async def test_a_room_with_only_keys_lets_no_browser_in(own_home, tmp_path):
    async with open_web_room(own_home, keys=listing(tmp_path, public(new_key()))) as room:
        client = room.client()
        for page in (await client.get(), await client.post(name="Anna")):
            assert page.status == 403
            assert "only guests with an SSH key" in page.text
        await (await client.connect()).leaves_with("")
        assert not room.hall.sessions
        assert not len(room.hall.door.names.claims)


async def test_wrong_passwords_lock_an_address_out_of_both_doors(own_home):
    async with open_web_room(own_home, password="right", wrong_secrets=3) as room:
        for number in range(3):  # nobody asked that this header be believed
            page = await room.client(X_Forwarded_For=f"192.0.2.{number}").post(name="Anna", password="x")
            assert "That password was not right" in page.text
        page = await room.client().post(name="Anna", password="right")
        assert page.status == 429
        assert LOCKED_OUT in page.text
        assert LOCKED_OUT in await refusal(room.ssh.port, "Anna", password="right")


async def test_only_the_last_forwarded_address_of_a_trusted_proxy_counts(own_home):
    async with open_web_room(own_home, password="right", wrong_secrets=2, proxy=LOOPBACK) as room:

        async def status(forwarded, password):
            return (await room.client(X_Forwarded_For=forwarded).post(name="Anna", password=password)).status

        assert [await status(f"192.0.2.{n}, 192.0.2.9", "x") for n in range(3)] == [403, 403, 429]
        assert await status("192.0.2.9, 192.0.2.1", "right") == 200


async def test_the_limits_on_connections_count_both_doors(own_home):
    async with open_web_room(own_home, connections=3, connections_an_address=1, proxy=LOOPBACK) as room:
        anna, ben, clara = (room.client(X_Forwarded_For=f"192.0.2.{n}") for n in (1, 1, 2))
        for client, name in ((anna, "Anna"), (ben, "Ben"), (clara, "Clara")):
            await client.join(name)
        await anna.enter()
        await (await ben.connect()).leaves_with("Your address already has 1")
        await room.ssh.guest("Dora")
        await room.ssh.guest("Emil")
        await (await clara.connect()).leaves_with(room.hall.words("refused.room-full", most=3))


async def test_a_connection_that_asks_for_nothing_ends_like_a_slow_login(own_home):
    async with open_web_room(own_home, login_seconds=1) as room:
        reader, writer = await asyncio.open_connection(LOOPBACK, urlsplit(room.link).port)
        writer.write(b"GET / HTTP/1.1\r\n")
        assert await asyncio.wait_for(reader.read(), 30) == b""
        writer.close()


@pytest.mark.parametrize("origin", [OTHER_PAGE, "null", "", "http://[", "file://"])
async def test_a_foreign_origin_can_neither_join_nor_use_a_cookie(own_home, origin):
    async with open_web_room(own_home) as room:
        await (anna := room.client()).join("Anna")
        anna.headers["Origin"] = origin
        for page in (await anna.post(name="Ben"), await anna.post("leave"), await anna.get("download")):
            assert page.status == 403
            assert "not come from the room's own page" in page.text
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await anna.connect()
        assert len(room.hall.door.names.claims) == 1


async def test_a_foreign_name_for_the_room_is_refused(own_home):
    async with open_web_room(own_home) as room:
        client = room.client(Host="other.example", Origin="http://other.example")
        for page in (await client.get(), await client.post(name="Anna")):
            assert page.status == 403
            assert "not called other.example" in page.text


@pytest.mark.parametrize(
    ("listens", "url", "host", "is_own"),
    [
        (LOOPBACK, None, "localhost:8080", True),
        (LOOPBACK, None, "[::1]:8080", True),
        (LOOPBACK, None, "192.0.2.1:8080", False),
        (LOOPBACK, None, "localhost.other.example", False),
        (LOOPBACK, None, "other.example@localhost", False),
        (LOOPBACK, None, "localhost:x", False),
        (LOOPBACK, None, "", False),
        (LOOPBACK, PROXY_URL, "Games.Example", True),
        ("0.0.0.0", None, "192.0.2.1:8080", True),
        ("0.0.0.0", None, "other.example:8080", False),
    ],
)
def test_the_rooms_own_names(listens, url, host, is_own):
    assert WebAddress(listens, 8080, url).is_own_host(host) == is_own


def test_a_name_that_has_tls_is_not_believed_without_it():
    address = WebAddress(LOOPBACK, 8080, PROXY_URL)
    assert address.is_own_origin(PROXY_URL, "games.example")
    assert not address.is_own_origin("http://games.example", "games.example")


def test_a_link_is_one_that_others_can_use(monkeypatch):
    from ifaddr import IP, Adapter

    found = {"lo": LOOPBACK, "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [Adapter(name, name, [IP(number, 24, name)]) for name, number in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    laptop = WebAddress("0.0.0.0", 8080)
    assert laptop.link(7, seen_at="http://localhost:8080") == "http://192.168.1.5:8080/?table=7"
    assert laptop.link(seen_at="http://10.0.0.2:8080") == "http://10.0.0.2:8080/"
    assert WebAddress(LOOPBACK, 8080, PROXY_URL + "/").link(7) == PROXY_URL + "/?table=7"


@pytest.mark.parametrize("url", ["games.example", "ftp://games.example", PROXY_URL + "/room", "https://", ""])
def test_a_bad_url_is_refused(url):
    with pytest.raises(RefusalError, match="bad-web-url"):
        WebAddress(LOOPBACK, 8080, url)


async def test_a_name_stays_text_in_the_pages(own_home):
    async with open_web_room(own_home) as room:
        for page in [await room.client().post(name='"><i>x') for _ in range(2)]:
            assert '"><i>x' in page.text
            assert "<i>" not in page.source
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("name", ["", "cpu:hard", "a\x1b[2Jb", "x" * 100])
async def test_what_is_no_name_gets_the_form_again(own_home, name):
    async with open_web_room(own_home) as room:
        page = await room.client().post(name=name)
        assert page.status == 403
        assert 'role="alert"' in page.source
        assert not len(room.hall.door.names.claims)


async def test_bad_requests_are_refused_without_a_fault(own_home, caplog):
    async with open_web_room(own_home) as room:
        client = room.client()
        assert (await client.post(name="x" * 10_000)).status == 413
        assert (await client.get("download")).status == 404
        assert (await client.get("static/x/..%2fsite.py")).status == 404
        assert (await client.get("ws")).status == 403
        form = {"Origin": room.link[:-1], "Content-Type": "application/x-www-form-urlencoded"}
        async with client.http.post(room.link, data=b"name=\xff", headers=form) as response:
            assert response.status == 400
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize(
    ("wishes", "language"),
    [("de-AT,en;q=0.5", "de"), ("fr-CH, de;q=0.9, en;q=0.8", "de"), ("de;q=0.1,en", "en"), ("fr", "en")],
)
def test_the_language_follows_the_browser(wishes, language):
    assert language_of_browser(wishes, default="de") == language


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--web 0 --host 0.0.0.0", "--open"),
        ("--web 0 --host 0.0.0.0 --authorized-keys KEYS", "any browser could come in"),
        (f"--web 0 --web-url {PROXY_URL}", "any browser could come in"),
        (f"--web 0 --trusted-proxy {LOOPBACK}", "any browser could come in"),
        ("--web 0 --open --trusted-proxy nginx", "no IP address"),
        (f"--web-url {PROXY_URL}", "--web-url needs --web"),
    ],
)
def test_the_room_does_not_open_unguarded(flags, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("tui.serve.server.serve", None)  # a guard that failed must not open a port
    (keys := tmp_path / "keys").write_text(public(new_key()))
    assert main(["serve", *flags.replace("KEYS", str(keys)).split()]) != 0
    assert complaint in capsys.readouterr().err


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr("tui.serve.server.serve", None)
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    assert main(["serve", "--web", "0"]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "pip install" in line
    assert "[web]" in line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("loaded", "unwanted"),
    [("tui.cli, tui.shell.app", "tui.serve"), ("tui.cli, tui.serve.server", "tui.serve.web")],
)
def test_neither_the_local_app_nor_the_ssh_room_imports_any_of_this(loaded, unwanted):
    script = (
        f"import sys, {loaded}, tui.shell.screen_factory as s; s.import_all_screens(); print(*sys.modules)"
    )
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "tui.screens.play.screen" in modules
    assert not modules & {unwanted, "aiohttp", "jinja2", "segno", "textual_serve"}
