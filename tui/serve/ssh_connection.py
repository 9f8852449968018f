"""The one undocumented name of asyncssh that the room relies on, which is why its version is bounded.

Its documented callbacks are told which key is offered, but not whether its holder has signed, and not which
key a certificate is for. The room needs both: it asks for its password after a signature, and gives a name
to the certified key. `tests/serve/test_ssh_connection.py` fails if the method changes.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, cast

import asyncssh


class KeyRequest(NamedTuple):
    """A client's attempt to log in by a key or a certificate, which is `key_data`.

    If it is not `signed`, the client only asks whether the key is worth trying. `verify` has asyncssh check
    the signature, and a certificate against the principal that it is given.
    """

    name: str
    key_data: bytes
    signed: bool
    verify: Callable[[str], Awaitable[bool]]


class SshConnection(asyncssh.SSHServerConnection):
    """Its owner sets `check_key`, which decides on every key that is offered."""

    check_key: Callable[[KeyRequest], Awaitable[bool]]
    socket_transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.socket_transport = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    async def validate_public_key(
        self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        validate = super().validate_public_key

        async def verify(principal: str) -> bool:
            return await validate(principal, alg, key_data, msg, signature)

        return await self.check_key(KeyRequest(username, key_data, bool(msg), verify))
