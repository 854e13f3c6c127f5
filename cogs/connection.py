"""The link to Discord. A shard's clocks run only while it can hear its players."""

import logging

import discord
from discord.ext import commands

from bot.tables.store import Shard
from cogs.support.services import services_of

log = logging.getLogger(__name__)


class Connection(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._services = services_of(client)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def start_clocks(self, shard: int) -> None:
        self._services.timekeeper.start(Shard(shard, self._client.shard_count or 1))

    @commands.Cog.listener("on_shard_disconnect")
    async def stop_clocks(self, shard: int) -> None:
        await self._services.timekeeper.stop(Shard(shard, self._client.shard_count or 1))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self._client.guilds))
        await self._services.courier.finish_off()


async def setup(bot: commands.AutoShardedBot) -> None:
    await bot.add_cog(Connection(bot))
