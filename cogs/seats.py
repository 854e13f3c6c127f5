"""Coming and going: /satti join, leave, kick and host."""

from functools import partial

from discord.ext import commands

from bot.screens.player.notices import Notice
from bot.screens.player.seats import confirm_kick, confirm_leave, seatless
from bot.screens.screen import Verb
from bot.screens.table.calls import declined
from bot.tables.views import View
from cogs.support.dispatch import Agreed, asking
from cogs.support.panels import change_and_show, show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def join(request: Request, table_id: int) -> None:
    await change_and_show(request, request.app.seating.join(request.actor, table_id))


async def leave(request: Request, table_id: int) -> None:
    await _left(request, await request.app.seating.leave(request.actor, table_id))


async def ask_to_leave(request: Request, table_id: int, agreed: Agreed = None) -> None:
    """Leave by a control. That can be touched by accident, so it asks first if there is a cost."""
    confirm = asking(confirm_leave, agreed)
    await _left(request, await request.app.seating.leave(request.actor, table_id, confirm))


async def decline(request: Request, table_id: int) -> None:
    await request.app.seating.decline(request.actor, table_id)
    await request.show(declined())


async def _left(request: Request, view: View) -> None:
    await request.show(seatless(view.table, view.user, view.last_deal))


async def kick(request: Request, table_id: int, user: int) -> None:
    await request.app.seating.kick(request.actor, table_id, user)
    await request.show(Notice.KICKED.screen)


async def ask_to_kick(request: Request, table_id: int, user: int, agreed: Agreed = None) -> None:
    confirm = asking(partial(confirm_kick, by=request.actor.id), agreed)
    await request.app.seating.kick(request.actor, table_id, user, confirm)
    await request.show(Notice.KICKED.screen)


async def hand_over(request: Request, table_id: int, user: int) -> None:
    view = await request.app.seating.hand_over(request.actor, table_id, user)
    if request.tapped and not view.table.deal_number:
        # In the lobby the menu is on the host's panel.
        await show_panel(request, view)
    else:
        await request.show(Notice.HANDED_OVER.screen)


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.JOIN: join,
            Verb.DECLINE: decline,
            Verb.LEAVE: ask_to_leave,
            Verb.CONFIRM_LEAVE: ask_to_leave,
            Verb.HAND_OVER: hand_over,
            Verb.KICK: ask_to_kick,
            Verb.CONFIRM_KICK: ask_to_kick,
        },
    )
