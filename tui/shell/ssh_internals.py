"""The private names of asyncssh that we use. `tests/serve/test_ssh_internals.py` has a test for each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

Verify = Callable[[str, bytes, bytes, bytes], Awaitable[bool]]  # of name, key, signed data and signature


def watch_signatures(
    connection: Any, watch: Callable[[Verify, str, bytes, bytes, bytes], Awaitable[bool]]
) -> None:
    """asyncssh tells a server which key is offered, but not that its holder has signed."""
    connection.validate_public_key = partial(watch, connection.validate_public_key)


def write_packets_together(connection: Any) -> None:
    """asyncssh puts an empty packet before each of ours, and would call the system once for each."""
    send_packet, write, packets, depth = connection.send_packet, connection._send, list[bytes](), 0

    def send_together(*arguments: Any, **options: Any) -> None:
        nonlocal depth
        connection._send, depth = packets.append, depth + 1
        try:
            send_packet(*arguments, **options)
        finally:
            depth -= 1
            if not depth:
                connection._send = write
                write(b"".join(packets))
                packets.clear()

    connection.send_packet = send_together


def unsent_bytes(connection: Any) -> int:
    """What waits in the socket's buffer, below any channel's."""
    transport = connection._transport
    return int(transport.get_write_buffer_size()) if transport else 0
