"""The public port: the page, signing in and out, and opening each socket."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, hdrs, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from yarl import URL

from bot.app.actor import Channels
from bot.app.browser import SESSION_LASTS, Session
from bot.app.rate_limit import RateLimit
from bot.app.wiring import App
from bot.config import cannot_listen
from bot.screens import refusals
from bot.screens.language import language_for, speaking
from bot.tables.refusals import Denied, Why
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from bot.web.connection import Connection
from bot.web.files import Files
from bot.web.requests import LONGEST_MESSAGE, Opening, SignIn
from bot.web.sight import SightCache
from bot.web.visit import TEMPORARY, PublicScenes, Visit, log_failure, shut_out

log = logging.getLogger(__name__)
# aiohttp logs malformed requests, with which anyone could fill the log. Our faults are logged here.
_unlogged = log.getChild("aiohttp")
_unlogged.setLevel(logging.CRITICAL)

MOST_PAGES = 8
"""For one person. Another takes the place of their oldest, which may be long dead."""
MOST_FRAMES = 400
"""From one person in ten seconds, of any kind. Moves and taps count towards their own limit too."""
_OPENING_COSTS = 10
_CHECK_EVERY = 5
_GRACE = 5
_SCENES_KEPT = 256


class WebTable:
    """Serves the table in a browser, and closes the sockets of sessions that have ended."""

    def __init__(
        self, app: App, channels_for: Callable[[int], Channels], elapsed: Callable[[], float]
    ) -> None:
        self._app = app
        self._sight = SightCache(channels_for, elapsed)
        self._files = Files()
        self._frames = RateLimit(MOST_FRAMES, elapsed)
        self._scenes = PublicScenes(_SCENES_KEPT)
        self._visits = defaultdict[int, list[Visit]](list)
        self._timers = Timers()
        self._origin = ""
        site = web.Application(middlewares=[self._guard], client_max_size=LONGEST_MESSAGE)
        site.add_routes(
            [
                web.get("/", self._page),
                web.get(r"/table/{id:\d+}", self._page),
                web.get("/static/{release}/{name}", self._files.file),
                web.post("/session", self._sign_in),
                web.delete("/session", self._sign_out),
                web.get("/socket", self._socket),
            ]
        )
        site.on_response_prepare.append(self._add_headers)
        site.on_shutdown.append(self._close_sockets)
        self._runner = web.AppRunner(
            site, access_log=None, logger=_unlogged, shutdown_timeout=_GRACE
        )

    async def start(self, host: str, port: int, address: str | None) -> None:
        """Listen. With no public `address`, links name the port itself, which is on loopback."""
        await self._app.presence.sync()
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port, backlog=1024).start()
        except OSError as error:
            raise cannot_listen("SATTI_WEB", error) from None
        listening = URL.build(scheme="http", host=host, port=self._runner.addresses[0][1])
        self._origin = self._app.browser.address = address or str(listening)
        self._app.browser.watch_sessions(partial(self._timers.set, "check", 0, self._check))
        self._timers.set("check", _CHECK_EVERY, self._check)
        log.info("Serving the table at %s", self._origin)

    async def close(self) -> None:
        await self._timers.close()
        await self._runner.cleanup()

    @property
    def _secure(self) -> bool:
        return self._origin.startswith("https:")

    @property
    def _cookie(self) -> str:
        # A browser lets no neighbouring domain set a cookie with this prefix.
        return "__Host-satti" if self._secure else "satti"

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep other sites from all that a cookie opens, and answer for any failure."""
        private = request.path in ("/session", "/socket")
        if private and request.headers.get("Origin") != self._origin:
            raise web.HTTPForbidden
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except (ValidationError, ConnectionError, web.RequestPayloadError, HttpProcessingError):
            raise web.HTTPBadRequest from None
        except Exception as error:
            log_failure(error)
            raise web.HTTPServiceUnavailable from None

    async def _add_headers(self, _request: web.Request, response: web.StreamResponse) -> None:
        if isinstance(response, web.WebSocketResponse):
            # They mean nothing to a socket, which would keep them for as long as it is open.
            return
        # Safari does not count a socket as 'self'.
        socket = self._origin.replace("http", "ws", 1)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.update(
            {
                "Content-Security-Policy": (
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                    f"connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
                    "frame-ancestors 'none'; require-trusted-types-for 'script'"
                ),
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
                "X-Robots-Tag": "noindex",
                "Cross-Origin-Opener-Policy": "same-origin",
            }
        )

    async def _page(self, request: web.Request) -> web.Response:
        return self._files.page(request, _language_of(request))

    async def _sign_in(self, request: web.Request) -> web.Response:
        link = SignIn.model_validate_json(await request.read()).link
        try:
            secret = await self._app.browser.sign_in(link, request.cookies.get(self._cookie))
        except Denied as refusal:
            with speaking(_language_of(request)):
                return web.json_response({"text": refusals.worded(refusal, None)}, status=410)
        response = web.Response(status=204)
        response.set_cookie(
            self._cookie,
            secret,
            max_age=SESSION_LASTS,
            secure=self._secure,
            httponly=True,
            samesite="Strict",
        )
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        await self._app.browser.sign_out(request.cookies.get(self._cookie, ""))
        response = web.Response(status=204)
        response.del_cookie(self._cookie, secure=self._secure)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """Open a socket even to refuse it, as a page cannot read why a handshake failed."""
        if hdrs.SEC_WEBSOCKET_PROTOCOL in request.headers:
            # The page asks for none, and aiohttp would log a warning of its own.
            raise web.HTTPBadRequest
        opening, connection = Opening.model_validate(dict(request.query)), Connection(request)
        await connection.open()
        try:
            session = await self._app.browser.session(request.cookies.get(self._cookie, ""))
            await self._serve(connection, session, opening)
        except Denied as refusal:
            if refusal.why in TEMPORARY:
                await connection.close(WSCloseCode.TRY_AGAIN_LATER)
            else:
                unreached = refusal.why in (Why.NO_TABLE, Why.OUT_OF_SIGHT)
                told = Denied(Why.NOT_ON_MY_PAGE) if unreached else refusal
                await shut_out(connection, told, _language_of(request))
        except Exception as error:
            log_failure(error)
            await connection.close(WSCloseCode.TRY_AGAIN_LATER)
        return connection.socket

    async def _serve(self, connection: Connection, session: Session, opening: Opening) -> None:
        user = session.person.id
        admit = partial(self._frames.admit, user)
        for _ in range(_OPENING_COSTS):
            admit()
        actor = await self._app.browser.actor_at(session, opening.table, self._sight.of(user))
        visit = Visit(self._app, connection, session, actor, self._scenes)
        visits = self._visits[user]
        visits.append(visit)
        for oldest in visits[:-MOST_PAGES]:
            self._timers.run(partial(oldest.end, Denied(Why.TOO_MANY_PAGES, most=MOST_PAGES)))
        try:
            await visit.serve(opening, admit)
        finally:
            visits.remove(visit)
            if not visits:
                del self._visits[user]

    def _every_visit(self) -> list[Visit]:
        return [visit for visits in self._visits.values() for visit in visits]

    async def _check(self) -> None:
        """Close silent pages and ended sessions, and look for changes that went unannounced."""
        self._timers.set("check", _CHECK_EVERY, self._check)
        if visits := self._every_visit():
            for connection in (visit.connection for visit in visits if visit.connection.is_silent):
                self._timers.run(partial(connection.close, WSCloseCode.POLICY_VIOLATION))
            with suppress(Unavailable):
                lasting = await self._app.browser.lasting([v.session.digest for v in visits])
                for visit in visits:
                    if visit.session.digest not in lasting:
                        self._timers.run(partial(visit.end, Denied(Why.SIGNED_OUT)))
                await self._app.feed.catch_up()

    async def _close_sockets(self, _site: web.Application) -> None:
        connections = (visit.connection for visit in self._every_visit())
        await asyncio.gather(
            *(connection.close(WSCloseCode.SERVICE_RESTART) for connection in connections)
        )


def _language_of(request: web.Request) -> str:
    """Return the browser's first language, for someone who is not yet known."""
    return language_for(request.headers.get("Accept-Language", "")[:2].lower())
