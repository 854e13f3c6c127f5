"""What Discord reports without being asked: connections, chat, and places that are gone."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.tables import play
from bot.tables.refusals import Denied
from bot.tables.store import Shard, Unavailable
from bot.tables.table import Setup
from cogs.services import services_of

log = logging.getLogger(__name__)

KEEP_AFTER_REMOVAL = 30 * 24 * 60 * 60


class Events(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient, owns: Callable[[int], bool]) -> None:
        self._client = client
        self._app = services_of(client)
        self._owns = owns

    async def cog_unload(self) -> None:
        self._tidy_servers.cancel()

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
        if self._tidy_servers.is_running():
            return
        self._tidy_servers.start()
        for table_id in await self._app.courier.means.posts.left_over():
            with suppress(Denied):
                table = await self._app.hall.get(table_id)
                if self._owns(table.setup.guild):
                    self._app.courier.show(table)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self._client.user:
            self._app.courier.note_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_tables(lambda setup: setup.channel == channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_tables(lambda setup: setup.channel == event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._app.servers.note_departure(guild.id, self._app.hall.now())
        await self._close_tables(lambda setup: setup.guild == guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._app.servers.note_return(guild.id)

    async def _close_tables(self, gone: Callable[[Setup], bool]) -> None:
        for table in self._app.hall:
            if gone(table.setup):
                await self._app.hall.change(table.id, play.lose_channel)

    @tasks.loop(hours=6)
    async def _tidy_servers(self) -> None:
        """Delete what is due, and catch up with removals and returns while the bot was down."""
        servers, now = self._app.servers, self._app.hall.now()
        try:
            departures = await servers.departures()
            for guild in filter(self._owns, await servers.with_data() | departures.keys()):
                if self._client.get_guild(guild):
                    if guild in departures:
                        await servers.note_return(guild)
                elif guild not in departures:
                    await servers.note_departure(guild, now)
                elif now - departures[guild] >= KEEP_AFTER_REMOVAL:
                    await servers.delete(guild)
                    log.info("server=%d: its data was deleted", guild)
        except Unavailable as error:
            log.warning("Tidying will be tried again later: %s", error)
