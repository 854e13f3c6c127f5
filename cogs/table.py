"""Running a table: /table, the More menu, Stop here, and /satti pause, resume and end."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.screens import refusals
from bot.screens.language import N_
from bot.screens.player import menus
from bot.screens.player.notices import Notice
from bot.screens.player.stopping import confirm_end, confirm_stop, instead_of_ending
from bot.screens.screen import Verb
from bot.tables import play, stopping
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view, view_of_ending
from cogs.support.access import require_access
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.dispatch import with_request
from cogs.support.lookup import table_here
from cogs.support.options import (
    servers_only,
)
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.support.tournaments import note_ruling


async def more(request: Request, table: Table) -> None:
    table.require_open()
    may_pause = table.may_pause_again(request.person.id)
    await request.tell(menus.more(table_view(table), request.person, may_pause=may_pause))


async def pause(request: Request, table: Table) -> None:
    await request.change(table, partial(play.pause, by=request.person))
    await request.show(Notice.PAUSED.screen)


async def resume(request: Request, table: Table) -> None:
    await require_access(request, table.setup.place)
    step = partial(play.resume, by=request.person)
    if table.roster.find(request.person.id):
        await change_and_show(request, table, step)
    else:
        await request.change(table, step)
        await request.show(Notice.RESUMED.screen)


async def end(request: Request, table: Table, agreed: Agreed = None) -> None:
    person = request.person

    def step(table: Table, now: float) -> Table:
        after = play.end(table, now, person)
        if table.match:
            require_agreement(confirm_end(view_of_ending(after), person.id), agreed)
        return after

    if not table.setup.place.public:
        # There is no public message to offer the next match.
        await change_and_show(request, table, step)
        return
    try:
        await request.change(table, step)
    except Denied as refusal:
        may_stop = table.match and table.setup.can_stop and table.roster.find(person.id)
        if not (may_stop and refusal.why is Why.HOST_OR_MODERATOR):
            raise
        await request.tell(instead_of_ending(table_view(table), refusals.worded(refusal, None)))
    else:
        await note_ruling(request, table)
        await request.show(Notice.CLOSED.screen)


async def stop(request: Request, table: Table, agreed: Agreed = None) -> None:
    def step(table: Table, now: float) -> Table:
        after = stopping.agree(table, now, request.person)
        stopped = view_of_ending(stopping.stopped(after))
        require_agreement(confirm_stop(stopped, request.person.id), agreed)
        return after

    if agreed is None:
        # The question comes beneath a hand, and does not take its place.
        request.keep_tapped()
    await change_and_show(request, table, step)


async def play_on(request: Request, table: Table) -> None:
    await change_and_show(request, table, partial(stopping.play_on, by=request.person))


async def cancel(request: Request) -> None:
    """The other answer to every confirmation."""
    await request.show(Notice.CANCELLED.screen)


class Tables(commands.Cog):
    @app_commands.command(
        name="table", description=N_("Bring the table down to the end of the chat")
    )
    @servers_only
    @with_request
    async def bring_down(self, request: Request) -> None:
        tournament = request.services.herald.open_in(request.channel)
        if tournament and not await request.services.tables.open_in(request.channel):
            await request.tell(Notice.TOURNAMENT_COMING_DOWN.screen)
            tournament.bring_down()
            return
        table = await table_here(request)
        table.require_open()
        await request.tell(Notice.COMING_DOWN.screen)
        request.services.sync.bring_down(table.id)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Tables())
    route(
        bot,
        {
            Verb.MORE: more,
            Verb.PAUSE: pause,
            Verb.RESUME: resume,
            Verb.END: end,
            Verb.CONFIRM_END: end,
            Verb.STOP: stop,
            Verb.PLAY_ON: play_on,
            Verb.CANCEL: cancel,
        },
    )
