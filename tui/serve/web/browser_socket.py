"""One WebSocket to a browser. Bytes are the terminal's, and a text is a JSON array: its kind, and details."""

import asyncio
import json
from collections import deque
from contextlib import closing, suppress

from aiohttp import web

from tui.serve.session import LAST_WORDS_SECONDS

_AT_ONCE = 16_384  # bytes, well below what makes a transport pause


class BrowserSocket:
    """Queues what is sent, so that no sender waits for the browser."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.socket = socket
        self._transport = transport
        self._outbox: deque[bytes | str] = deque()
        self._queued = 0
        self._ended = False
        self.sending: asyncio.Task[None] | None = None

    @property
    def unsent(self) -> int:
        return self._queued + self._transport.get_write_buffer_size()

    def send(self, message: bytes | str) -> None:
        if isinstance(message, bytes) and len(message) < _AT_ONCE and not (self.sending or self.unsent):
            self._send_at_once(message)
            return
        self._outbox.append(message)
        self._queued += len(message)
        self.sending = self.sending or asyncio.create_task(self._send_all())

    def _send_at_once(self, data: bytes) -> None:
        """A task would wait its turn behind the other guests. With an empty buffer, sending never pauses."""
        with closing(self.socket.send_bytes(data)) as sending, suppress(StopIteration, OSError):
            sending.send(None)

    def send_event(self, kind: str, *details: object) -> None:
        self.send(json.dumps([kind, *details]))

    def end(self, why: str, last_words: list[str]) -> None:
        self._ended = True
        self.send_event("end", why, last_words)
        asyncio.get_running_loop().call_later(LAST_WORDS_SECONDS, self.cut)

    def cut(self) -> None:
        self._transport.abort()

    async def _send_all(self) -> None:
        with suppress(OSError):  # whoever reads the socket learns of it too
            while self._outbox:
                message = self._outbox.popleft()
                self._queued -= len(message)
                if isinstance(message, bytes):
                    await self.socket.send_bytes(message)
                else:
                    await self.socket.send_str(message)
            if self._ended:
                await self.socket.close()
        self.sending = None
