"""The pages and files that a browser gets. None of them asks for anything from elsewhere."""

import gzip
import hashlib
from importlib.resources import files

import jinja2
from aiohttp import hdrs, web

from tui.text.words import Words

_OWN, _STOCK = files("tui.serve.web") / "static", files("textual_serve") / "static"
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "ttf": "font/ttf"}
_STOCK_FILES = {
    "textual.js": _STOCK / "js" / "textual.js",
    "xterm.css": _STOCK / "css" / "xterm.css",
    "mono.ttf": _STOCK / "fonts" / "RobotoMono-VariableFont_wght.ttf",
}


def protect(response: web.StreamResponse, host: str | None) -> None:
    """`host` is the one that the browser asked for, if it is the room's."""
    sockets = f" ws://{host} wss://{host}" if host else ""  # older Safaris do not count these as 'self'
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self' 'unsafe-inline'",  # the terminal writes styles of its own
        "font-src 'self'",
        "img-src 'self'",
        f"connect-src 'self'{sockets}",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    )
    response.headers["Content-Security-Policy"] = "; ".join(policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # under a stricter one, forms send no `Origin`
    response.headers[hdrs.SERVER] = "Spielkiste"
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


class Pages:
    """The files' folder is named by their contents, so a browser may keep them for good."""

    def __init__(self) -> None:
        found = _STOCK_FILES | {file.name: file for file in _OWN.iterdir()}
        self._files = {name: gzip.compress(found[name].read_bytes(), 6, mtime=0) for name in sorted(found)}
        self._folder = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:12]
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("tui.serve.web"),
            autoescape=True,
            auto_reload=False,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def page(self, template: str, words: Words, status: int = 200, **details: object) -> web.Response:
        text = self._templates.get_template(f"{template}.html").render(
            words=words,
            language=words.language.replace("_", "-"),
            static=f"/static/{self._folder}",
            **details,
        )
        return web.Response(text=text, status=status, content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound
        body, headers = self._files[name], {"Vary": "Accept-Encoding"}
        if request.match_info["folder"] == self._folder:
            headers["Cache-Control"] = "max-age=31536000, immutable"
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, headers=headers, content_type=_TYPES[name.rpartition(".")[2]])
