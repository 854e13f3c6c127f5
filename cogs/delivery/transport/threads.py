"""The public threads that the bot opens for tables, within Discord's limit on doing so."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any, Protocol
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache

from bot.competitions.tournaments.tournament import Tournament
from bot.screens.language import speaking
from bot.screens.table.wording.fixtures import table_name
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Channel, Fixture
from bot.tables.timers import Timers
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.throttle import LONGEST_WAIT

_OPENING = re.compile(r"/channels/(\d+)/threads$")
_TIMEOUT = LONGEST_WAIT + 5


class ThreadLimit:
    """Notices when a channel's window is used up, so that nobody waits for it to end.

    discord.py holds back the reply that uses up a window until then, and any request after it.
    """

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self._spent_until = LRUCache[int, float](10_000)
        self._last_replies: dict[int, asyncio.Future[int | None]] = {}
        self._overdue: set[int] = set()
        self._timers = Timers()
        trace.on_request_end.append(self._note_reply)

    def is_spent(self, channel: int) -> bool:
        left = self._spent_until.get(channel, 0) - asyncio.get_running_loop().time()
        return left > LONGEST_WAIT or channel in self._overdue

    async def opened(self, channel: int, request: Coroutine[Any, Any, discord.Thread]) -> int:
        """Run the one request for a thread in that channel, and return the thread's id."""
        reply = asyncio.create_task(request)
        last = self._last_replies[channel] = asyncio.Future[int | None]()
        try:
            done, _ = await asyncio.wait(
                (reply, last), timeout=_TIMEOUT, return_when=asyncio.FIRST_COMPLETED
            )
            if not done:
                # discord.py holds back a network error on the window's last request too.
                self._overdue.add(channel)
                reply.add_done_callback(lambda _reply: self._overdue.discard(channel))
                raise TimeoutError
            if not last.done():
                return reply.result().id
            if thread := last.result():
                return thread
            raise discord.RateLimited(self._spent_until[channel] - reply.get_loop().time())
        except discord.RateLimited as limit:
            self._spend(channel, limit.retry_after)
            raise
        finally:
            del self._last_replies[channel]
            # Cancelling it would leave discord.py unaware that the window has ended.
            self._timers.run(partial(_finish, reply))

    async def close(self) -> None:
        await self._timers.close()

    async def _note_reply(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response, opening = request.response, _OPENING.search(request.url.path)
        used_up = response.headers.get("X-RateLimit-Remaining") == "0" and response.status != 429
        if opening and used_up:
            channel = int(opening[1])
            self._spend(channel, float(response.headers["X-RateLimit-Reset-After"]))
            thread = int((await response.json())["id"]) if response.ok else None
            if (last := self._last_replies.get(channel)) and not last.done():
                last.set_result(thread)

    def _spend(self, channel: int, seconds: float) -> None:
        self._spent_until[channel] = asyncio.get_running_loop().time() + seconds


async def _finish(reply: asyncio.Task[discord.Thread]) -> None:
    await asyncio.gather(reply, return_exceptions=True)


_REFUSALS = {
    Fault.CHANNEL_GONE: Why.CHANNEL_GONE,
    Fault.NO_ACCESS: Why.NO_THREAD_PERMISSION,
    Fault.TOO_MANY_THREADS: Why.TOO_MANY_THREADS,
}


class Idle(Enum):
    """Minutes without a new message after which a thread stops counting against Discord's limit."""

    HOUR = 60
    DAY = 1440


class TableFinder(Protocol):
    """Says which channels have, or have had, a table."""

    async def latest_in(self, channel: int) -> int | None: ...

    async def is_taken(self, channel: int) -> bool: ...


class Threads:
    """Opens threads, or finds one that will do."""

    def __init__(self, client: discord.Client, matches: TableFinder, limit: ThreadLimit) -> None:
        self._client = client
        self._matches = matches
        self._limit = limit
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def names_in(self, place: Channel) -> set[str]:
        return {thread.name for thread in self._active(self._channel(place))}

    async def open_for_fixture(self, tournament: Tournament, fixture: Fixture) -> int:
        setup = tournament.setup
        with speaking(setup.language):
            name = table_name(fixture)
        spare = tournament.thread_before(fixture)
        return await self.open(Channel(setup.server, setup.channel), name, Idle.HOUR, spare)

    async def open(self, place: Channel, name: str, idle: Idle, spare: int | None = None) -> int:
        """Return a thread of that name with no table in it. Raises Denied.

        If Discord allows no new one just now, the `spare` thread is renamed instead.
        """
        channel = self._channel(place)
        may = channel.permissions_for(channel.guild.me)
        if may.create_public_threads and not may.send_messages_in_threads:
            # Discord would open the thread, and refuse only the table.
            raise Denied(Why.NO_THREAD_PERMISSION)
        unlocked = {thread.id: thread for thread in self._active(channel) if not thread.locked}
        for thread in unlocked.values():
            # A crash may have come between opening it and seating anyone.
            if thread.name == name and await self._matches.latest_in(thread.id) is None:
                return thread.id
        try:
            return await self._create(channel, name, idle)
        except Denied as refusal:
            limited = refusal.why in (Why.THREADS_BUSY, Why.TOO_MANY_THREADS)
            if not (limited and spare and spare in unlocked) or await self._matches.is_taken(spare):
                raise
            # What goes wrong with that thread says nothing of the channel.
            with suppress(Undelivered), reaching_discord():
                return (await unlocked[spare].edit(name=name)).id
            raise

    async def _create(self, channel: discord.TextChannel, name: str, idle: Idle) -> int:
        types = discord.ChannelType
        kind = types.news_thread if channel.is_news() else types.public_thread
        # One at a time, as only a reply tells whether the window has room for another.
        async with self._locks.setdefault(channel.id, asyncio.Lock()):
            if self._limit.is_spent(channel.id):
                raise Denied(Why.THREADS_BUSY)
            request = channel.create_thread(name=name, type=kind, auto_archive_duration=idle.value)
            try:
                with reaching_discord():
                    return await self._limit.opened(channel.id, request)
            except Undelivered as error:
                raise Denied(_REFUSALS.get(error.fault, Why.THREADS_BUSY)) from error

    def _channel(self, place: Channel) -> discord.TextChannel:
        guild = self._client.get_guild(place.server)
        if guild is None or guild.unavailable:
            # A server that Discord has yet to describe is not one that has gone.
            gone = guild is None and self._client.is_ready()
            raise Denied(Why.CHANNEL_GONE if gone else Why.THREADS_BUSY)
        channel = guild.get_channel(place.id)
        if not isinstance(channel, discord.TextChannel):
            raise Denied(Why.CHANNEL_GONE)
        return channel

    def _active(self, channel: discord.TextChannel) -> list[discord.Thread]:
        me = self._client.user
        return [t for t in channel.threads if me and t.owner_id == me.id and not t.archived]
