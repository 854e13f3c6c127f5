"""Coming and going: /satti join, leave and kick."""

from functools import partial

from discord.ext import commands

from bot.screens.notices import Notice
from bot.screens.screen import Verb
from bot.tables import seats
from bot.tables.table import Table
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route


async def join(request: Request, table: Table) -> None:
    await request.remember_language()
    await change_and_show(request, table, partial(seats.join, person=request.person))


async def leave(request: Request, table: Table) -> None:
    await request.change(table, partial(seats.leave, person=request.person))
    await request.show(Notice.LEFT.screen)


async def kick(request: Request, table: Table, user: int) -> None:
    await request.change(table, partial(seats.kick, by=request.person, user=user))
    await request.show(Notice.KICKED.screen)


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.JOIN: join, Verb.LEAVE: leave, Verb.KICK: kick})
