"""A name stays its owner's: through `--free`, a double tap, a lockout and a lost device."""

import json
import re

import pytest

from tests.serve.guests import Guest, listing, new_key, open_room, public, refusal
from tests.serve.test_door import answering
from tests.serve.web_guests import open_web_room
from tui.cli import main
from tui.room.codes import digest
from tui.serve.web.login import browser_label

CODE = r"\w{4}-\w{4}-\w{4}"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile/15E148 Safari/604.1"


def free(name, capsys):
    assert main(["guests", "--free", name]) == 0
    return re.search(CODE, capsys.readouterr().out)[0]


async def form_of(client, **answers):
    form_id = re.search(r'name="form_id" value="(\w+)"', (await client.get()).source)[1]
    return {"form_id": form_id, **answers}


async def test_only_the_hosts_code_opens_a_freed_name_in_a_browser(own_home, capsys):
    async with open_web_room(own_home) as room:
        old_code, phone = await room.client().join("Oma"), room.client()
        code = free("oma", capsys)
        assert room.room.people.around("anna") == ["oma"]
        assert room.room.people.knows("oma")
        assert main(["guests", "--json"]) == 0
        assert [guest["name"] for guest in json.loads(capsys.readouterr().out)] == ["oma"]
        assert "the code that the host has for you" in (await phone.post(name="Oma")).text
        assert (await phone.post(name="Oma", code=old_code)).status == 403
        await refusal(room.ssh.port, "Oma", new_key(), password=old_code)
        new_code = await phone.join("Oma", code=code)
        assert (await phone.get()).is_room
        assert (await room.client().post(name="Oma", code=code)).status == 403
        assert (await room.client().post(name="Oma", code=new_code)).is_room


@pytest.mark.parametrize("guard", ["none", "keys", "password"])
async def test_the_hosts_code_gives_a_freed_name_to_a_new_key_once(own_home, tmp_path, capsys, guard):
    old, new, stranger = keys = [new_key() for _ in range(3)]
    guarded = {"keys": {"keys": listing(tmp_path, *map(public, keys))}, "password": {"password": "pw"}}
    password = ["pw"] if guard == "password" else []
    async with open_room(own_home, **guarded.get(guard, {})) as room:
        room.hall.door.names.admit("Oma", digest(old.public_data), "")
        code = free("oma", capsys)
        for key in (old, stranger):
            await refusal(room.port, "Oma", key, password=" ".join([*password, "x"]))
        await room.guest("Oma", client_keys=[new], **answering(*password, code))
        await refusal(room.port, "Oma", stranger, **answering(*password, code))
        assert room.hall.door.names.claim_of("Oma").keys == [digest(new.public_data)]


async def test_the_hosts_code_gives_a_guest_without_a_key_a_new_rejoin_code(own_home, capsys):
    async with open_room(own_home) as room:
        room.hall.door.names.admit("Oma", None, "")
        assert main(["guests", "--free", "oma", "--json"]) == 0
        code = json.loads(capsys.readouterr().out)[0]["code"]
        oma = await room.guest("Oma", keyless=True, sees="rejoin code", password=code)
        await refusal(room.port, "Oma", password=code)
        await room.guest("Oma", keyless=True, password=re.search(CODE, oma.text)[0])


async def test_a_form_that_is_sent_twice_gives_the_same_welcome(own_home):
    async with open_web_room(own_home) as room:
        form = await form_of(room.client(), name="Oma")
        phone = room.client()  # it has not taken the first answer's cookie
        first, second = await room.client().post(**form), await phone.post(**form)
        assert re.search(CODE, second.text.partition("<code>")[2])
        assert (second.source, second.headers["Set-Cookie"]) == (first.source, first.headers["Set-Cookie"])
        other = room.client()
        refused = (await other.post(**await form_of(other, name="Oma"))).text
        assert all(words in refused for words in ("is taken", "your rejoin code", "ask the host"))
        await phone.enter()
        assert "is taken" in (await other.post(**form)).text, "a shared computer's history shows no code"


@pytest.mark.parametrize("name", ["Computer", "computer 2", "Computer (für Anna)", "?", "？", "(free seat)"])
async def test_nobody_joins_as_the_computer_or_a_free_seat(own_home, name):
    async with open_web_room(own_home) as room:
        assert "stands for the computer" in (await room.client().post(name=name)).text
        await (await Guest.arrive(room.ssh.port, name, new_key())).leaves_with("stands for the computer")
        assert await room.client().join("Computerfan")


async def test_a_name_belongs_to_another_guest_in_every_spelling(own_home):
    async with open_room(own_home) as room:
        for name in ("Anna", "Omi Lu"):
            room.hall.door.names.admit(name, None, "")
        names = ("OMI  LU", "omilu", "Anna", "Opa")
        found = [room.room.people.belongs_to_another(name, "anna") for name in names]
        assert found == [True, True, False, False]


async def test_wrong_passwords_do_not_shut_out_a_known_browser_or_a_listed_key(own_home, tmp_path):
    key = new_key()
    async with open_web_room(own_home, password="pw", keys=listing(tmp_path, public(key))) as room:
        await (anna := room.client()).join("Anna", password="pw")
        statuses = [(await room.client().post(name="X", password="x")).status for _ in range(11)]
        assert statuses == [403] * 10 + [429]
        assert (await anna.get()).is_room
        await anna.enter()
        await room.ssh.guest("Ben", client_keys=[key])
        assert "Too many wrong" in await refusal(room.ssh.port, "Clara", new_key(), password="pw")


async def test_a_guest_gets_a_new_code_and_removes_a_lost_phone(own_home):
    async with open_web_room(own_home) as room:
        phone = room.client(User_Agent=IPHONE)
        old_code = await phone.join("Oma")
        await (laptop := room.client()).post(name="Oma", code=old_code)
        oma = await laptop.enter()
        await oma.does("\x10my devices\r", "Safari, iPhone")
        oma.click("this one")
        await oma.sees("You are using this device")
        await oma.does("\x10my devices\r", "Safari, iPhone")
        oma.click("Safari, iPhone")
        await oma.sees("Remove this device?")
        await oma.does("y", "These open your name")
        assert not (await phone.get()).is_room
        await oma.does("\ry", "shown only once")
        assert (await phone.post(name="Oma", code=old_code)).status == 403
        assert (await phone.post(name="Oma", code=re.search(CODE, oma.text)[0])).is_room


async def test_a_phone_is_told_which_device_it_is(own_home):
    async with open_web_room(own_home) as room:
        oma = await room.guest("Oma", touch=1, sees="Menu")
        await oma.does("\x10my devices\r", "this one")


async def test_a_guest_with_a_key_can_have_a_rejoin_code_and_remove_the_key(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        code = room.room.accounts["anna"].new_rejoin_code()
        await room.guest("Anna", keyless=True, password=code)
        account = room.room.accounts["anna"]
        account.remove_device(*account.devices())
        await refusal(room.port, "Anna", room.keys["anna"])


def test_a_browser_is_named_by_its_own_mark_and_not_its_rivals():
    chrome = "Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0.0.0 Mobile Safari/537.36"
    assert [browser_label(agent) for agent in (IPHONE, chrome, "<b>")] == [
        "Safari, iPhone",
        "Chrome, Android",
        "",
    ]


@pytest.mark.parametrize(
    ("flags", "warns"),
    [
        ("", False),
        ("--host 0.0.0.0", True),
        ("--web-url http://games.example", True),
        ("--web-url https://games.example", False),
        ("--web-url https://games.example --host 0.0.0.0", True),
    ],
)
def test_a_room_on_plain_http_says_so(flags, warns, monkeypatch, capsys):
    async def open_no_port(hall, *_):
        pass

    monkeypatch.setattr("tui.serve.server.serve", open_no_port)
    monkeypatch.setattr("tui.serve.server.log_to_standard_error", lambda: None)
    monkeypatch.setenv("SPIELKISTE_PASSWORD", "pw")
    assert main(["serve", "--web", "0", *flags.split()]) == 0
    assert ("plain HTTP" in capsys.readouterr().err) == warns
