"""When the bot is removed from a server, its tables close and, in time, its data is deleted."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.competitions.tournaments import steps
from bot.tables import play
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from cogs.support.services import services_of

log = logging.getLogger(__name__)

KEEP_AFTER_REMOVAL = 30 * 24 * 60 * 60


class Removals(commands.Cog):
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._services = services_of(client)

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._tidy.is_running():
            self._tidy.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        tables = self._services.tables
        await self._services.servers.note_departure(guild.id, tables.now())
        for tournament_id in await self._services.tournaments.open_in(guild.id):
            with suppress(Denied):
                await self._services.club.change(tournament_id, steps.lose_channel)
        for table_id in await self._services.matches.open_in_server(guild.id):
            with suppress(Denied):
                await tables.change(table_id, play.lose_channel)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._services.servers.note_return(guild.id)

    @tasks.loop(hours=6)
    async def _tidy(self) -> None:
        """Delete what is due, and catch up with removals and returns while the bot was down."""
        servers, tables = self._services.servers, self._services.tables
        try:
            departures = await servers.departures()
            for guild in filter(tables.owns, await servers.with_data() | departures.keys()):
                if self._client.get_guild(guild):
                    if guild in departures:
                        await servers.note_return(guild)
                elif guild not in departures:
                    await servers.note_departure(guild, tables.now())
                elif tables.now() - departures[guild] >= KEEP_AFTER_REMOVAL:
                    await servers.delete(guild)
                    log.info("server=%d: its data was deleted", guild)
        except Unavailable as error:
            log.log(error.log_level, "Tidying will be tried again later: %s", error)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Removals(bot))
