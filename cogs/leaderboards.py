"""Who is winning in a server: /leaderboard, the roll of honour, and sharing them."""

from collections.abc import Callable, Hashable
from datetime import date
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.competitions.standings import Ranking
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.language import N_
from bot.screens.screen import Private, Verb
from bot.screens.standings import boards, seasons, sharing
from bot.screens.standings.dailies import today_and_this_week
from cogs.support.dispatch import with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES, servers_only
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route

Unworded = Callable[[], Private]
"""Builds a screen, in the language of whoever is to read it."""


async def leaderboard(request: Request, game: AnyGame, by: Ranking, page: int = 0) -> None:
    await request.show((await _board(request, game, by, page))())


async def season(request: Request, game: AnyGame, month: date, page: int = 0) -> None:
    await request.show((await _season(request, game, month, page))())


async def roll_of_honour(request: Request, page: int = 0) -> None:
    await request.show((await _roll(request, page))())


async def _board(request: Request, game: AnyGame, by: Ranking, page: int) -> Unworded:
    app, actor = request.app, request.actor
    if by is Ranking.SEASON:
        return await _season(request, game, None, page)
    if by is Ranking.DAILY:
        return partial(today_and_this_week, game, await app.boards.daily(actor, game), page)
    return partial(
        boards.leaderboard, game, by, page, await app.boards.leaderboard(actor, game, by)
    )


async def _season(request: Request, game: AnyGame, month: date | None, page: int) -> Unworded:
    found = await request.app.boards.season(request.actor, game, month)
    return partial(seasons.board, game, found, page)


async def _roll(request: Request, page: int) -> Unworded:
    titles = await request.app.boards.roll_of_honour(request.actor)
    return partial(seasons.roll_of_honour, titles, GAMES[FIRST_GAME], page)


class Leaderboards(commands.Cog):
    """/leaderboard."""

    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(name="leaderboard", description=N_("See who is winning in this server"))
    @app_commands.describe(
        game=N_("Which game"), by=N_("Rating, wins tonight or this month, the season or the daily")
    )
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
        await self._share(request, (game.name, by, page), await _board(request, game, by, page))

    async def share_season(self, request: Request, game: AnyGame, month: date, page: int) -> None:
        board = await _season(request, game, month, page)
        await self._share(request, (game.name, month, page), board)

    async def share_roll(self, request: Request, page: int) -> None:
        await self._share(request, page, await _roll(request, page))

    async def _share(self, request: Request, what: Hashable, board: Unworded) -> None:
        await self._sharing.share(request, what, lambda: sharing.public(board()))


async def setup(bot: commands.Bot) -> None:
    cog = Leaderboards()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.LEADERBOARD: leaderboard,
            Verb.SEASON: season,
            Verb.HONOURS: roll_of_honour,
            Verb.SHARE_BOARD: cog.share_board,
            Verb.SHARE_SEASON: cog.share_season,
            Verb.SHARE_HONOURS: cog.share_roll,
        },
    )
