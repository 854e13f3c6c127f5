"""The websocket on which the bot hears events."""

import asyncio
import json
import time
from collections import deque
from contextlib import contextmanager, suppress

from aiohttp import WSMsgType, web
from discord import Intents

from tests.standin.errors import Breach
from tests.standin.snowflakes import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
NOT_AUTHENTICATED, INVALID_SHARD = 4004, 4010
RESUMABLE_FOR = 60.0


class Connection:
    """A socket with a queue before it, so that sending keeps its order and need not be awaited."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.outbox = asyncio.Queue()
        self.session = None
        self.silent = False

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                if not self.silent:
                    await self.socket.send_str(frame)


class Session:
    """One identify. It outlives its connection for a while, keeping events for a resume."""

    def __init__(self, connection, shard, intents):
        self.id = str(snowflake())
        self.connection = connection
        self.shard_id, self.shard_count = shard
        self.hears_messages = bool(intents & Intents.guild_messages.flag)
        self.sequence = 0
        self.backlog = deque()
        self.lost_at = None

    def serves(self, guild):
        return self.shard_id == ((guild.id >> 22) % self.shard_count if guild else 0)

    def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def acknowledge(self, sequence):
        while self.backlog and self.backlog[0][0] <= (sequence or 0):
            self.backlog.popleft()

    def detach(self):
        self.connection.session = None
        self.connection = None
        self.lost_at = time.monotonic()


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.identifies = 0
        self.resumes = 0
        self.session_start_limit = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 24 * 3600 * 1000,
            "max_concurrency": 1,
        }
        self._sessions = {}
        self._reachable = asyncio.Event()
        self._reachable.set()

    @property
    def url(self):
        return self.discord.url.replace("http", "ws", 1) + "/gateway"

    @property
    def connected(self):
        return [session for session in self._sessions.values() if session.connection]

    def reconnect(self):
        """Ask every shard to reconnect and resume."""
        for session in self.connected:
            session.connection.send(RECONNECT)
            session.detach()

    def drop(self, *, resumable=True):
        """Cut every shard's socket without a word."""
        for session in self.connected:
            session.connection.transport.abort()
            session.detach()
        if not resumable:
            self._sessions.clear()

    def go_silent(self):
        """Leave every shard's socket open, but pass nothing over it."""
        for session in self.connected:
            session.connection.silent = True

    @contextmanager
    def outage(self):
        """Cut every shard's socket, and leave new ones unanswered until the block ends."""
        self._reachable.clear()
        self.drop()
        try:
            yield
        finally:
            self._reachable.set()

    def dispatch(self, event, data, guild):
        for session in list(self._sessions.values()):
            wanted = session.hears_messages or not event.startswith("MESSAGE_")
            if not session.connection and time.monotonic() - session.lost_at > RESUMABLE_FOR:
                del self._sessions[session.id]
            elif wanted and session.serves(guild):
                session.send(event, data)

    async def serve(self, request):
        await self._reachable.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        pump = asyncio.create_task(connection.pump())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and not connection.silent:
                    await self._receive(connection, **frame.json())
        finally:
            pump.cancel()
            if connection.session:
                connection.session.detach()
            self.discord.notify()
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send(ACK)
            if connection.session:
                connection.session.acknowledge(d)
        elif op in (IDENTIFY, RESUME) and d["token"] != self.discord.token:
            await connection.socket.close(code=NOT_AUTHENTICATED)
        elif op == IDENTIFY:
            await self._identify(connection, d.get("shard", [0, 1]), d["intents"])
        elif op == RESUME:
            self._resume(connection, self._sessions.get(d["session_id"]), d["seq"])
        self.discord.notify()

    async def _identify(self, connection, shard, intents):
        self.identifies += 1
        if not 0 <= shard[0] < shard[1]:
            await self._refuse(connection, INVALID_SHARD, f"no such shard as {shard}")
            return
        if self.session_start_limit["remaining"] <= 0:
            await self._refuse(connection, NOT_AUTHENTICATED, "no logins left today")
            return
        self.session_start_limit["remaining"] -= 1

        session = connection.session = Session(connection, shard, intents)
        self._sessions[session.id] = session
        guilds = [guild for guild in self.discord.guilds if session.serves(guild)]
        ready = {
            "v": 10,
            "user": self.discord.bot_user,
            "application": {"id": self.discord.bot_user["id"], "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", ready)
        for guild in guilds:
            session.send("GUILD_CREATE", guild.payload() | {"unavailable": False})

    async def _refuse(self, connection, code, why):
        self.discord.breaches.append(Breach(code, "IDENTIFY", why))
        await connection.socket.close(code=code)

    def _resume(self, connection, session, sequence):
        if session is None:
            connection.send(INVALID, False)
            return
        self.resumes += 1
        if session.connection:
            session.detach()
        session.connection, connection.session = connection, session
        session.acknowledge(sequence)
        for _, frame in session.backlog:
            connection.outbox.put_nowait(frame)
        session.send("RESUMED", {})
