"""The public threads that the bot opens for tables."""

import asyncio
from enum import Enum
from functools import partial

import discord

from bot.storage.matches import Matches
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Place
from bot.tables.timers import Timers
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord

_REFUSALS = {
    Fault.CHANNEL_GONE: Why.CHANNEL_GONE,
    Fault.NO_ACCESS: Why.NO_THREAD_PERMISSION,
    Fault.TOO_MANY_THREADS: Why.TOO_MANY_THREADS,
}


class Idle(Enum):
    """Minutes without a new message after which a thread stops counting against Discord's limit."""

    HOUR = 60
    DAY = 1440


class Threads:
    def __init__(self, client: discord.Client, matches: Matches) -> None:
        self._client = client
        self._matches = matches
        self._timers = Timers()

    def names_in(self, place: Place) -> set[str]:
        return {thread.name for thread in self._active(self._channel(place))}

    def channel_of(self, place: Place) -> Place | None:
        """Where threads beside a table would be opened, if this process can open any there."""
        channel = self._client.get_channel(place.channel)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        return Place(place.guild, parent.id) if isinstance(parent, discord.TextChannel) else None

    async def open(self, place: Place, name: str, idle: Idle) -> int:
        """One that has never had a table. A crash may have left just that. Raises Denied."""
        channel = self._channel(place)
        may = channel.permissions_for(channel.guild.me)
        if may.create_public_threads and not may.send_messages_in_threads:
            # Discord would open the thread, and refuse only the table.
            raise Denied(Why.NO_THREAD_PERMISSION)
        for thread in self._active(channel):
            vacant = thread.name == name and not thread.locked
            if vacant and await self._matches.latest_in(thread.id) is None:
                return thread.id
        try:
            with reaching_discord():
                return (await self._create(channel, name, idle)).id
        except Undelivered as error:
            raise Denied(_REFUSALS.get(error.fault, Why.THREADS_BUSY)) from error

    async def close(self) -> None:
        await self._timers.close()

    async def _create(self, channel: discord.TextChannel, name: str, idle: Idle) -> discord.Thread:
        """discord.py holds back the reply that uses up a rate limit. The gateway tells sooner."""
        types = discord.ChannelType
        kind = types.news_thread if channel.is_news() else types.public_thread

        def is_it(thread: discord.Thread) -> bool:
            return thread.name == name and thread in self._active(channel)

        asked = channel.create_thread(name=name, type=kind, auto_archive_duration=idle.value)
        reply = asyncio.create_task(asked)
        heard = asyncio.create_task(self._client.wait_for("thread_create", check=is_it))
        try:
            await asyncio.wait((reply, heard), return_when=asyncio.FIRST_COMPLETED)
            return (heard if heard.done() else reply).result()
        finally:
            heard.cancel()
            # Cancelling it would leave discord.py unaware that the limit has passed.
            self._timers.run(partial(_see_out, reply))

    def _channel(self, place: Place) -> discord.TextChannel:
        guild = self._client.get_guild(place.guild)
        if guild is None or guild.unavailable:
            # A server that Discord has yet to describe is not one that has gone.
            gone = guild is None and self._client.is_ready()
            raise Denied(Why.CHANNEL_GONE if gone else Why.THREADS_BUSY)
        channel = guild.get_channel(place.channel)
        if not isinstance(channel, discord.TextChannel):
            raise Denied(Why.CHANNEL_GONE)
        return channel

    def _active(self, channel: discord.TextChannel) -> list[discord.Thread]:
        me = self._client.user
        return [t for t in channel.threads if me and t.owner_id == me.id and not t.archived]


async def _see_out(reply: asyncio.Task[discord.Thread]) -> None:
    await asyncio.gather(reply, return_exceptions=True)
