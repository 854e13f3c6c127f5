"""Coming and going: /satti join, leave, kick and host."""

from functools import partial

from discord.ext import commands

from bot.screens.notices import Notice
from bot.screens.screen import Verb
from bot.screens.seats import confirm_kick, confirm_leave, seatless
from bot.tables import play, seats
from bot.tables.table import Table
from bot.tables.views import past_position, table_view
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.support.tournaments import follow_back, follow_out


async def join(request: Request, table: Table) -> None:
    await request.remember_language()
    await follow_back(request, table)
    await change_and_show(request, table, partial(seats.join, person=request.person))


async def ask_to_leave(request: Request, table: Table) -> None:
    """A control can be touched by accident, so it asks first where leaving has a cost."""
    player = table.roster.find(request.person.id)
    if player and table.turn is not None:
        if_ended = play.result_if_ended(table, request.person.id)
        await request.show(confirm_leave(table_view(table), player, if_ended))
    else:
        await leave(request, table)


async def leave(request: Request, table: Table) -> None:
    table = await request.change(table, partial(seats.leave, person=request.person))
    await follow_out(request, table, request.person.id)
    last_deal = partial(past_position, table, table.deals_finished)
    await request.show(seatless(table_view(table), request.person.id, last_deal))


async def ask_to_kick(request: Request, table: Table, user: int) -> None:
    await request.show(confirm_kick(table_view(table), seats.kickable(table, request.person, user)))


async def kick(request: Request, table: Table, user: int) -> None:
    await request.change(table, partial(seats.kick, by=request.person, user=user))
    await follow_out(request, table, user)
    await request.show(Notice.KICKED.screen)


async def hand_over(request: Request, table: Table, user: int) -> None:
    step = partial(seats.hand_over, by=request.person, user=user)
    if request.tapped and not table.match:
        # In the lobby the menu is on the host's panel.
        await change_and_show(request, table, step)
    else:
        await request.change(table, step)
        await request.show(Notice.HANDED_OVER.screen)


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.JOIN: join,
            Verb.LEAVE: ask_to_leave,
            Verb.CONFIRM_LEAVE: leave,
            Verb.HAND_OVER: hand_over,
            Verb.KICK: ask_to_kick,
            Verb.CONFIRM_KICK: kick,
        },
    )
