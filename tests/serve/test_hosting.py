"""The host's command while the room runs, and a guest's further device."""

import json
import re
import shutil
import subprocess

import asyncssh
import pytest

from tests.serve.guests import Guest, connect, listing, new_key, open_room, public, refusal
from tests.serve.test_claims import BEN, STRANGER, admits, names_in
from tests.tui.real_terminal import COMMAND
from tui.room.codes import digest
from tui.store.database import FILE_NAME


def command(*arguments):
    done = subprocess.run([COMMAND, "guests", *arguments], capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
async def test_a_ban_and_a_freed_name_take_effect_at_once(own_home):
    async with open_room(own_home) as room:
        anna, ben = await room.guest("Anna"), await room.guest("Ben")
        assert command("--ban", "BEN") == (0, "Ben is banned.\n")
        await ben.leaves_with("banned you")
        await (await Guest.arrive(room.port, "ben", room.keys["ben"])).leaves_with("has banned ben")
        listed = json.loads(command("--json")[1])
        assert [(each["name"], each["games"], each["banned"]) for each in listed] == [
            ("Anna", 0, False),
            ("Ben", 0, True),
        ]
        assert listed[0]["last_visit"]
        assert not anna.gone
        command("--unban", "ben")
        code = command("--free", "anna")[1].split()[-1]
        await anna.leaves_with("freed your name")
        old = room.keys.pop("anna")
        await room.guest("Anna", password=code), await room.guest("Ben")
        assert "denied" in await refusal(room.port, "anna", old)


def test_a_freed_name_comes_back_from_no_copy(own_home):
    with names_in(own_home) as names:
        names.admit("Ben", BEN, "")
    stale = (own_home / "claims").read_bytes()
    assert command("--free", "Bne")[1] == "The room has no guest called Bne.\n"
    code = command("--free", "Ben")[1].split()[-1]
    without_games = shutil.copytree(
        own_home, own_home.parent / "copy", ignore=shutil.ignore_patterns(f"{FILE_NAME}*")
    )
    (own_home / "claims").write_bytes(stale)
    for folder in (own_home, without_games):
        with names_in(folder) as names:
            assert not admits(names, "ben", BEN)
            assert names.may_use("ben", STRANGER, code)


async def comes_in(port, key, *answers):
    class Client(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            return None if instructions else list(answers[-len(prompts) :])

    try:
        (await connect(port, "anna", key, client_factory=Client)).abort()
    except (asyncssh.PermissionDenied, asyncssh.DisconnectError):
        return False
    return True


async def test_a_second_device_needs_its_key_and_the_code_that_the_first_shows(own_home):
    phone, stranger = new_key(), new_key()
    async with open_room(own_home) as room:
        anna = await room.guest("Anna")
        assert not await comes_in(room.port, phone, "")
        await anna.does("\x10add a dev\r", "asks for this code")
        code = re.search(r"\w{4}-\w{4}-\w{4}", anna.text)[0]
        assert not await comes_in(room.port, stranger, "aaaa-aaaa-aaaa")
        assert not await comes_in(room.port, None, code)
        assert await comes_in(room.port, phone, code.upper())
        assert not await comes_in(room.port, stranger, code)
        first = room.keys["anna"]
    (own_home / FILE_NAME).unlink()  # the copy of the claims knows it too
    async with open_room(own_home) as room:
        assert [await comes_in(room.port, key, "") for key in (first, phone, stranger)] == [True, True, False]


@pytest.mark.parametrize(("guard", "seconds"), [("keys", 600), ("password", 600), ("keys", 0)])
async def test_a_code_opens_no_guarded_door_and_runs_out(own_home, tmp_path, guard, seconds):
    first, phone, unlisted = new_key(), new_key(), new_key()
    guarded = (
        {"keys": listing(tmp_path, public(first), public(phone))} if guard == "keys" else {"password": "pw"}
    )
    async with open_room(own_home, device_seconds=seconds, **guarded) as room:
        names = room.hall.door.names
        names.admit("anna", digest(first.public_data), "")
        code = names.new_device_code("anna")
        assert not await comes_in(room.port, unlisted, "wrong", code)
        assert await comes_in(room.port, phone, "pw", code) == bool(seconds)
        assert not await comes_in(room.port, unlisted, "pw", code)
