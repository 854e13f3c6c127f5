"""Opening a table, arranging it, and dealing: /satti new and start, and the lobby's controls."""

from collections.abc import Sequence
from functools import partial

from discord.ext import commands

from bot.games.game import Level
from bot.screens.player.notices import Notice
from bot.screens.screen import Verb
from bot.screens.table.lobby import HOUSE_RULES, confirm_start
from bot.storage.messages.posts import EVERYONE, Post
from bot.tables import lobby
from bot.tables.clock import TurnTime
from bot.tables.roster import Person
from bot.tables.service import Step
from bot.tables.setup import Place, Setup
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.delivery.live.screens import public_screen
from cogs.delivery.transport.answer import Token
from cogs.support.access import require_access
from cogs.support.attaching import attach
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.panels import change_and_show, show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def new(request: Request, setup: Setup, computers: int) -> None:
    services, post = request.services, await _prepare(request, setup.place)
    table = await request.open(setup, request.person, computers)
    request.hold_redraws(table, EVERYONE)
    await services.openings.note("table", table.id, request.interaction.token)
    message = await request.announce(
        public_screen(table, post), embeds=post.embeds, otherwise=Notice.OPENED.screen
    )
    await services.sync.adopt(table, post._replace(message=message))
    services.sync.lend(table.id, Token(request.interaction, message))


async def open_for(
    request: Request,
    setup: Setup,
    host: Person,
    computers: int,
    invited: Sequence[Person],
    rematch_of: int,
) -> None:
    """A table that starts by itself. The answer is the host's panel, ready for the deal."""
    services, post = request.services, await _prepare(request, setup.place)
    table = await request.open(setup, host, computers, invited, rematch_of)
    request.hold_redraws(table, EVERYONE)
    await services.sync.adopt(table, post)
    await show_panel(request, await attach(request, table))


async def _prepare(request: Request, place: Place) -> Post:
    """Where a new table's message will go, and how much the bot may show there."""
    permissions = await require_access(request, place)
    await request.services.tables.require_room(place.guild)
    await request.remember_language()
    return Post(place.channel, embeds=permissions.embed_links, files=permissions.attach_files)


async def add_computer(request: Request, table: Table) -> None:
    await _arrange(request, table, partial(lobby.add_computer, by=request.person))


async def remove_computer(request: Request, table: Table) -> None:
    await _arrange(request, table, partial(lobby.remove_computer, by=request.person))


async def choose_level(request: Request, table: Table, level: Level) -> None:
    await _arrange(request, table, partial(lobby.choose_level, by=request.person, level=level))


async def choose_preset(request: Request, table: Table, choice: str) -> None:
    preset = None if choice == HOUSE_RULES else choice
    await _arrange(request, table, partial(lobby.choose_preset, by=request.person, preset=preset))


async def choose_clock(request: Request, table: Table, turn: TurnTime) -> None:
    await _arrange(request, table, partial(lobby.choose_clock, by=request.person, turn=turn))


async def choose_hints(request: Request, table: Table, on: bool) -> None:
    await _arrange(request, table, partial(lobby.choose_hints, by=request.person, friendly=on))


async def choose_rating(request: Request, table: Table, rated: bool) -> None:
    await _arrange(request, table, partial(lobby.choose_rating, by=request.person, rated=rated))


async def _arrange(request: Request, table: Table, step: Step) -> None:
    await request.change(table, step)
    await request.acknowledge()


async def start(request: Request, table: Table, agreed: Agreed = None) -> None:
    def step(table: Table, now: float) -> Table:
        after = lobby.start(table, now, request.person)
        if table.roster.invited:
            if agreed is None:
                request.keep_tapped()
            require_agreement(confirm_start(table_view(table)), agreed)
        return after

    await require_access(request, table.setup.place)
    await change_and_show(request, table, step)


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.ADD_COMPUTER: add_computer,
            Verb.REMOVE_COMPUTER: remove_computer,
            Verb.LEVEL: choose_level,
            Verb.CLOCK: choose_clock,
            Verb.FRIENDLY: choose_hints,
            Verb.RATED: choose_rating,
            Verb.PRESET: choose_preset,
            Verb.START: start,
            Verb.CONFIRM_START: start,
        },
    )
