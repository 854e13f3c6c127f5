"""The page's own files, compressed once and served from memory."""

import gzip
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import PurePath
from string import Template

from aiohttp import web

from bot.screens.language import speaking
from bot.screens.page.words import connecting

_PAGE = files("bot.web") / "page"
# Not left to mimetypes: on Windows it can call a script plain text, which browsers refuse.
CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NOT_SERVED = "protocol.js"


class Files:
    """Serves the page. Its files are under a digest of them all, so a browser can keep them."""

    def __init__(self) -> None:
        self._files = {
            each.name: each.read_bytes()
            for each in sorted(_PAGE.iterdir(), key=lambda each: each.name)
            if PurePath(each.name).suffix in CONTENT_TYPES and each.name != _NOT_SERVED
        }
        self.release = sha256(b"".join(self._files.values())).hexdigest()[:12]
        self._page = Template(self._files.pop("index.html").decode())

    def page(self, request: web.Request, language: str) -> web.Response:
        # Naming every module here saves a round trip for each level of imports.
        modules = (name for name in self._files if name.endswith(".js"))
        root = f"/static/{self.release}"
        preload = "\n  ".join(f'<link rel="modulepreload" href="{root}/{m}">' for m in modules)
        with speaking(language):
            page = self._page.substitute(
                language=language, root=root, modules=preload, connecting=escape(connecting())
            )
        return _response(request, "index.html", page.encode(), "no-store")

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound
        # During an upgrade, another process may have sent a page that names another release.
        ours = request.match_info["release"] == self.release
        keep = "public, max-age=31536000, immutable" if ours else "no-store"
        return _response(request, name, self._files[name], keep)


def _response(request: web.Request, name: str, body: bytes, keep: str) -> web.Response:
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = _compressed(body), "gzip"
    kind = CONTENT_TYPES[PurePath(name).suffix]
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)


@cache
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body)
