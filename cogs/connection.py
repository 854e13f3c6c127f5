"""The link to Discord. A shard's clocks run only while it can hear its players."""

import logging

import discord
from discord.ext import commands

from bot.tables.store import Shard
from cogs.support.access import invite_link
from cogs.support.services import services_of

log = logging.getLogger(__name__)


class Connection(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._services = services_of(client)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def start_clocks(self, shard: int) -> None:
        self._services.links.note_connected(self._shard(shard))
        self._services.scheduler.start(self._shard(shard))

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def start_rounds(self, shard: int) -> None:
        """Not before Discord has listed the threads that are open already."""
        self._services.runner.start(self._shard(shard))

    @commands.Cog.listener("on_shard_disconnect")
    async def stop_clocks(self, shard: int) -> None:
        self._services.runner.stop(self._shard(shard))
        silence = self._services.links.silence(self._shard(shard))
        await self._services.scheduler.stop(self._shard(shard), ago=silence)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        client = self._client
        log.info("Ready in %d servers", len(client.guilds))
        # Another process's shards may have servers.
        has_every_shard = len(client.shards) == client.shard_count
        if has_every_shard and not client.guilds and client.application_id:
            log.info("Invite the bot to a server with: %s", invite_link(client.application_id))

    def _shard(self, number: int) -> Shard:
        return Shard(number, self._client.shard_count or 1)


async def setup(bot: commands.AutoShardedBot) -> None:
    await bot.add_cog(Connection(bot))
