"""Running a table: /table, the More menu, Stop here, and /satti pause, resume and end."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.screens import refusals
from bot.screens.language import N_
from bot.screens.player import menus
from bot.screens.player.menus import confirm_end, confirm_stop, instead_of_ending
from bot.screens.player.notices import Notice
from bot.screens.screen import Verb
from bot.tables.refusals import Denied, Why
from cogs.support.dispatch import Agreed, asking, with_request
from cogs.support.options import servers_only
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def more(request: Request, table_id: int) -> None:
    table, person, may_pause = await request.app.play.powers(request.actor, table_id)
    await request.tell(menus.more(table, person, may_pause=may_pause))


async def pause(request: Request, table_id: int) -> None:
    view = await request.app.play.pause(request.actor, table_id)
    await (show_panel(request, view) if view.seat else request.show(Notice.PAUSED.screen))


async def resume(request: Request, table_id: int) -> None:
    view = await request.app.play.resume(request.actor, table_id)
    await (show_panel(request, view) if view.seat else request.show(Notice.RESUMED.screen))


async def end(request: Request, table_id: int, agreed: Agreed = None) -> None:
    user = request.actor.id
    confirm = asking(partial(confirm_end, user=user), agreed)
    try:
        view = await request.app.play.end(request.actor, table_id, confirm)
    except Denied as refusal:
        table = request.table if refusal.why is Why.HOST_OR_MODERATOR else None
        if not (table and table.deal_number and table.setup.can_stop and table.roster.find(user)):
            raise
        await request.tell(instead_of_ending(table, refusals.worded(refusal, None)))
        return
    if view.table.setup.channel:
        await request.show(Notice.CLOSED.screen)
    else:
        # There is no public message to offer the next match.
        await show_panel(request, view)


async def stop(request: Request, table_id: int, agreed: Agreed = None) -> None:
    if agreed is None:
        # The question comes beneath a hand, and does not take its place.
        request.keep_tapped()
    confirm = asking(partial(confirm_stop, user=request.actor.id), agreed)
    await show_panel(request, await request.app.play.stop(request.actor, table_id, confirm))


async def play_on(request: Request, table_id: int) -> None:
    await show_panel(request, await request.app.play.play_on(request.actor, table_id))


async def cancel(request: Request) -> None:
    """Take the other answer to every confirmation."""
    await request.show(Notice.CANCELLED.screen)


class Tables(commands.Cog):
    """/table."""

    @app_commands.command(
        name="table", description=N_("Bring the table down to the end of the chat")
    )
    @servers_only
    @with_request
    async def bring_down(self, request: Request) -> None:
        tournaments = request.services.sync.mains_in(request.actor.here.id, "tournament")
        if tournaments and not await request.app.find.is_taken(request.actor):
            await request.tell(Notice.TOURNAMENT_COMING_DOWN.screen)
            for tournament in tournaments:
                tournament.bring_down()
            return
        table = await request.app.find.open_table(request.actor)
        await request.tell(Notice.COMING_DOWN.screen)
        if subject := request.services.sync.table(table.id):
            subject.main.bring_down()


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
