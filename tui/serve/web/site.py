"""What the room answers to a browser: the form, the page with the terminal, its socket, and downloads."""

import asyncio
import logging
from collections import Counter
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from rules.notes import RefusalError, excerpt
from rules.players import LONGEST_NAME
from tui.room.names import user_of
from tui.serve.session import Hall
from tui.serve.web.address import WebAddress
from tui.serve.web.browser_socket import BrowserSocket
from tui.serve.web.connection import Connection
from tui.serve.web.login import Answers, BrowserLogin, Cookie, browser_label, new_form_id
from tui.serve.web.pages import Pages, protect
from tui.serve.web.session import Arrival, BrowserSession
from tui.text.locale import language_of_browser
from tui.text.words import Words

log = logging.getLogger("spielkiste")

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
_LONGEST_FORM, _LONGEST_MESSAGE = 8192, 65536  # bytes
_BUSY = ("room-full", "address-full", "locked-out")


class Site:
    def __init__(self, hall: Hall, address: WebAddress) -> None:
        self._hall = hall
        self._address = address
        self._login = BrowserLogin(hall.door)
        self._pages = Pages()

    async def listen(self) -> asyncio.Server:
        app = web.Application(middlewares=[self._guard], client_max_size=_LONGEST_FORM)
        app.router.add_get("/", self._show)
        app.router.add_post("/", self._join)
        app.router.add_post("/leave", self._leave)
        app.router.add_post("/closed", self._end_session)
        app.router.add_get("/ws", self._connect)
        app.router.add_get("/download", self._download)
        app.router.add_get("/static/{folder}/{name}", self._pages.file)
        app.on_response_prepare.append(self._finish)
        runner, address = web.AppRunner(app), self._address
        await runner.setup()
        assert runner.server
        connection = partial(Connection, runner.server, Counter(), self._hall.room.limits, address)
        listener = await asyncio.get_running_loop().create_server(connection, address.host, address.port)
        address.port, self._hall.link = listener.sockets[0].getsockname()[1], address.link
        return listener

    # Every request

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Whatever can change something must come from one of the room's own pages."""
        host, origin = request.headers.get(hdrs.HOST, ""), request.headers.get(hdrs.ORIGIN)
        only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD) and request.path != "/ws"
        try:
            if not self._address.is_own_host(host):
                raise RefusalError("foreign-host", host=excerpt(host))
            if not ((only_reads and origin is None) or self._address.is_own_origin(origin or "", host)):
                raise RefusalError("foreign-origin")
            return await handler(request)
        except RefusalError as refusal:
            status, text = self._turn_away(request, refusal)
            return self._pages.page("notice", self._words(request), status, text=text)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            log.exception("fault in the door for browsers")
            raise

    async def _finish(self, request: web.Request, response: web.StreamResponse) -> None:
        host = request.headers.get(hdrs.HOST, "")
        protect(response, host if self._address.is_own_host(host) else None)
        if not isinstance(response, web.WebSocketResponse):
            response.force_close()
            response.headers[hdrs.CONNECTION] = "close"

    def _turn_away(self, request: web.Request, refusal: RefusalError) -> tuple[int, str]:
        log.info("refused %s: %s", self._guest_address(request), refusal.code)
        return 429 if refusal.code in _BUSY else 403, self._words(request).refusal(refusal)

    def _words(self, request: web.Request) -> Words:
        wishes = request.headers.get(hdrs.ACCEPT_LANGUAGE, "")
        return Words(language_of_browser(wishes, self._hall.words.language), in_browser=True)

    def _guest_address(self, request: web.Request) -> str:
        forwarded = request.headers.getall(hdrs.X_FORWARDED_FOR, [])
        return self._address.guest_address(request.remote or "", forwarded)

    # The cookie

    @property
    def _cookie_name(self) -> str:
        """A browser would give two rooms on one machine the same cookie."""
        return f"spielkiste-{self._address.port}"

    def _cookie(self, request: web.Request) -> Cookie:
        return Cookie.read(request.cookies.get(self._cookie_name, ""))

    def _set_cookie(self, request: web.Request, response: web.Response, cookie: Cookie) -> web.Response:
        """It is `Lax`, since a link in a message must find the guest known."""
        secure = self._address.has_tls(request.headers.get(hdrs.ORIGIN) or f"http://{request.host}")
        response.set_cookie(
            self._cookie_name,
            str(cookie),
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=secure,
        )
        return response

    # Pages

    async def _show(self, request: web.Request) -> web.Response:
        cookie = self._cookie(request)
        if self._login.is_in(cookie):
            return self._set_cookie(request, self._pages.page("room", self._words(request)), cookie)
        self._login.check_may_try(self._guest_address(request))
        return self._form(request, Answers(cookie.name if self._login.owns_name(cookie) else ""))

    def _form(
        self, request: web.Request, answers: Answers, refusal: RefusalError | None = None
    ) -> web.Response:
        """A password that was right stays in its field while the code is asked for."""
        status, complaint = self._turn_away(request, refusal) if refusal else (200, "")
        asks_code = refusal is not None and refusal.code in ("needs-code", "needs-host-code", "wrong-code")
        return self._pages.page(
            "join",
            self._words(request),
            status,
            name=answers.name,
            password=answers.password if asks_code else "",
            asks_password=self._hall.door.has_password,
            asks_code=asks_code,
            complaint=complaint,
            code_is_from_host=asks_code and self._hall.door.names.is_freed(answers.name),
            form_id=new_form_id(),
            longest_name=LONGEST_NAME,
        )

    async def _join(self, request: web.Request) -> web.Response:
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            form = await request.post()
        except (ValueError, LookupError) as error:  # it is not in the encoding that it names
            raise web.HTTPBadRequest from error
        answers = Answers(*(str(form.get(field, "")).strip() for field in Answers._fields))
        address, label = self._guest_address(request), browser_label(request.headers.get(hdrs.USER_AGENT, ""))
        try:
            cookie, code, _ = self._login.join(answers, self._cookie(request), address, label)
        except RefusalError as refusal:
            return self._form(request, answers, refusal)
        table = _number(request, "table")
        onward = f"/?table={table}" if table else "/"
        if code:
            response = self._pages.page(
                "code", self._words(request), name=cookie.name, code=code, onward=onward
            )
        else:
            response = web.Response(status=303, headers={"Location": onward})
        return self._set_cookie(request, response, cookie)

    async def _leave(self, request: web.Request) -> web.Response:
        self._login.forget(self._cookie(request))
        response = web.Response(status=303, headers={"Location": "/"})
        response.del_cookie(self._cookie_name)
        return response

    def _running_session(self, request: web.Request) -> BrowserSession | None:
        cookie = self._cookie(request)
        session = self._hall.sessions.get(user_of(cookie.name)) if self._login.is_in(cookie) else None
        return session if isinstance(session, BrowserSession) else None

    async def _end_session(self, request: web.Request) -> web.Response:
        """The page reports that it is closed. After a reload, a newer session may be running already."""
        session = self._running_session(request)
        if session and session.id == request.query.get("tab"):
            session.dismiss()
        return web.Response(status=204)

    async def _download(self, request: web.Request) -> web.Response:
        session = self._running_session(request)
        if not (session and session.download):
            raise web.HTTPNotFound
        name, content = session.download
        return web.Response(body=content, headers={"Content-Disposition": f'attachment; filename="{name}"'})

    # The socket

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        """A refusal goes over the socket, since a page cannot read why one was not opened."""
        socket = web.WebSocketResponse(
            heartbeat=self._hall.room.limits.silent_seconds / 1.5,  # its answer may take half as long
            compress=False,  # it would cost each guest 300 kB
            max_msg_size=_LONGEST_MESSAGE,
        )
        if not socket.can_prepare(request):
            log.info("a browser's socket came without its Upgrade header; a proxy has to pass that on")
        await socket.prepare(request)
        if request.transport is None:
            return socket
        line = BrowserSocket(socket, request.transport)
        try:
            session = self._session_for(request, line)
        except RefusalError as refusal:
            session = None
            line.end("refused", [self._turn_away(request, refusal)[1]])
        if session:
            assert isinstance(request.protocol, Connection)
            request.protocol.stop_waiting()
            await session.follow(line)
        if line.sending:
            await line.sending
        return socket

    def _session_for(self, request: web.Request, line: BrowserSocket) -> BrowserSession | None:
        """A tab that reconnects by itself does not end its guest's session on another device."""
        cookie, arrival = self._cookie(request), self._arrival(request)
        if not self._login.is_in(cookie):
            line.end("unknown", [])
            return None
        earlier = self._hall.sessions.get(user_of(cookie.name))
        if arrival.tab and earlier and earlier.is_running:
            if isinstance(earlier, BrowserSession) and earlier.id == arrival.tab:
                earlier.resize(arrival.columns, arrival.rows)
                return earlier
            line.end("replaced", [self._words(request)("farewell.replaced")])
            return None
        self._login.check_capacity(address := self._guest_address(request))
        self._login.note_entered(cookie)
        return BrowserSession(self._hall, cookie, address, arrival)

    def _arrival(self, request: web.Request) -> Arrival:
        return Arrival(
            language=self._words(request).language,
            columns=_number(request, "columns"),
            rows=_number(request, "rows"),
            animated="still" not in request.query,
            by_touch="touch" in request.query,
            on_mac="mac" in request.query,
            table=_number(request, "table") or None,
            tab=request.query.get("tab", ""),
            link=partial(self._address.link, seen_at=request.headers[hdrs.ORIGIN]),
        )


def _number(request: web.Request, name: str) -> int:
    """0 for anything else."""
    text = request.query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 16 else 0
