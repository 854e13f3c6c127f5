"""/referee, and Void: a server's remedies for a cheat or a pest."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.screens import rulings
from bot.screens.kit.paging import window
from bot.screens.language import N_
from bot.screens.screen import Verb
from cogs.records import scores
from cogs.support.dispatch import Agreed, asking, with_request
from cogs.support.options import servers_only
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.tournaments import show_standings


@servers_only
@app_commands.default_permissions(manage_guild=True)
class Referee(app_commands.Group):
    """/referee."""

    def __init__(self) -> None:
        super().__init__(name="referee", description=N_("Bar a member, and see what is void"))

    @app_commands.command(description=N_("Take a member from this server's tables and boards"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def bar(self, request: Request, player: discord.User) -> None:
        await request.app.referee.bar(request.actor, player.id, is_bot=player.bot)
        await request.tell(rulings.barred(player.id))

    @app_commands.command(description=N_("Let a barred member play again"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def unbar(self, request: Request, player: discord.User) -> None:
        was_barred = await request.app.referee.unbar(request.actor, player.id)
        await request.tell(rulings.unbarred(player.id, was_barred=was_barred))

    @app_commands.command(name="list", description=N_("See who is barred, and what is void"))
    @with_request
    async def show_list(self, request: Request) -> None:
        await list_rulings(request)


async def list_rulings(request: Request, page: int = 0) -> None:
    found, more = await request.app.referee.rulings(request.actor, window(page))
    await request.show(rulings.listing(page, found, more=more))


async def void_match(request: Request, table_id: int, agreed: Agreed = None) -> None:
    confirm = asking(rulings.confirm_void_match, agreed)
    await request.app.referee.void_match(request.actor, table_id, confirm)
    await scores(request, table_id)


async def restore_match(request: Request, table_id: int) -> None:
    await request.app.referee.restore_match(request.actor, table_id)
    await scores(request, table_id)


async def void_tournament(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(rulings.confirm_void_tournament, agreed)
    await request.app.referee.void_tournament(request.actor, tournament_id, confirm)
    await show_standings(request, tournament_id, page=0)


async def restore_tournament(request: Request, tournament_id: int) -> None:
    await request.app.referee.restore_tournament(request.actor, tournament_id)
    await show_standings(request, tournament_id, page=0)


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(Referee())
    route(
        bot,
        {
            Verb.RULINGS: list_rulings,
            Verb.VOID_MATCH: void_match,
            Verb.RESTORE_MATCH: restore_match,
            Verb.VOID_TOURNAMENT: void_tournament,
            Verb.RESTORE_TOURNAMENT: restore_tournament,
        },
    )
