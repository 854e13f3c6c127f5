"""Who is winning in a server: /stats and /leaderboard, and sharing them."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands

from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens import standings
from bot.screens.language import N_, speaking
from bot.screens.screen import Private, Verb
from bot.screens.standings import Ranking
from bot.storage.servers import TABLE
from bot.tables.options import TableRules
from bot.tables.roster import Person
from bot.tables.standings import Standing
from cogs.support.dispatch import with_request
from cogs.support.names import note_name
from cogs.support.options import (
    FIRST_GAME,
    GAME_CHOICES,
    servers_only,
)
from cogs.support.request import Request
from cogs.support.services import services_of
from cogs.support.taps import route

_TONIGHT = timedelta(hours=12)
_SHARE_AGAIN_AFTER = 60


async def leaderboard(request: Request, game: AnyGame, by: Ranking, page: int = 0) -> None:
    await request.show(standings.leaderboard(game, by, page, await _ranked(request, game, by)))


async def _ranked(request: Request, game: AnyGame, by: Ranking) -> list[Standing]:
    stored, now = request.services.standings, discord.utils.utcnow()
    if by is Ranking.RATING:
        return await stored.by_rating(request.guild, game.name)
    month = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    since = now - _TONIGHT if by is Ranking.TONIGHT else month
    return await stored.by_wins(request.guild, game.name, since.timestamp())


def _may_post(interaction: discord.Interaction) -> bool:
    """Whether the person may. An answer is posted whatever their permissions are."""
    channel, may = interaction.channel, interaction.permissions
    if isinstance(channel, discord.Thread):
        return may.send_messages_in_threads and (may.manage_threads or not channel.locked)
    return may.send_messages


class Standings(commands.Cog):
    def __init__(self, now: Callable[[], float]) -> None:
        self._just_shared = TTLCache[tuple[object, ...], bool](10_000, _SHARE_AGAIN_AFTER, now)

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

    async def share_board(self, request: Request, game: AnyGame, by: Ranking, page: int) -> None:
        board = partial(standings.leaderboard, game, by, page, await _ranked(request, game, by))
        await self._share(request, (game.name, by, page), board)

    async def share_stats(self, request: Request, user: int, handle: str, *name: str) -> None:
        """A name with colons in it arrives in pieces."""
        whose = Person(user, ":".join(name), handle=handle)
        records = await request.services.standings.stats(request.guild, user)
        await self._share(request, user, partial(standings.stats, whose, records))

    async def _share(self, request: Request, what: object, build: Callable[[], Private]) -> None:
        rules = await request.services.servers.house_rules(request.guild, TABLE, TableRules)
        with speaking(rules.language):
            screen = standings.shared(build(), request.person)
        key = request.person.id, request.channel, what
        if not _may_post(request.interaction):
            await request.tell(standings.may_not_share())
        elif key in self._just_shared:
            await request.tell(standings.already_shared())
        else:
            # Noted before it is posted, as the second tap of a double one does not wait.
            self._just_shared[key] = True
            embeds = request.interaction.app_permissions.embed_links
            otherwise = standings.too_late_to_share()
            if not await request.announce(screen, embeds=embeds, otherwise=otherwise):
                self._just_shared.pop(key, None)


async def setup(bot: commands.Bot) -> None:
    cog = Standings(services_of(bot).hall.now)
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.LEADERBOARD: leaderboard,
            Verb.SHARE_BOARD: cog.share_board,
            Verb.SHARE_STATS: cog.share_stats,
        },
    )
