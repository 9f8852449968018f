"""The room's limits on connections that have not become a guest's yet."""

import asyncio
import logging
from collections import Counter
from typing import cast

from aiohttp import web

from tui.room.limits import Limits
from tui.serve.door import is_loopback
from tui.serve.web.address import WebAddress

_TO_LOAD_A_PAGE = 6  # connections that a browser opens at once

# aiohttp would log each malformed request with its traceback, and its bytes may hold a cookie.
_SILENT_LOG = logging.Logger("spielkiste.http", logging.CRITICAL)


class Connection(web.RequestHandler):
    """It serves one request, in the time of a login. `waiting` counts all such connections by their peer."""

    def __init__(
        self, server: web.Server, waiting: Counter[str], limits: Limits, address: WebAddress
    ) -> None:
        super().__init__(server, loop=asyncio.get_running_loop(), access_log=_SILENT_LOG, logger=_SILENT_LOG)
        self._waiting = waiting
        self._limits = limits
        self._address = address
        self._peer = ""
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        abort, limits = cast(asyncio.Transport, transport).abort, self._limits
        self._peer = peer = (transport.get_extra_info("peername") or [""])[0]
        self._deadline = asyncio.get_running_loop().call_later(limits.login_seconds, abort)
        self._waiting[peer] += 1
        is_shared = is_loopback(peer) or self._address.is_proxy(peer)
        has_too_many = not is_shared and self._waiting[peer] > _TO_LOAD_A_PAGE * limits.connections_an_address
        if has_too_many or self._waiting.total() > max(2 * limits.connections, _TO_LOAD_A_PAGE):
            abort()  # too many even to be told so

    def stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
            self._waiting -= Counter([self._peer])

    def connection_lost(self, exc: BaseException | None) -> None:
        self.stop_waiting()
        super().connection_lost(exc)
