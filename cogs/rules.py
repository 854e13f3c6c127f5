"""/rules: those of the table here or, without one, those for new tables."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.events.tournament import Tournament
from bot.games.registry import GAMES
from bot.screens import help
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.storage.servers import TABLE
from bot.tables.options import TableRules
from bot.tables.refusals import Denied
from bot.tables.setup import Setup
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_table, table_here
from cogs.support.request import Request
from cogs.support.taps import route


async def rules(request: Request, table: Table) -> None:
    await _show(request, table.setup, help.Whose.DAILY if table.setup.daily else help.Whose.TABLE)


async def tournament_rules(request: Request, tournament: Tournament) -> None:
    await _show(request, tournament.setup, help.Whose.TOURNAMENT)


async def _show(request: Request, setup: Setup, whose: help.Whose) -> None:
    terms = setup.table_rules.but({"hints": "always" if setup.stakes.friendly else None})
    await request.show(help.rules([(setup.game, setup.rules)], terms, whose))


class Rules(commands.Cog):
    @app_commands.command(name="rules", description=N_("Read the rules in force"))
    @with_request
    async def show_rules(self, request: Request) -> None:
        try:
            if request.guild:
                table = await table_here(request)
            else:
                table = await my_table(request, lambda table: action(Verb.RULES, table.id))
            table.require_open()
        except Denied:
            house_rules = partial(request.services.servers.house_rules, request.guild)
            games = [(game, await house_rules(game.name, game.rules)) for game in GAMES.values()]
            table_rules = await request.services.servers.house_rules(
                request.guild, TABLE, TableRules
            )
            whose = help.Whose.SERVER if request.guild else help.Whose.STANDARD
            private = await request.services.hall.private_of(request.person.id)
            screen = help.rules(games, table_rules, whose)
            await request.tell(help.leading_to(screen, table_view(private)) if private else screen)
        else:
            await rules(request, table)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Rules())
    route(bot, {Verb.RULES: rules, Verb.TOURNAMENT_RULES: tournament_rules})
