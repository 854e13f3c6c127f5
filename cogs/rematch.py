"""Rematch: the same people, computers and rules, at one tap each."""

from discord.ext import commands

from bot.screens.screen import Verb
from bot.tables.admission import only_by_the_draw
from bot.tables.refusals import Denied, Why
from bot.tables.result import tally_after
from bot.tables.roster import EXPECTED, Status
from bot.tables.table import Table
from cogs.lobby import open_for
from cogs.seats import join
from cogs.support.lookup import table_by_id
from cogs.support.request import Request
from cogs.support.taps import route


async def rematch(request: Request, finished: Table) -> None:
    """Each person taps for themselves, since joining means a DM. The first one is host."""
    request.keep_dm()
    if drawn := only_by_the_draw(finished):
        raise drawn
    others = finished.roster.company()
    host = others.pop(request.person.id, None)
    if host is None:
        raise Denied(Why.NOT_MY_MATCH, game=finished.setup.game)
    setup, computers = finished.setup.without_decks(), len(finished.roster.computers)
    try:
        await open_for(request, setup, host, computers, [*others.values()], tally_after(finished))
    except Denied:
        # Someone else got there first, or this is a second tap.
        latest = await request.services.hall.at(setup.place.channel)
        if latest.ending or not latest.roster.find(host.id, *EXPECTED):
            raise
        same = latest.setup == setup and len(latest.roster.computers) == computers
        if latest.roster.find(host.id, Status.INVITED) and not same:
            raise Denied(Why.NOT_THE_SAME, channel=setup.place.channel) from None
        await join(request, await table_by_id(request, latest.id))


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.REMATCH: rematch})
