"""What the gateway reports: shards that come and go, servers, channels and chat."""

import logging

import discord
from discord.ext import commands, tasks

from bot.tables.store import Shard, Unavailable
from cogs.support.channels import invite_link
from cogs.support.services import services_of

log = logging.getLogger(__name__)


class Events(commands.Cog):
    """Passes the gateway's events on to the application and to delivery."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._services = services_of(client)
        self._app = self._services.app

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def start_clocks(self, shard: int) -> None:
        self._services.health.note_connected(self._shard(shard))
        self._app.shards.start_clocks(self._shard(shard))

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def start_posting(self, shard: int) -> None:
        """Run the shard's tournaments and news, now that Discord has listed its channels."""
        self._app.shards.start_posting(self._shard(shard))

    @commands.Cog.listener("on_shard_ready")
    async def check_channels(self, shard: int) -> None:
        self._services.catch_up.check_channels(self._shard(shard))

    @commands.Cog.listener("on_shard_disconnect")
    async def stop_clocks(self, shard: int) -> None:
        silence = self._services.health.silence(self._shard(shard))
        await self._app.shards.stop(self._shard(shard), ago=silence)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        client = self._client
        log.info("Ready in %d servers", len(client.guilds))
        # Another process's shards may have servers.
        has_every_shard = len(client.shards) == client.shard_count
        if has_every_shard and not client.guilds and client.application_id:
            log.info("Invite the bot to a server with: %s", invite_link(client.application_id))
        if not self._tidy.is_running():
            self._tidy.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._app.servers.returned(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._app.servers.removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await self._services.sync.note_closed(event.thread_id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self._client.user or message.is_system():
            self._services.sync.note_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """Notice a removed embed, which would stay hidden through every edit."""
        if event.message.flags.suppress_embeds:
            await self._services.sync.note_blanked(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._services.sync.note_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._services.sync.note_deleted(event.channel_id, event.message_ids)

    async def _channel_deleted(self, server: int, channel: int) -> None:
        try:
            await self._app.servers.channel_deleted(server, channel)
        except Unavailable:
            # The next redraw of its table finds that out.
            await self._services.sync.note_closed(channel)

    @tasks.loop(hours=6)
    async def _tidy(self) -> None:
        await self._app.servers.tidy(lambda server: self._client.get_guild(server) is not None)

    def _shard(self, number: int) -> Shard:
        return Shard(number, self._client.shard_count or 1)


async def setup(bot: commands.AutoShardedBot) -> None:
    await bot.add_cog(Events(bot))
