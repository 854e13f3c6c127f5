"""Call players, and the role that it mentions."""

import discord
from discord.ext import commands

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Tournament
from bot.screens.game import screens_of
from bot.screens.language import _, speaking
from bot.screens.screen import Verb, action
from bot.screens.table import calls
from bot.screens.table.wording.fixtures import tournament_name
from bot.tables import admission
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Setup
from bot.tables.table import Table
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.support.access import require_access
from cogs.support.request import Request
from cogs.support.taps import route


async def role_of(request: Request) -> discord.Role | None:
    """None also once it has been deleted."""
    guild, role = request.interaction.guild, await request.services.calls.role(request.guild)
    return guild.get_role(role) if guild and role else None


def notifies(request: Request, role: discord.Role) -> bool:
    return role.mentionable or request.interaction.app_permissions.mention_everyone


async def call_to_table(request: Request, table: Table) -> None:
    table.require_open()
    if table.match:
        raise Denied(Why.ALREADY_STARTED)
    if not (request.person.moderator or table.roster.find(request.person.id)):
        raise Denied(Why.NOT_YOUR_CALL)
    if full := admission.no_room(table):
        raise full
    with speaking(table.setup.language):
        what = _(screens_of(table.setup.game).title)
    await _call(request, table.setup, what, action(Verb.JOIN, table.id))


async def call_to_tournament(request: Request, tournament: Tournament) -> None:
    if not (tournament.is_run_by(request.person) or tournament.is_playing(request.person.id)):
        raise Denied(Why.NOT_YOUR_CALL)
    if closed := steps.no_room(tournament):
        raise closed
    with speaking(tournament.setup.language):
        what = tournament_name(tournament.setup.game)
    await _call(request, tournament.setup, what, action(Verb.ENTER, tournament.id))


async def _call(request: Request, setup: Setup, what: str, join: str) -> None:
    services, role = request.services, await role_of(request)
    if role is None:
        raise Denied(Why.NO_ROLE)
    await require_access(request, setup.place)
    with speaking(setup.language):
        message = await services.renderer.render(calls.call(role.id, request.person, what, join))
    await services.calls.claim(request.guild, services.tables.now())
    try:
        await services.channels.send(
            setup.place.channel, message, key=request.interaction.id, role=role.id
        )
    except Undelivered as error:
        # After a transient fault it may have gone out all the same.
        if error.fault is not Fault.TRANSIENT:
            await services.calls.give_back(request.guild)
        raise Denied(Why.CALL_FAILED) from error
    await request.tell(calls.called(role.name, notifies=notifies(request, role)))


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.CALL: call_to_table, Verb.CALL_ENTRANTS: call_to_tournament})
