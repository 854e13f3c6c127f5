"""Learning to play: /help and /learn."""

from discord import app_commands
from discord.ext import commands

from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens import help
from bot.screens.game import Look
from bot.screens.language import N_
from bot.screens.screen import Verb
from cogs.support.dispatch import with_request
from cogs.support.options import (
    FIRST_GAME,
    GAME_CHOICES,
)
from cogs.support.request import Request
from cogs.support.taps import route


async def how_to_play(request: Request) -> None:
    await request.show(help.how_to_play([*GAMES.values()], request.services.privacy_url))


async def all_commands(request: Request) -> None:
    await request.show(help.all_commands([*GAMES.values()]))


async def lesson(request: Request, game: AnyGame, step: str) -> None:
    look = Look.of(request.profile.preferences)
    await request.show(help.lesson(game, step, look))


class Help(commands.Cog):
    @app_commands.command(name="help", description=N_("How to play"))
    @with_request
    async def show_help(self, request: Request) -> None:
        await how_to_play(request)

    @app_commands.command(description=N_("Take a private two-minute lesson"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @with_request
    async def learn(self, request: Request, game: str = FIRST_GAME) -> None:
        await lesson(request, GAMES[game], "")


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
    route(bot, {Verb.HELP: how_to_play, Verb.COMMANDS: all_commands, Verb.LESSON: lesson})
