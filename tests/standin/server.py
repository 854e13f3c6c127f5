"""The stand-in itself: what it knows, and the path that every request takes through it."""

import asyncio
import json
import re
import time
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bot.screens.art.emojis import WRITTEN
from tests.standin.checks import MAX_REQUEST
from tests.standin.errors import ApiError, Breach, refusal
from tests.standin.faults import Faults
from tests.standin.gateway import Gateway
from tests.standin.guilds import Guild
from tests.standin.limits import Buckets, Limits
from tests.standin.people import account
from tests.standin.routes import ROUTES, Call, unknown_route
from tests.standin.snowflakes import snowflake
from tests.standin.watched import Watched

API = "/api/v10"


@dataclass(slots=True)
class Request:
    time: float  # of arrival, by time.monotonic()
    method: str
    route: str  # such as "/channels/{channel_id}/messages"
    path: str
    counted: bool  # against the global rate limit
    status: int | None = None  # None while under way, and for a dropped connection
    body: object = None  # with keep_bodies only
    uploads: int = 0


class StandIn(Watched):
    """Discord, on a free port of 127.0.0.1. `until` wakes on gateway traffic and command syncs.

    `latency` passes before each request takes effect, so an interaction's latency includes it.
    `shard_count` is the number recommended to the bot, and `seed` is for faults left to chance.
    """

    def __init__(self, *, limits=None, latency=0.0, shard_count=1, keep_bodies=False, seed=0):
        super().__init__()
        self.limits = limits or Limits()
        self.latency = latency
        self.shard_count = shard_count
        self.keep_bodies = keep_bodies
        self.token = "stand-in.bot.token"
        self.bot_user = account(snowflake(), "Satti") | {"bot": True}
        self.interactions_endpoint = None
        self.gateway = Gateway(self)
        self.faults = Faults(seed)
        self.guilds = []
        self.channels = {}
        self.people = {}
        self.interactions = {}
        self.commands = []
        self.syncs = 0
        self.installs = (0, 1)  # to servers, and to people's own accounts
        self.emojis = {name: snowflake() for name in WRITTEN}  # clear them for a first start
        self.requests = []
        self.breaches = []
        self._buckets = Buckets()

    async def __aenter__(self):
        app = web.Application(client_max_size=MAX_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        for (method, route), handler in ROUTES.items():
            app.router.add_route(method, API + route, partial(self._serve, route, handler))
        app.router.add_route("*", "/{unknown:.*}", partial(self._serve, "?", unknown_route))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exception):
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, *, shard=None, locale="en-US"):
        """Add a guild on the given one of `shard_count` shards, or on each in turn."""
        if shard is None:
            shard = len(self.guilds)
        guild_id = snowflake()
        while (guild_id >> 22) % self.shard_count != shard % self.shard_count:
            guild_id = snowflake()  # the shard follows from the millisecond
        guild = Guild(self, guild_id, locale)
        self.guilds.append(guild)
        self.gateway.dispatch("GUILD_CREATE", guild.payload(), guild)
        return guild

    async def _serve(self, route, handler, request):
        path = request.path.removeprefix(API)
        counted = not path.startswith(("/interactions/", "/webhooks/"))
        entry = Request(time.monotonic(), request.method, route, path, counted)
        self.requests.append(entry)
        headers = {"Via": "1.1 google"}  # discord.py takes a 429 without it for a ban
        try:
            body = await self._answer(handler, request, entry, headers)
            entry.status = 204 if body is None else 200
        except ApiError as error:
            entry.status, body = error.status, error.body
            headers |= error.headers
            if error.breach:
                where = f"{entry.method} {path}"
                self.breaches.append(Breach(error.code or error.status, where, error.breach))
        except ConnectionError:  # a fault, or the bot died while sending
            if request.transport:
                request.transport.abort()
            return web.Response()

        if body is None:
            return web.Response(status=entry.status, headers=headers)
        headers["Content-Type"] = "application/json"  # discord.py allows no charset after it
        return web.Response(status=entry.status, headers=headers, body=json.dumps(body).encode())

    async def _answer(self, handler, request, entry, headers):
        body, files = await read_body(request)
        entry.uploads = len(files)
        if self.keep_bodies:
            entry.body = body
        if self.latency:
            await asyncio.sleep(self.latency)
        if entry.counted and request.headers.get("Authorization") != f"Bot {self.token}":
            raise ApiError(401, "401: Unauthorized")
        route = f"{entry.method} {entry.route}"
        headers |= self._buckets.spend(self.limits, route, request.match_info)

        fault = self.faults.pick(f"{entry.method} {entry.path}")
        if fault and not fault.after:
            await fault.strike()
        reply = handler(self, Call(request.match_info, request.query, body, files))
        if fault and fault.after:
            await fault.strike()
        return reply


async def read_body(request):
    """Return a request's JSON, and the size of each file that came with it."""
    try:
        raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise refusal(40005, breach="a request over 25 MiB") from None
    _, multipart, boundary = request.headers.get("Content-Type", "").partition("boundary=")
    if not multipart:
        return json.loads(raw) if raw else None, {}

    # The whole form is already here, so it is split directly rather than streamed part by part.
    parts = {}
    for part in raw.split(b"--" + boundary.strip('"').encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        parts[re.search(rb' name="(.+?)"', head)[1].decode()] = content.removesuffix(b"\r\n")
    body = json.loads(parts.pop("payload_json"))
    return body, {name: len(content) for name, content in parts.items()}
