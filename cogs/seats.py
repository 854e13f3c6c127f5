"""Coming and going: /satti join, leave, kick and host."""

from functools import partial

from discord.ext import commands

from bot.screens.player.notices import Notice
from bot.screens.player.seats import confirm_kick, confirm_leave, seatless
from bot.screens.screen import Verb
from bot.tables import seats, stopping
from bot.tables.service import Step
from bot.tables.table import Table
from bot.tables.views import past_position, table_view, view_of_ending
from cogs.support.access import require_sight
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.support.tournaments import follow_back, follow_out, note_ruling


async def join(request: Request, table: Table) -> None:
    if table.setup.place.public:
        await require_sight(request, table.setup.place)
    await request.remember_language()
    await follow_back(request, table)
    await change_and_show(request, table, partial(seats.join, person=request.person))


async def ask_to_leave(request: Request, table: Table, agreed: Agreed = None) -> None:
    """A control can be touched by accident, so it asks first where leaving has a cost."""

    def step(table: Table, now: float) -> Table:
        after = seats.leave(table, now, request.person)
        player = table.roster.find(request.person.id)
        if player and table.turn is not None:
            left, stopped = view_of_ending(after), view_of_ending(stopping.stopped(table))
            require_agreement(confirm_leave(left, stopped, player), agreed)
        return after

    await _leave(request, table, step)


async def leave(request: Request, table: Table) -> None:
    await _leave(request, table, partial(seats.leave, person=request.person))


async def _leave(request: Request, table: Table, step: Step) -> None:
    table = await request.change(table, step)
    await follow_out(request, table, request.person.id)
    last_deal = partial(past_position, table, table.deals_finished)
    await request.show(seatless(table_view(table), request.person.id, last_deal))


async def ask_to_kick(request: Request, table: Table, user: int, agreed: Agreed = None) -> None:
    def step(table: Table, now: float) -> Table:
        player = seats.kickable(table, request.person, user)
        require_agreement(confirm_kick(table_view(table), player, request.person.id), agreed)
        return seats.kick(table, now, request.person, user)

    await _kick(request, table, user, step)


async def kick(request: Request, table: Table, user: int) -> None:
    await _kick(request, table, user, partial(seats.kick, by=request.person, user=user))


async def _kick(request: Request, table: Table, user: int, step: Step) -> None:
    await request.change(table, step)
    await note_ruling(request, table)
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
            Verb.CONFIRM_LEAVE: ask_to_leave,
            Verb.HAND_OVER: hand_over,
            Verb.KICK: ask_to_kick,
            Verb.CONFIRM_KICK: ask_to_kick,
        },
    )
