"""/hint."""

from discord import app_commands
from discord.ext import commands

from bot.screens.language import N_
from bot.screens.screen import Private, Verb, action
from bot.screens.table import coach
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import view_on_turn
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_table
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def hint(request: Request, table: Table) -> None:
    table.require_match()
    if not table.hints:
        raise Denied(Why.NO_HINTS)
    game, stamp = table.setup.game, table.stamp(play.require_turn(table, request.person))
    advice = await request.services.computer_pool.advise(game, view_on_turn(table))
    table = await request.services.tables.get(table.id)
    play.require_turn(table, request.person, stamp)
    if request.tapped:
        await show_panel(request, table, note=coach.hint(game, advice))
    else:
        await request.tell(Private(coach.hint(game, advice)))


class Hint(commands.Cog):
    @app_commands.command(name="hint", description=N_("Ask the expert what to play, and why"))
    @with_request
    async def give_hint(self, request: Request) -> None:
        await hint(request, await my_table(request, lambda table: action(Verb.HINT, table.id)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Hint())
    route(bot, {Verb.HINT: hint})
