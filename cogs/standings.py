"""Who is winning in a server: /stats and /leaderboard, and sharing them."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.competitions.daily.deals import date_at
from bot.competitions.standings import Ranking
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.daily import record
from bot.screens.language import N_
from bot.screens.records import standings
from bot.screens.screen import Private, Verb
from bot.tables.roster import Person
from cogs.support.dispatch import with_request
from cogs.support.members import named_in
from cogs.support.options import FIRST_GAME, GAME_CHOICES, servers_only
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route


async def leaderboard(request: Request, game: AnyGame, by: Ranking, page: int = 0) -> None:
    await request.show((await _board(request, game, by, page))())


async def _board(request: Request, game: AnyGame, by: Ranking, page: int) -> Callable[[], Private]:
    board = await request.app.records.leaderboard(request.actor, game, by)
    return partial(standings.leaderboard, game, by, page, board)


async def show_stats(request: Request, user: int | None = None) -> None:
    whose = request.actor.person
    if user:
        whose, is_member, _sees = named_in(request.interaction, user)
        if is_member:
            await request.app.people.note_name(request.actor.server, whose)
    await request.show((await _stats(request, whose))())


async def _stats(request: Request, whose: Person) -> Callable[[], Private]:
    records, actor = request.app.records, request.actor
    played, attempts = await records.stats(actor, whose.id)
    against, today = await records.head_to_head(actor, whose.id), date_at(request.app.now())
    return lambda: standings.stats(
        whose, played, record.summary(attempts, today), actor.person, against
    )


class Standings(commands.Cog):
    """/stats and /leaderboard."""

    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(description=N_("See a player's record in this server"))
    @app_commands.describe(player=N_("Who"))
    @servers_only
    @with_request
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        await show_stats(request, player.id if player else None)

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
        board = await _board(request, game, by, page)
        await self._sharing.share(request, (game.name, by, page), lambda: standings.public(board()))

    async def share_stats(self, request: Request, user: int, handle: str, *name: str) -> None:
        """Share a person's record. A name with colons in it arrives in pieces."""
        stats = await _stats(request, Person(user, ":".join(name), handle=handle))
        await self._sharing.share(request, user, lambda: standings.public(stats()))


async def setup(bot: commands.Bot) -> None:
    cog = Standings()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.STATS: show_stats,
            Verb.LEADERBOARD: leaderboard,
            Verb.SHARE_BOARD: cog.share_board,
            Verb.SHARE_STATS: cog.share_stats,
        },
    )
