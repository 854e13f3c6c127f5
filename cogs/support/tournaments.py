"""Which tournament a command or tap is about, and what its tables mean for it."""

from contextlib import suppress
from functools import partial

import discord

from bot.events import steps
from bot.events.tournament import Tournament
from bot.screens.fixtures import table_name
from bot.screens.language import speaking
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Fixture
from bot.tables.table import Table
from cogs.delivery.transport.threads import Idle, Threads
from cogs.support.request import Request


async def tournament_here(request: Request) -> Tournament:
    """The channel's open tournament, or its latest. A thread has that of its channel."""
    channel = request.interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else request.channel
    return await request.services.club.at(parent)


async def tournament_by_id(request: Request, tournament_id: int) -> Tournament:
    tournament = await request.services.club.get(tournament_id)
    entered = tournament.number_of(request.person.id) is not None
    if not (tournament.setup.place.guild == request.guild or (entered and not request.guild)):
        raise Denied(Why.NO_TOURNAMENT)
    return tournament


async def follow_back(request: Request, table: Table) -> None:
    """Someone who takes their seat back is in its tournament again."""
    fixture, player = table.setup.fixture, table.roster.returning(request.person.id)
    if fixture and player and not table.ending:
        # From a DM, the request does not bear their name in the server.
        person = Person(request.person.id, player.name, handle=player.handle)
        await request.services.club.change(fixture.tournament, partial(steps.join, person=person))


async def follow_out(request: Request, table: Table) -> None:
    """Someone who has left a table has left its tournament."""
    if fixture := table.setup.fixture:
        with suppress(Denied):
            step = partial(steps.leave, person=request.person)
            await request.services.club.change(fixture.tournament, step)


async def thread_for(threads: Threads, tournament: Tournament, fixture: Fixture) -> int:
    with speaking(tournament.setup.language):
        name = table_name(fixture)
    return await threads.open(tournament.setup.place, name, Idle.HOUR)
