"""/hand, and the controls that show it, sort it or play it when there is no choice."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.games.options import Value
from bot.screens.language import N_
from bot.screens.player import panel
from bot.screens.screen import Verb, action
from bot.tables import admission, seats
from bot.tables.roster import Status
from bot.tables.table import Table
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_table
from cogs.support.panels import change_and_show
from cogs.support.preferences import prefer
from cogs.support.request import Request
from cogs.support.taps import route


async def hand(request: Request, table: Table, *, note: str = "") -> None:
    _require_seat(request, table)
    step = partial(seats.come_back, person=request.person)
    await change_and_show(
        request, table, step if table.setup.place.public else seats.touch, note=note
    )


def _require_seat(request: Request, table: Table) -> None:
    table.require_open()
    if not table.roster.find(request.person.id, Status.WAITING):
        admission.seat_of(table, request.person.id)


async def hand_beneath(request: Request, table: Table) -> None:
    request.keep_dm()
    await hand(request, table)


async def auto_play(request: Request, table: Table, on: bool) -> None:
    await _prefer(request, table, {"auto_play": on}, panel.auto_play_is(on))


async def sort(request: Request, table: Table, order: Literal["suit", "rank"]) -> None:
    await _prefer(request, table, {"sort": order})


async def _prefer(request: Request, table: Table, chosen: dict[str, Value], note: str = "") -> None:
    _require_seat(request, table)
    # Their other messages follow the answer, which needs no redraw itself.
    request.hold_redraws(table, request.person.id)
    await prefer(request, chosen)
    await hand(request, table, note=note)


class Hand(commands.Cog):
    @app_commands.command(name="hand", description=N_("See your hand, privately"))
    @with_request
    async def show_hand(self, request: Request) -> None:
        await hand(request, await my_table(request, lambda table: action(Verb.HAND, table.id)))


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
