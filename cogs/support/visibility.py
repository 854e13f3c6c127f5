"""Which of a server's channels a member can see. Discord says so only for the one they are in."""

import asyncio
from collections.abc import Awaitable, Collection
from typing import NamedTuple, TypeVar

import discord
from cachetools import LRUCache

from bot.tables.refusals import Denied, Why
from cogs.delivery.transport.faults import Undelivered, reaching_discord
from cogs.internals import thread_member

T = TypeVar("T")

_REMEMBERED = 10_000


class _Thread(NamedTuple):
    id: int
    parent: int
    private: bool


class ChannelVisibility:
    """Asks Discord which channels a member can see, and caches what cannot change."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known = LRUCache[int, _Thread | None](_REMEMBERED)
        """Threads, and None for a deleted channel. Neither fact can change."""

    async def visible(
        self, asker: discord.abc.Snowflake, guild: int, channels: Collection[int]
    ) -> frozenset[int]:
        """Return those of the channels that the asker can see now. Raises Denied if unsure."""
        member = await self._member(asker, guild) if channels else None
        if member is None:
            return frozenset()
        seen = await asyncio.gather(*(self._sees(member, channel) for channel in channels))
        return frozenset(each for each, sees in zip(channels, seen, strict=True) if sees)

    async def _member(self, user: discord.abc.Snowflake, guild_id: int) -> discord.Member | None:
        guild = self._client.get_guild(guild_id)
        if guild and isinstance(user, discord.Member) and user.guild.id == guild_id:
            return user
        # From a DM or the page, whose process may not be the one that has that server.
        guild = guild or await _asked(self._client.fetch_guild(guild_id, with_counts=False))
        return await _asked(guild.fetch_member(user.id)) if guild else None

    async def _sees(self, member: discord.Member, channel_id: int) -> bool:
        channel = await self._find(member.guild, channel_id)
        if not isinstance(channel, _Thread):
            return channel is not None and channel.permissions_for(member).view_channel
        parent = await self._find(member.guild, channel.parent)
        if parent is None or isinstance(parent, _Thread):
            return False
        may = parent.permissions_for(member)
        if may.view_channel and channel.private and not may.manage_threads:
            return bool(await _asked(thread_member(self._client, channel.id, member.id)))
        return may.view_channel

    async def _find(
        self, guild: discord.Guild, channel_id: int
    ) -> discord.abc.GuildChannel | _Thread | None:
        if channel_id in self._known:
            return self._known[channel_id]
        found: discord.abc.GuildChannel | discord.Thread | None
        found = guild.get_channel_or_thread(channel_id)
        if found is None:
            found = await _asked(self._fetch(guild, channel_id))
        if not isinstance(found, discord.Thread):
            return found
        thread = self._known[channel_id] = _Thread(found.id, found.parent_id, found.is_private())
        return thread

    async def _fetch(
        self, guild: discord.Guild, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread:
        try:
            return await guild.fetch_channel(channel_id)
        except discord.NotFound:
            self._known[channel_id] = None
            raise


async def _asked(answer: Awaitable[T]) -> T | None:
    """Return Discord's answer: None if it has no such thing, or will not show it to the bot."""
    try:
        with reaching_discord():
            try:
                return await answer
            except (discord.NotFound, discord.Forbidden):
                return None
    except Undelivered as error:
        raise Denied(Why.SIGHT_UNKNOWN) from error
