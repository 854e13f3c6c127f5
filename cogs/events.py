"""What Discord reports without being asked: connections, chat, and channels that are gone."""

import logging

import discord
from discord.ext import commands

from bot.tables import play
from bot.tables.store import Shard
from cogs.services import services_of

log = logging.getLogger(__name__)


class Events(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._app = services_of(client)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def start_clocks(self, shard: int) -> None:
        self._app.timekeeper.start(Shard(shard, self._client.shard_count or 1))

    @commands.Cog.listener("on_shard_disconnect")
    async def stop_clocks(self, shard: int) -> None:
        await self._app.timekeeper.stop(Shard(shard, self._client.shard_count or 1))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self._client.guilds))
        await self._app.courier.finish_off()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self._client.user:
            self._app.courier.note_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_table_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_table_in(event.thread_id)

    async def _close_table_in(self, channel: int) -> None:
        if table := self._app.hall.open_in(channel):
            await self._app.hall.change(table.id, play.lose_channel)
