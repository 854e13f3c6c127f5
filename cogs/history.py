"""/history: the server's latest matches."""

from discord import app_commands
from discord.ext import commands

from bot.screens import history
from bot.screens.language import N_
from bot.screens.paging import PAGE
from bot.screens.screen import Verb
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.options import (
    servers_only,
)
from cogs.support.request import Request
from cogs.support.taps import route


async def recent(request: Request, page: int = 0) -> None:
    matches = request.services.matches
    latest = await matches.history(request.guild, PAGE + 1, page * PAGE)
    loaded = await matches.load_many(latest) if latest else {}
    found = [table_view(loaded[table_id]) for table_id in latest if table_id in loaded]
    await request.show(history.recent(page, found))


class History(commands.Cog):
    @app_commands.command(name="history", description=N_("Look back at this server's matches"))
    @servers_only
    @with_request
    async def show_history(self, request: Request) -> None:
        await recent(request)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(History())
    route(bot, {Verb.HISTORY: recent})
