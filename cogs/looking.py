"""Looking at a match: /hand, /table, /scores and /rules."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.games.registry import GAMES
from bot.screens import help, history
from bot.screens.language import N_
from bot.screens.notices import Notice
from bot.screens.screen import Verb, action
from bot.storage.servers import TABLE
from bot.tables import seats
from bot.tables.options import TableRules
from bot.tables.refusals import Denied
from bot.tables.roster import Status
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.ask import Ask
from cogs.finding import my_match, my_table, table_here
from cogs.handling import handled
from cogs.options import servers_only
from cogs.panels import change_and_show


async def hand(ask: Ask, table: Table) -> None:
    table.require_open()
    if not table.roster.find(ask.person.id, Status.WAITING):
        table.roster.seat_of(ask.person.id)
    await change_and_show(ask, table, partial(seats.come_back, person=ask.person))


async def sort(ask: Ask, table: Table, order: str) -> None:
    ask.profile = await ask.app.people.prefer(ask.person.id, {"sort": order})
    await hand(ask, table)


async def scores(ask: Ask, table: Table) -> None:
    table.require_match()
    await ask.show(history.sheet(table_view(table)))


async def rules(ask: Ask, table: Table) -> None:
    setup = table.setup
    await ask.show(help.rules([(setup.game, setup.rules)], setup.table_rules, own=True))


class Looking(commands.Cog):
    @app_commands.command(name="hand", description=N_("See your hand, privately"))
    @handled
    async def show_hand(self, ask: Ask) -> None:
        await hand(ask, await my_table(ask, lambda table: action(Verb.HAND, table.id)))

    @app_commands.command(
        name="table", description=N_("Bring the table down to the end of the chat")
    )
    @servers_only
    @handled
    async def bring_table(self, ask: Ask) -> None:
        table = await table_here(ask)
        table.require_open()
        await ask.tell(Notice.COMING_DOWN.screen)
        if display := ask.app.courier.display(table.id):
            display.board.bring_down()

    @app_commands.command(
        name="scores", description=N_("See this or the latest match, deal by deal")
    )
    @handled
    async def show_scores(self, ask: Ask) -> None:
        await scores(ask, await my_match(ask, lambda table: action(Verb.SCORES, table.id)))

    @app_commands.command(name="rules", description=N_("Read the rules in force"))
    @handled
    async def show_rules(self, ask: Ask) -> None:
        try:
            table = await my_table(ask, lambda table: action(Verb.RULES, table.id))
            table.require_open()
        except Denied:
            house_rules = partial(ask.app.servers.house_rules, ask.guild)
            games = [(game, await house_rules(game.name, game.rules)) for game in GAMES.values()]
            table_rules = await ask.app.servers.house_rules(ask.guild, TABLE, TableRules)
            await ask.tell(help.rules(games, table_rules, own=False))
        else:
            await rules(ask, table)
