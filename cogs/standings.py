"""Who is winning in a server: /stats and /leaderboard."""

from datetime import timedelta

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens import standings
from bot.screens.language import N_
from bot.screens.screen import Verb
from bot.screens.standings import Ranking
from bot.tables.roster import Person
from cogs.support.dispatch import with_request
from cogs.support.names import note_name
from cogs.support.options import (
    FIRST_GAME,
    GAME_CHOICES,
    servers_only,
)
from cogs.support.request import Request
from cogs.support.taps import route

_TONIGHT = timedelta(hours=12)


async def leaderboard(request: Request, game: AnyGame, by: Ranking, page: int = 0) -> None:
    stored, now = request.services.standings, discord.utils.utcnow()
    if by is Ranking.RATING:
        found = await stored.by_rating(request.guild, game.name)
    else:
        month = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        since = now - _TONIGHT if by is Ranking.TONIGHT else month
        found = await stored.by_wins(request.guild, game.name, since.timestamp())
    await request.show(standings.leaderboard(game, by, page, found))


class Standings(commands.Cog):
    @app_commands.command(description=N_("See a player's record in this server"))
    @app_commands.describe(player=N_("Who"))
    @servers_only
    @with_request
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        whose = player or request.interaction.user
        named = Person(whose.id, whose.display_name, handle=whose.name)
        if isinstance(whose, discord.Member):
            await note_name(request.services, request.guild, named)
        records = await request.services.standings.stats(request.guild, whose.id)
        await request.tell(standings.stats(named, records))

    @app_commands.command(name="leaderboard", description=N_("See who is winning in this server"))
    @app_commands.describe(game=N_("Which game"), by=N_("Rating, or wins tonight or this month"))
    @app_commands.choices(
        game=GAME_CHOICES, by=[app_commands.Choice(name=by.value, value=by.value) for by in Ranking]
    )
    @servers_only
    @with_request
    async def show_leaderboard(
        self, request: Request, game: str = FIRST_GAME, by: str = Ranking.RATING.value
    ) -> None:
        await leaderboard(request, GAMES[game], Ranking(by))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Standings())
    route(bot, {Verb.LEADERBOARD: leaderboard})
