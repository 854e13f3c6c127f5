"""Learning to play: the list of commands, /learn and /rules."""

from discord import app_commands
from discord.ext import commands

from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens import help
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.screens.settings import rules
from bot.tables.refusals import Denied
from cogs.support.dispatch import one_table, with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES
from cogs.support.request import Request
from cogs.support.taps import route


async def all_commands(request: Request) -> None:
    await request.show(help.all_commands([*GAMES.values()]))


async def lesson(request: Request, game: AnyGame, step: str) -> None:
    await request.show(help.lesson(game, step, request.look))


async def table_rules(request: Request, table_id: int) -> None:
    view = await request.app.find.view(request.actor, table_id)
    await request.show(rules.at_a_table(view.table))


async def tournament_rules(request: Request, tournament_id: int) -> None:
    tournament, _person = await request.app.tournaments.get(request.actor, tournament_id)
    await request.show(rules.in_a_tournament(tournament.setup))


async def game_rules(request: Request, game: AnyGame) -> None:
    app, actor = request.app, request.actor
    in_force = (await app.house_rules.of_games(actor))[game.name]
    terms, private = await app.house_rules.of_tables(actor), await app.find.private(actor)
    await request.show(
        rules.for_new_tables(game, in_force, terms, private, in_server=bool(actor.server))
    )


class Help(commands.Cog):
    """/learn and /rules."""

    @app_commands.command(description=N_("Take a private two-minute lesson"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @with_request
    async def learn(self, request: Request, game: str = FIRST_GAME) -> None:
        await lesson(request, GAMES[game], "")

    @app_commands.command(name="rules", description=N_("Read the rules in force"))
    @with_request
    async def show_rules(self, request: Request) -> None:
        find, actor, mine = request.app.find, request.actor, None
        try:
            if not actor.server:
                mine = await one_table(find.mine(actor), lambda v: action(Verb.RULES, v.table.id))
            table = await find.open_table(actor, mine)
        except Denied:
            if tournament := await find.open_tournament(actor):
                await request.show(rules.in_a_tournament(tournament.setup))
            else:
                await game_rules(request, GAMES[FIRST_GAME])
        else:
            await request.show(rules.at_a_table(table))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
    route(
        bot,
        {
            Verb.GAME_RULES: game_rules,
            Verb.COMMANDS: all_commands,
            Verb.LESSON: lesson,
            Verb.RULES: table_rules,
            Verb.TOURNAMENT_RULES: tournament_rules,
        },
    )
