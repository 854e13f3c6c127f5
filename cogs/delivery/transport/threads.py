"""The public threads that the bot opens for tables."""

import asyncio
from contextlib import suppress
from enum import Enum
from typing import Protocol
from weakref import WeakValueDictionary

import discord

from bot.competitions.tournaments.tournament import Tournament
from bot.screens.language import speaking
from bot.screens.table.wording.fixtures import table_name
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Channel, Fixture
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.thread_limit import ThreadLimit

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
