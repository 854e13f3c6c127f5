"""/games: a person's open tables."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.screens.language import N_
from bot.screens.player import my_tables
from bot.tables.refusals import Denied
from bot.tables.roster import EXPECTED
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.request import Request


class MyTables(commands.Cog):
    @app_commands.command(description=N_("List your tables, those that wait for you first"))
    @with_request
    async def games(self, request: Request) -> None:
        user, tables = request.person.id, []
        for table_id in await request.services.matches.open_for(user):
            with suppress(Denied):
                tables.append(await request.services.tables.get(table_id))
        tables = [table for table in tables if table.roster.find(user, *EXPECTED)]
        # Where people are kept waiting comes before where computers are.
        tables.sort(key=lambda table: (table.awaited != user, not table.setup.place.public))
        found = [(table_view(table), table.is_visible(user, request.guild)) for table in tables]
        await request.tell(my_tables.games(user, found))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(MyTables())
