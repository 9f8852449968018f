"""What the room relies on in asyncssh, and what it does about a fault in a connection."""

import inspect

import asyncssh
import pytest

from tests.serve.guests import Guest, connect, new_key, open_room
from tests.serve.test_door import answering
from tui.serve.ssh_connection import SshConnection


def test_the_overridden_method_still_has_its_parameters():
    ours, theirs = (
        list(inspect.signature(each.validate_public_key).parameters)
        for each in (SshConnection, asyncssh.SSHServerConnection)
    )
    assert ours == theirs


async def test_a_name_goes_to_no_key_that_has_not_signed(own_home, monkeypatch):
    key = new_key()
    monkeypatch.setattr(key, "sign", new_key().sign)
    async with open_room(own_home, password="sesame") as room:
        await room.guest("Anna", client_keys=[key], sees="rejoin code", **answering("sesame"))
        assert room.hall.door.names.claim_of("Anna").keys == []


async def test_what_a_socket_has_not_taken_is_counted(own_home):
    async with open_room(own_home) as room:
        anna = await room.guest("Anna")
        anna.connection._transport.pause_reading()
        session = room.hall.sessions["anna"]
        assert session._unsent() == 0
        session._login.connection.socket_transport.write(bytes(20_000_000))
        assert session._unsent() > 1_000_000
        session._login.connection.abort()


@pytest.mark.parametrize(
    "place",
    [
        "tui.serve.login.read_offer",
        "tui.serve.login.Login.begin_auth",
        "tui.serve.ssh_session.depth_of",
        "tui.shell.guest_app.GuestApp.feed",
    ],
)
async def test_a_fault_in_a_login_or_a_session_is_logged(own_home, monkeypatch, caplog, place):
    def fail(*_):
        raise TypeError("planted")

    monkeypatch.setattr(place, fail)
    async with open_room(own_home) as room:
        try:
            anna = await Guest.arrive(room.port, "Anna", new_key())
            anna.send("x")
        except (asyncssh.Error, OSError):
            anna = Guest()
        await anna.until(lambda: "TypeError: planted" in caplog.text)


async def test_a_client_that_hangs_up_is_no_fault(own_home, caplog):
    async with open_room(own_home) as room:
        (await connect(room.port, "Anna", new_key())).abort()
        await Guest().until(lambda: not room.hall.door.connections)
    assert not [record for record in caplog.records if record.exc_info]
