"""Finding someone to play: Play with friends, Notify me, Call players, and invitations."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.app.calling import Call
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.game import title_of
from bot.screens.language import speaking
from bot.screens.player import open_seats
from bot.screens.screen import Verb, action
from bot.screens.table import calls
from bot.screens.table.wording.fixtures import tournament_name
from bot.tables.refusals import Denied, Why
from bot.tables.views import TableView
from cogs.delivery.transport.faults import Undelivered
from cogs.support.channels import invite_link
from cogs.support.request import Request
from cogs.support.taps import route


async def role_of(request: Request) -> discord.Role | None:
    """Return the server's role for calls, unless it has none or has deleted it."""
    guild = request.interaction.guild
    role = await request.app.calling.role(request.actor.server)
    return guild.get_role(role) if guild and role else None


def as_shown(request: Request, role: discord.Role | None) -> calls.Role | None:
    may_mention_any = request.interaction.app_permissions.mention_everyone
    return calls.Role(role.name, role.mentionable or may_mention_any) if role else None


async def with_friends(request: Request) -> None:
    if request.has_the_bot:
        found = await request.app.calling.open_seats(request.actor)
        await request.tell(
            open_seats.with_friends([*GAMES.values()], *found, may_open=request.may_command)
        )
    else:
        link = invite_link(request.interaction.application_id)
        await request.tell(open_seats.needs_a_server(link))


async def notify(request: Request, on: bool | None = None) -> None:
    """Switch Notify me over, from the welcome, or set it, from the answer to that."""
    if not request.has_the_bot:
        raise Denied(Why.NEEDS_A_SERVER)
    screen = calls.notified(on=await request.app.calling.notify(request.actor, on))
    await (request.tell if on is None else request.show)(screen)
    await redraw_offers_to_call(request)


async def redraw_offers_to_call(request: Request) -> None:
    """Redraw what may now gain or lose its Call players."""
    for channel in await request.app.calling.gathering_in(request.actor.server):
        await request.services.sync.redraw_in(channel)


async def tell_guest(request: Request, table: TableView, guest: int) -> bool:
    """Mention someone for whom a seat is now kept, and return whether they were pinged."""
    services, setup = request.services, table.setup
    with speaking(setup.language):
        screen = calls.invitation(table.id, guest, request.actor.person, title_of(setup.game))
    wanted = (await request.app.people.profile(guest)).preferences.pings
    try:
        message, key = await services.renderer.render(screen), request.interaction.id
        await services.channels.send(
            setup.channel, message, key=key, ping=[guest] if wanted else ()
        )
    except Undelivered:
        return False
    return wanted


async def call_to_table(request: Request, table_id: int) -> None:
    role = await role_of(request)
    call = await request.app.calling.to_table(request.actor, table_id, has_role=bool(role))
    await _call(request, role, call, title_of, action(Verb.JOIN, table_id))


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
    setup, role_id = call.setup, role.id if role else None
    with speaking(setup.language):
        screen = calls.call(role_id, call.people, request.actor.person, name(setup.game), join)
    services, key = request.services, request.interaction.id
    try:
        message = await services.renderer.render(screen)
        await services.channels.send(
            setup.channel, message, key=key, ping=call.people, role=role_id
        )
    except Undelivered as error:
        # After a transient fault it may have gone out all the same.
        if not error.is_transient:
            await call.give_back()
        raise Denied(Why.CALL_FAILED) from error
    await request.tell(calls.called(as_shown(request, role), len(call.people), call.left_out))


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.FRIENDS: with_friends,
            Verb.NOTIFY: notify,
            Verb.CALL: call_to_table,
            Verb.CALL_ENTRANTS: call_to_tournament,
        },
    )
