"""The private names of asyncssh that we use. `tests/serve/test_ssh_internals.py` has a test for each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

MSG_IGNORE = 2  # of RFC 4253

Verify = Callable[[str, bytes, bytes, bytes], Awaitable[bool]]  # of name, key, signed data and signature


def watch_signatures(
    connection: Any, watch: Callable[[Verify, str, bytes, bytes, bytes], Awaitable[bool]]
) -> None:
    """asyncssh tells a server which key is offered, but not that its holder has signed."""
    connection.validate_public_key = partial(watch, connection.validate_public_key)


def leave_out_empty_packets(connection: Any) -> None:
    """asyncssh sends one before each of ours, which doubles its work. Only CBC ciphers need it."""
    send_packet = connection.send_packet

    def send(kind: int, *arguments: Any, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send_packet(kind, *arguments, **options)

    connection.send_packet = send


def unsent_bytes(connection: Any) -> int:
    """What waits in the socket's buffer, below any channel's."""
    transport = connection._transport
    return int(transport.get_write_buffer_size()) if transport else 0
