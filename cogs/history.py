"""/history: the server's latest matches."""

from discord import app_commands
from discord.ext import commands

from bot.screens import history
from bot.screens.language import N_
from bot.screens.paging import window
from bot.screens.screen import Verb
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.options import (
    servers_only,
)
from cogs.support.request import Request
from cogs.support.taps import route


async def recent(request: Request, page: int = 0) -> None:
    matches, shown = request.services.matches, window(page)
    ended = await matches.history(request.guild, len(shown) + 1, shown.start)
    latest = list(ended)[: len(shown)]
    loaded = await matches.load_many(latest) if latest else {}
    found = [(table_view(loaded[each]), ended[each]) for each in latest if each in loaded]
    await request.show(history.recent(page, found, more=len(ended) > len(shown)))


class History(commands.Cog):
    @app_commands.command(name="history", description=N_("Look back at this server's matches"))
    @servers_only
    @with_request
    async def show_history(self, request: Request) -> None:
        await recent(request)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(History())
    route(bot, {Verb.HISTORY: recent})
