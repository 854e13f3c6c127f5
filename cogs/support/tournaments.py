"""Which tournament a command or tap is about, and what its tables mean for it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Tournament
from bot.screens.language import speaking
from bot.screens.screen import Private
from bot.screens.table.wording.fixtures import table_name
from bot.screens.tournament import answers
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Status
from bot.tables.setup import Fixture
from bot.tables.table import Table
from cogs.delivery.transport.threads import Idle, Threads
from cogs.support.access import require_sight
from cogs.support.request import Request

_NO_TABLE = Why.NO_TABLE, Why.OVER, Why.NO_SEAT_ANYWHERE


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
    if not entered:
        await require_sight(request, tournament.setup.place)
    request.moderates_only_if_in(tournament.setup.place.channel)
    return tournament


async def whereabouts(request: Request, tournament: Tournament) -> Private:
    user, kicked = request.person.id, False
    if (sitting := tournament.sitting_of(user)) and sitting.venue:
        with suppress(Denied):
            table = await request.services.tables.get(sitting.venue.table)
            kicked = table.roster.find(user, Status.KICKED) is not None
    return answers.whereabouts(tournament, user, kicked=kicked)


async def lead_to_tournament(request: Request, refusal: Denied) -> Private | None:
    """For an entrant whose command found no table, in place of advice to open one."""
    if refusal.why not in _NO_TABLE or request.interaction.command is None:
        return None
    services, fixture = request.services, request.table and request.table.setup.fixture
    user, channel = request.person.id, fixture.channel if fixture else request.channel
    for tournament_id in await services.tournaments.open_for(user):
        with suppress(Denied):
            tournament = await services.club.get(tournament_id)
            meant = tournament.setup.place.channel == channel or not request.guild
            if meant and tournament.rounds and (fixture or tournament.is_playing(user)):
                return await whereabouts(request, tournament)
    return None


async def enter(request: Request, tournament_id: int) -> Tournament:
    def step(tournament: Tournament, now: float) -> Tournament:
        person, number = request.person, tournament.number_of(request.person.id)
        if number is not None and not request.guild:
            # From a DM, the request does not bear their name in the server.
            person = replace(person, name=tournament.entrants[number].name)
        return steps.join(tournament, now, person)

    return await request.services.club.change(tournament_id, step)


async def moderates(request: Request, table: Table) -> bool:
    """At a tournament's table its organiser does too, and nobody who takes part in it does."""
    fixture, person = table.setup.fixture, request.person
    if fixture is None or table.ending:
        return person.moderator
    if table.roster.has_played(person.id):
        return False
    try:
        return (await request.services.club.get(fixture.tournament)).may_intervene(person)
    except Denied:
        return person.moderator


async def follow_back(request: Request, table: Table) -> None:
    """Someone who takes their seat back is in its tournament again."""
    fixture = table.setup.fixture
    if fixture and table.roster.returning(request.person.id) and not table.ending:
        await enter(request, fixture.tournament)


async def follow_out(request: Request, table: Table, user: int) -> None:
    """Someone who has left a table, or been kicked from it, has left its tournament."""
    if fixture := table.setup.fixture:
        with suppress(Denied):
            step = partial(steps.leave, person=Person(user, ""))
            await request.services.club.change(fixture.tournament, step)


async def note_ruling(request: Request, table: Table) -> None:
    """After a kick or an end at a table. Whoever ruled there cannot enter its tournament."""
    if fixture := table.setup.fixture:
        with suppress(Denied):
            step = partial(steps.note_ruling, by=request.person)
            await request.services.club.change(fixture.tournament, step)


async def refresh_tournament_of(request: Request, table: Table) -> None:
    """Have its message show what a ruling on one of its tables did to the standings."""
    if fixture := table.setup.fixture:
        with suppress(Denied):
            await request.services.club.refresh(fixture.tournament)


async def thread_for(threads: Threads, tournament: Tournament, fixture: Fixture) -> int:
    with speaking(tournament.setup.language):
        name = table_name(fixture)
    spare = tournament.thread_before(fixture)
    return await threads.open(tournament.setup.place, name, Idle.HOUR, spare)
