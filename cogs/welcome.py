"""The welcome that a new server gets, /menu, /help, and their buttons."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.tournaments import TOURNAMENT_GAMES
from bot.games.registry import GAMES
from bot.screens import welcome
from bot.screens.art.banner import draw_banner
from bot.screens.language import N_, language_for, speaking
from bot.screens.player.notices import Notice
from bot.screens.screen import Verb
from bot.screens.welcome import Purpose
from bot.tables.store import Unavailable
from cogs.delivery.transport.faults import Undelivered
from cogs.support.dispatch import with_request
from cogs.support.options import FIRST_GAME, servers_only
from cogs.support.request import Request
from cogs.support.services import services_of
from cogs.support.taps import route

log = logging.getLogger(__name__)


async def in_private(request: Request) -> None:
    await request.show(welcome.in_private(request.services.privacy_url))


async def which_game(request: Request, purpose: Purpose) -> None:
    games = TOURNAMENT_GAMES if purpose == "tournament" else GAMES
    await request.tell(welcome.which_game(purpose, [*games.values()]))


async def everything_else(request: Request) -> None:
    actor, in_server = request.actor, request.has_the_bot
    manager = in_server and actor.manages(actor.server)
    await request.tell(
        welcome.everything_else(GAMES[FIRST_GAME], in_server=in_server, manager=manager)
    )


class Welcome(commands.Cog):
    """Welcomes each new server once, and has /menu and /help."""

    def __init__(self, client: discord.Client) -> None:
        self._services = services_of(client)

    @app_commands.command(description=N_("Post the welcome here, to be pinned (moderator)"))
    @servers_only
    @with_request
    async def menu(self, request: Request) -> None:
        rules = await request.app.house_rules.for_the_menu(request.actor)
        with speaking(rules.language):
            screen = welcome.welcome()
        await request.announce(screen, embeds=True, otherwise=Notice.TOO_SLOW.screen)

    @app_commands.command(name="help", description=N_("Start here: play, learn or find a table"))
    @with_request
    async def show_help(self, request: Request) -> None:
        await in_private(request)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Welcome a server that invited the bot while it was not running.

        Nobody is expecting it by then, so one that takes no system messages is left alone.
        """
        if guild.system_channel:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        joined_at = guild.me.joined_at if guild.me else None
        try:
            if joined_at:
                await self._post_once(guild, joined_at.timestamp())
        except (Unavailable, Undelivered) as error:
            log.warning("server=%d: it was not welcomed (%s)", guild.id, error)

    async def _post_once(self, guild: discord.Guild, joined_at: float) -> None:
        services, servers = self._services, self._services.app.servers
        if not await servers.claim_welcome(guild.id, joined_at):
            return
        if (channel := _where_to_greet(guild)) is None:
            await servers.give_back_welcome(guild.id)
            return
        with speaking(language_for(guild.preferred_locale.value)):
            message = await services.renderer.render(welcome.welcome())
        try:
            await services.channels.send(channel.id, message)
        except Undelivered as error:
            # After a transient fault it may have gone out all the same.
            if not error.is_transient:
                await servers.give_back_welcome(guild.id)
            raise


def _where_to_greet(guild: discord.Guild) -> discord.TextChannel | None:
    """Choose the system channel if the bot may post there, or else the first in which all chat."""

    def may_post(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        may = channel.permissions_for(who)
        return may.view_channel and may.send_messages

    chats = (each for each in guild.text_channels if may_post(each, guild.default_role))
    return next((c for c in (guild.system_channel, *chats) if c and may_post(c, guild.me)), None)


async def setup(bot: commands.Bot) -> None:
    draw_banner()
    await bot.add_cog(Welcome(bot))
    route(
        bot,
        {Verb.HELP: in_private, Verb.WHICH_GAME: which_game, Verb.EVERYTHING_ELSE: everything_else},
    )
