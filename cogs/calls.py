"""Call players, and the role that it mentions."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.app.lobby import Call
from bot.games.game import AnyGame
from bot.screens.game import screens_of
from bot.screens.language import _, speaking
from bot.screens.screen import Verb, action
from bot.screens.table import calls
from bot.screens.table.wording.fixtures import tournament_name
from bot.tables.refusals import Denied, Why
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.support.request import Request
from cogs.support.taps import route


async def role_of(request: Request) -> discord.Role | None:
    """Return the server's role for calls, unless it has none or has deleted it."""
    guild, role = request.interaction.guild, await request.app.calling.role(request.actor)
    return guild.get_role(role) if guild and role else None


def notifies(request: Request, role: discord.Role) -> bool:
    return role.mentionable or request.interaction.app_permissions.mention_everyone


async def call_to_table(request: Request, table_id: int) -> None:
    role = await role_of(request)
    call = await request.app.calling.to_table(request.actor, table_id, has_role=bool(role))
    join = action(Verb.JOIN, table_id)
    await _call(request, role, call, lambda game: _(screens_of(game).title), join)


async def call_to_tournament(request: Request, tournament_id: int) -> None:
    role, calling = await role_of(request), request.app.calling
    call = await calling.to_tournament(request.actor, tournament_id, has_role=bool(role))
    await _call(request, role, call, tournament_name, action(Verb.ENTER, tournament_id))


async def _call(
    request: Request,
    role: discord.Role | None,
    call: Call,
    name: Callable[[AnyGame], str],
    join: str,
) -> None:
    assert role, "a call without one is refused"
    setup = call.setup
    with speaking(setup.language):
        screen = calls.call(role.id, request.actor.person, name(setup.game), join)
    services, key = request.services, request.interaction.id
    try:
        message = await services.renderer.render(screen)
        await services.channels.send(setup.channel, message, key=key, role=role.id)
    except Undelivered as error:
        # After a transient fault it may have gone out all the same.
        if error.fault is not Fault.TRANSIENT:
            await call.give_back()
        raise Denied(Why.CALL_FAILED) from error
    await request.tell(calls.called(role.name, notifies=notifies(request, role)))


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.CALL: call_to_table, Verb.CALL_ENTRANTS: call_to_tournament})
