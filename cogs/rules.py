"""/rules: those of the table here or, without one, those for new tables."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.competitions.tournaments.tournament import Tournament
from bot.games.registry import GAMES
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.screens.settings import rules
from bot.storage.servers import TABLE
from bot.tables.options import TableRules
from bot.tables.refusals import Denied
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_table, table_here
from cogs.support.request import Request
from cogs.support.taps import route


async def table_rules(request: Request, table: Table) -> None:
    await request.show(rules.at_a_table(table_view(table)))


async def tournament_rules(request: Request, tournament: Tournament) -> None:
    await request.show(rules.in_a_tournament(tournament.setup))


async def _for_new_tables(request: Request) -> None:
    house_rules = partial(request.services.servers.house_rules, request.guild)
    games = [(game, await house_rules(game.name, game.rules)) for game in GAMES.values()]
    terms = await request.services.servers.house_rules(request.guild, TABLE, TableRules)
    screen = rules.for_new_tables(games, terms, in_server=bool(request.guild))
    private = await request.services.tables.private_of(request.person.id)
    await request.tell(rules.leading_to(screen, table_view(private)) if private else screen)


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
            await _for_new_tables(request)
        else:
            await table_rules(request, table)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Rules())
    route(bot, {Verb.RULES: table_rules, Verb.TOURNAMENT_RULES: tournament_rules})
