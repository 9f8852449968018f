import logging
import re

import asyncssh
import pytest

from tests.serve.guests import LOOPBACK, connect, new_key, open_room
from tui.cli import main

REFUSED = (asyncssh.PermissionDenied, asyncssh.DisconnectError, asyncssh.ConnectionLost)


def listing(key):
    return asyncssh.import_authorized_keys(key.export_public_key().decode())


async def refusal(*arguments, **more):
    with pytest.raises(REFUSED) as refused:
        await connect(*arguments, **more)
    return refused.value.reason


class Answering(asyncssh.SSHClient):
    def __init__(self, *answers):
        self.answers = list(answers)

    def kbdint_auth_requested(self):
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        return self.answers[: len(prompts)]


def answering(*answers):
    return {"client_factory": lambda: Answering(*answers)}


async def test_a_name_belongs_to_the_key_that_first_used_it(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        assert "belongs to another key" in await refusal(room.port, "ANNA", new_key(), **answering())
        assert "belongs to another key" in await refusal(room.port, "anna", password="x")
        keys = room.keys
    async with open_room(own_home) as later:
        await refusal(later.port, "Anna", new_key())
        later.keys = keys
        await later.guest("Anna")


async def test_a_guest_without_a_key_gets_a_rejoin_code(own_home):
    async with open_room(own_home) as room:
        first = await room.guest("Oma", keyless=True, sees="rejoin code", **answering())
        code = re.search(r"\w{4}-\w{4}-\w{4}", first.text)[0]
        first.send("\x03")
        await first.leaves_with(code)
        await refusal(room.port, "Oma", password="aaaa-bbbb-cccc")
        await refusal(room.port, "Oma", new_key())
        again = await room.guest("Oma", keyless=True, **answering(code.upper().replace("-", " ")))
        assert "rejoin code" not in again.text
        assert code.encode() not in b"".join(path.read_bytes() for path in own_home.iterdir())


async def test_a_room_password_is_asked_of_keys_too_and_never_logged(own_home, caplog):
    async with open_room(own_home, password="open sesame") as room:
        with caplog.at_level(logging.INFO):
            await refusal(room.port, "Anna", new_key())
            await refusal(room.port, "Anna", new_key(), password="open barley")
            anna = await room.guest("Anna", password="open sesame")
            assert "rejoin code" not in anna.text
            await refusal(room.port, "Anna", room.keys["anna"])
            await refusal(room.port, "Anna", new_key(), password="open sesame")
            await room.guest("Anna", **answering("open sesame"))
            oma = await room.guest("Oma", keyless=True, sees="rejoin code", password="open sesame")
            code = re.search(r"\w{4}-\w{4}-\w{4}", oma.text)[0]
            await refusal(room.port, "Oma", password="open sesame")
            await room.guest("Oma", keyless=True, password=f"open sesame {code}", preferred_auth="password")
        assert "wrong password" in caplog.text
        assert not re.search(f"sesame|barley|{code}", caplog.text)


async def test_authorized_keys_let_in_nobody_else(own_home):
    key = new_key()
    async with open_room(own_home, keys=listing(key)) as room:
        await refusal(room.port, "Ben", new_key(), password="x")
        room.keys["anna"] = key
        await room.guest("Anna")


async def test_limits_on_connections_and_attempts(own_home):
    async with open_room(own_home, connections=1, login_tries=3) as room:
        await room.guest("Anna")
        assert "room is full" in await refusal(room.port, "Ben", new_key())
    async with open_room(own_home, login_tries=3) as room:
        keys = [new_key() for _ in range(5)]
        assert "may try 3 times" in await refusal(room.port, "Anna", client_keys=keys)
    async with open_room(own_home, password="right", wrong_secrets=2) as room:
        for _ in range(2):
            await refusal(room.port, "Ben", password="wrong")
        assert "Too many wrong" in await refusal(room.port, "Ben", password="right")


@pytest.mark.parametrize(("name", "cause"), [("cpu", "computer's name"), ("x" * 25, "longer than 24")])
async def test_what_is_no_name_is_refused(own_home, name, cause):
    async with open_room(own_home) as room:
        assert cause in await refusal(room.port, name, new_key())


async def test_there_is_no_shell_command_sftp_or_forwarding(own_home):
    async with open_room(own_home) as room:
        key = new_key()
        async with connect(room.port, "Anna", key) as connection:
            ran = await connection.run("echo hello", term_type="xterm")
            assert (ran.exit_status, "hello" in ran.stdout, "runs no commands" in ran.stdout) == (
                1,
                False,
                True,
            )
        async with connect(room.port, "Anna", key) as connection:
            assert (await connection.run()).stdout == "Spielkiste needs a terminal: use ssh -t.\n"
        async with connect(room.port, "Anna", key) as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.start_sftp_client()
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection(LOOPBACK, room.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, room.port)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--host 0.0.0.0", "anybody could come in"),
        ("--authorized-keys missing", "missing cannot be read"),
        (f"--authorized-keys {__file__}", "holds no public key"),
        ("--password secret", "no flag --password"),
    ],
)
def test_the_room_does_not_open_unguarded(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("tui.serve.server.serve", None)  # a guard that failed must not open a port
    assert main(["serve", *arguments.split()]) != 0
    assert cause in capsys.readouterr().err
