"""Rematch: the same people, computers and rules, at one tap each."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from discord.ext import commands

from bot.screens.player import second_table
from bot.screens.screen import Verb
from bot.tables import admission
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Status
from bot.tables.table import Table
from cogs.lobby import open_for
from cogs.seats import join
from cogs.second_table import open_in_thread
from cogs.support.access import require_sight
from cogs.support.lookup import table_by_id
from cogs.support.request import Request
from cogs.support.taps import route


class _Rematches:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """For each run, so that two taps at once open one thread."""

    async def rematch(self, request: Request, finished: Table) -> None:
        """Each person taps for themselves, since joining means a DM. The first one is host."""
        request.keep_dm()
        if drawn := admission.only_by_the_draw(finished):
            raise drawn
        if not (finished.ending and finished.setup.place.public):
            raise Denied(Why.STALE)
        if request.person.id not in finished.roster.company():
            raise Denied(Why.NOT_MY_MATCH, game=finished.setup.game)
        await require_sight(request, finished.setup.place)
        async with self._locks.setdefault(finished.first_of_run, asyncio.Lock()):
            waiting = await _open_unless_waiting(request, finished)
        if waiting:
            await _accept(request, finished, waiting)


async def _open_unless_waiting(request: Request, finished: Table) -> Table | None:
    """Open the rematch, or return the one that is open already."""
    if waiting := await _waiting(request, finished):
        return waiting
    try:
        await _open(request, finished)
    except Denied:
        # Another process may have got there first.
        if waiting := await _waiting(request, finished):
            return waiting
        raise
    return None


async def _waiting(request: Request, finished: Table) -> Table | None:
    tables = request.services.tables
    if table_id := await request.services.matches.open_rematch(finished.first_of_run):
        return await tables.get(table_id)
    here = await tables.open_in(finished.setup.place.channel)
    return here if here and here.roster.find(request.person.id, Status.INVITED) else None


async def _open(request: Request, finished: Table) -> None:
    services, setup, run = request.services, finished.setup.without_decks(), finished.first_of_run
    place, computers = setup.place, len(finished.roster.computers)
    others, barred = finished.roster.company(), await services.bars.of(place.guild)
    host = others.pop(request.person.id)
    invited: list[Person] = [person for person in others.values() if person.id not in barred]
    if await services.tables.open_in(place.channel) is None:
        await open_for(request, setup, host, computers, invited, run)
        return
    parent = services.threads.channel_of(place)
    if parent is None:
        raise Denied(Why.NO_ROOM_FOR_REMATCH, channel=place.channel, game=setup.game)
    table = await open_in_thread(request, parent, setup, host, computers, invited, run)
    await request.tell(second_table.opened(table.setup.place.channel))


async def _accept(request: Request, finished: Table, waiting: Table) -> None:
    user, place = request.person.id, waiting.setup.place
    if waiting.roster.find(user) is None:
        if waiting.match:
            raise admission.outsider(waiting, Why.REMATCH_BEGUN, user)
        same_rules = waiting.setup == replace(finished.setup.without_decks(), place=place)
        if not (same_rules and len(waiting.roster.computers) == len(finished.roster.computers)):
            raise Denied(Why.NOT_THE_SAME, channel=place.channel)
    await join(request, await table_by_id(request, waiting.id))


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.REMATCH: _Rematches().rematch})
