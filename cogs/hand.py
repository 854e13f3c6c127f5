"""/hand, and the controls that show it, sort it or play it when there is no choice."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.games.options import Value
from bot.screens.language import N_
from bot.screens.player import panel
from bot.screens.screen import Verb, action
from cogs.people import prefer
from cogs.support.dispatch import one_table, with_request
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def hand(request: Request, table_id: int, *, note: str = "") -> None:
    await show_panel(request, await request.app.play.hand(request.actor, table_id), note)


async def hand_beneath(request: Request, table_id: int) -> None:
    request.keep_dm()
    await hand(request, table_id)


async def auto_play(request: Request, table_id: int, on: bool) -> None:
    await _prefer(request, table_id, {"auto_play": on}, panel.auto_play_is(on))


async def sort(request: Request, table_id: int, order: Literal["suit", "rank"]) -> None:
    await _prefer(request, table_id, {"sort": order})


async def _prefer(
    request: Request, table_id: int, chosen: dict[str, Value], note: str = ""
) -> None:
    await request.app.play.require_seat(request.actor, table_id)
    # Their other messages follow the answer, which needs no redraw itself.
    request.hold_redraws(table_id, request.actor.id)
    await prefer(request, chosen)
    await hand(request, table_id, note=note)


class Hand(commands.Cog):
    """/hand."""

    @app_commands.command(name="hand", description=N_("See your hand, privately"))
    @with_request
    async def show_hand(self, request: Request) -> None:
        mine = request.app.find.mine(request.actor)
        await hand(request, await one_table(mine, lambda view: action(Verb.HAND, view.table.id)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Hand())
    route(
        bot,
        {
            Verb.HAND: hand,
            Verb.HAND_BENEATH: hand_beneath,
            Verb.SORT: sort,
            Verb.AUTO_PLAY: auto_play,
        },
    )
