"""/scores, and what its sheet leads to: a replay of each deal, and the match's record."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot.games.record import record_of
from bot.screens.art import chart
from bot.screens.game import Look
from bot.screens.language import ENGLISH, N_, speaking
from bot.screens.records import history
from bot.screens.screen import Verb, action
from bot.screens.table.players import plain_name
from bot.tables.roster import Moment
from bot.tables.table import Table
from bot.tables.views import past_position, table_view
from cogs.support.access import audience_of
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_match
from cogs.support.request import Request
from cogs.support.taps import route


async def scores(request: Request, table: Table, beneath: bool = False) -> None:
    table.require_match()
    request.keep_dm()
    services, guild, listed_at = request.services, table.setup.place.guild, None
    if request.guild and request.guild == guild and table.ending:
        listed_at = await services.matches.place_in_history(await audience_of(request), table.id)
    view, referee = table_view(table), request.referees_in(guild)
    sheet = history.sheet(
        view, request.person.id, services.tables.now(), listed_at, referee=referee
    )
    await (request.tell if beneath else request.show)(sheet)


async def replay(request: Request, table: Table, step: int, _control: str, deal: int) -> None:
    # A deal can be over a thousand moves long.
    position = await asyncio.to_thread(past_position, table, deal, step)
    table.require_unsealed(request.services.tables.now())
    await request.show(history.replay(position, Look.of(request.profile.preferences)))


async def export(request: Request, table: Table) -> None:
    match = table.require_finished()
    table.require_unsealed(request.services.tables.now())
    with speaking(ENGLISH):
        names = [plain_name(table.roster.as_of(Moment(1, 0)), seat) for seat in range(match.seats)]
    await request.tell(history.download(table_view(table), record_of(match, names)))


class Scores(commands.Cog):
    @app_commands.command(
        name="scores", description=N_("See this or the latest match, deal by deal")
    )
    @with_request
    async def show_scores(self, request: Request) -> None:
        await scores(request, await my_match(request, lambda table: action(Verb.SCORES, table.id)))


async def setup(bot: commands.Bot) -> None:
    chart.prepare()
    await bot.add_cog(Scores())
    route(bot, {Verb.SCORES: scores, Verb.REPLAY: replay, Verb.EXPORT: export})
