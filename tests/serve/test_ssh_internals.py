"""One test for each private name of asyncssh that `tui/shell` uses."""

import inspect

import asyncssh

from tests.serve.guests import open_room
from tui.shell.ssh_internals import unsent_bytes


def test_a_connection_checks_a_key_with_its_signature():
    check = asyncssh.SSHServerConnection.validate_public_key
    assert list(inspect.signature(check).parameters) == ["self", "username", "key_data", "msg", "signature"]


async def test_what_a_socket_has_not_taken_is_counted(own_home):
    async with open_room(own_home) as room:
        anna = await room.guest("Anna")
        anna.connection._transport.pause_reading()
        connection = room.hall.sessions["anna"]._login.connection
        assert unsent_bytes(connection) == 0
        connection._transport.write(bytes(20_000_000))
        assert unsent_bytes(connection) > 1_000_000
        connection.abort()


async def test_one_write_is_one_packet_and_no_cipher_needs_more(own_home, monkeypatch):
    async with open_room(own_home) as room:
        anna = await room.guest("Anna")
        session, written = room.hall.sessions["anna"], []
        transport = session._login.connection._transport
        write = transport.write
        monkeypatch.setattr(transport, "write", lambda data: write(written.append(data) or data))
        session._send("\x1b[Hone write")
        assert len(written) == 1
        assert [cipher for cipher in session._login.connection._enc_algs if b"cbc" in cipher] == []
        await anna.until(lambda: b"one write" in anna.output)
