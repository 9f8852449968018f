"""Guests who speak to the room as its page does, without a browser."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

from tests.serve.guests import Guest, open_room


class Page(NamedTuple):
    status: int
    headers: dict
    source: str

    @property
    def text(self):
        return html.unescape(self.source)

    @property
    def is_room(self):
        return 'id="terminal"' in self.source


class WebGuest(Guest):
    """`told` has what the room has said besides the terminal's bytes."""

    def __init__(self, socket, size):
        super().__init__(size)
        self.socket, self.told = socket, []
        self._tasks = [asyncio.create_task(self._read())]

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.data_received(message.data, None)
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.told.append(json.loads(message.data))
        self.gone = True

    def send(self, keys):
        self._tasks.append(asyncio.create_task(self.socket.send_bytes(keys.encode())))

    async def leaves_with(self, text):
        await self.until(lambda: self.gone)
        kind, _, lines = self.told[-1]
        assert kind == "end"
        assert text in " ".join(lines)


class Client:
    """One browser, with its cookies. `headers` go with every request."""

    def __init__(self, link, **headers):
        self.link = link
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    @property
    def _own(self):
        return {"Origin": self.link.rstrip("/")} | self.headers

    async def _page(self, request):
        async with request as response:
            return Page(response.status, response.headers, await response.text())

    async def get(self, path=""):
        return await self._page(self.http.get(self.link + path, headers=self.headers))

    async def post(self, path="", **form):
        return await self._page(self.http.post(self.link + path, data=form, headers=self._own))

    async def join(self, name, **form):
        """Under a new name. Gives its rejoin code."""
        return re.search("<code>(.*)</code>", (await self.post(name=name, **form)).source)[1]

    async def connect(self, kind=WebGuest, size=(80, 24), **query):
        query = {"columns": size[0], "rows": size[1]} | query
        return kind(await self.http.ws_connect(self.link + "ws", params=query, headers=self._own), size)

    async def enter(self, sees="Esc", **query):
        guest = await self.connect(still="", **query)
        await guest.sees(sees)
        return guest


class WebRoom:
    def __init__(self, opened, link):
        self.ssh, self.hall, self.room, self.link = opened, opened.hall, opened.room, link
        self.clients = []

    def client(self, **headers):
        self.clients.append(Client(self.link, **headers))
        return self.clients[-1]

    async def guest(self, name, **more):
        await (client := self.client()).join(name)
        guest = await client.enter(**more)
        guest.client = client
        return guest


@asynccontextmanager
async def open_web_room(folder, *, url=None, proxy=None, **more):
    async with open_room(folder, **more) as opened:
        room = WebRoom(opened, await opened.open_to_browsers(url, proxy))
        try:
            yield room
        finally:
            for client in room.clients:
                await client.http.close()
