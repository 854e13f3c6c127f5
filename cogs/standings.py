"""Who is winning in a server: /stats and /leaderboard, and sharing them."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.competitions.ratings import Rating
from bot.competitions.standings import Standing
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.daily import record
from bot.screens.language import N_
from bot.screens.records import standings
from bot.screens.records.standings import Ranking
from bot.screens.screen import Private, Verb
from bot.tables.roster import Person
from cogs.support.dispatch import with_request
from cogs.support.names import note_name
from cogs.support.options import (
    FIRST_GAME,
    GAME_CHOICES,
    servers_only,
)
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route

_TONIGHT = timedelta(hours=12)


async def leaderboard(request: Request, game: AnyGame, by: Ranking, page: int = 0) -> None:
    await request.show(standings.leaderboard(game, by, page, await _ranked(request, game, by)))


async def _ranked(request: Request, game: AnyGame, by: Ranking) -> Sequence[Standing[Rating | int]]:
    stored, now = request.services.standings, discord.utils.utcnow()
    if by is Ranking.RATING:
        return await stored.by_rating(request.guild, game.name)
    month = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    since = now - _TONIGHT if by is Ranking.TONIGHT else month
    return await stored.by_wins(request.guild, game.name, since.timestamp())


async def _stats(request: Request, whose: Person) -> Callable[[], Private]:
    """Someone else's dailies are shown only in a server where they have used /daily."""
    services, own = request.services, whose.id == request.person.id
    records = await services.standings.stats(request.guild, whose.id)
    known = own or await services.attempts.is_on_board(request.guild, whose.id)
    attempts = await services.attempts.of(whose.id) if known else []
    today = services.dealer.today
    return lambda: standings.stats(whose, records, record.summary(attempts, today), own=own)


class Standings(commands.Cog):
    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(description=N_("See a player's record in this server"))
    @app_commands.describe(player=N_("Who"))
    @servers_only
    @with_request
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        whose = player or request.interaction.user
        named = Person(whose.id, whose.display_name, handle=whose.name)
        if isinstance(whose, discord.Member):
            await note_name(request.services, request.guild, named)
        stats = await _stats(request, named)
        await request.tell(stats())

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

    async def share_board(self, request: Request, game: AnyGame, by: Ranking, page: int) -> None:
        board = partial(standings.leaderboard, game, by, page, await _ranked(request, game, by))
        await self._sharing.share(request, (game.name, by, page), lambda: standings.public(board()))

    async def share_stats(self, request: Request, user: int, handle: str, *name: str) -> None:
        """A name with colons in it arrives in pieces."""
        stats = await _stats(request, Person(user, ":".join(name), handle=handle))
        await self._sharing.share(request, user, lambda: standings.public(stats()))


async def setup(bot: commands.Bot) -> None:
    cog = Standings()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.LEADERBOARD: leaderboard,
            Verb.SHARE_BOARD: cog.share_board,
            Verb.SHARE_STATS: cog.share_stats,
        },
    )
