"""Opening a table, arranging it, and dealing: /satti new and start, and the lobby's controls."""

from collections.abc import Mapping
from functools import partial

from discord.ext import commands

from bot.games.game import AnyGame, Level
from bot.games.options import Value
from bot.screens.lobby import HOUSE_RULES
from bot.screens.notices import Notice
from bot.screens.screen import Verb
from bot.storage.posts import EVERYONE, Post
from bot.storage.servers import TABLE
from bot.tables import lobby
from bot.tables.hall import Step
from bot.tables.options import TableRules
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Place, Setup, Stakes
from bot.tables.table import Table
from cogs.delivery.live.screens import public_screen
from cogs.seats import join
from cogs.support.access import require_access
from cogs.support.lookup import table_here
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route


async def new(
    request: Request, game: AnyGame, *, computers: int, practice: bool, asked: Mapping[str, Value]
) -> None:
    place = Place(request.guild, request.channel)
    setup = Setup(place, game, game.rules(), stakes=Stakes(practice=practice), asked=asked)
    await _open(request, setup, computers)


async def rematch(request: Request, table: Table) -> None:
    """The same game again. Each person taps for themselves, since joining means a DM."""
    try:
        await _open(request, table.setup, len(table.roster.computers))
    except Denied as refusal:
        latest = await table_here(request)
        same_lobby = latest.match is None and latest.setup.game is table.setup.game
        if refusal.why is not Why.CHANNEL_TAKEN or not same_lobby:
            raise
        await join(request, latest)


async def _open(request: Request, setup: Setup, computers: int) -> None:
    require_access(request)
    await request.remember_language()
    services, permissions = request.services, request.interaction.app_permissions
    house_rules = partial(services.servers.house_rules, request.guild)
    setup = setup.under(await house_rules(setup.game.name, setup.game.rules))
    setup = setup.with_table_rules(await house_rules(TABLE, TableRules))
    table = await services.hall.open(setup, [request.person], computers, request.interaction.id)
    request.hold_redraws(table, EVERYONE)
    post = Post(setup.place.channel, embeds=permissions.embed_links, files=permissions.attach_files)
    message = await request.announce(
        public_screen(table, post), embeds=post.embeds, otherwise=Notice.OPENED.screen
    )
    await services.courier.adopt(table, post._replace(message=message))


async def add_computer(request: Request, table: Table) -> None:
    await _arrange(request, table, partial(lobby.add_computer, by=request.person))


async def remove_computer(request: Request, table: Table) -> None:
    await _arrange(request, table, partial(lobby.remove_computer, by=request.person))


async def choose_level(request: Request, table: Table, level: Level) -> None:
    await _arrange(request, table, partial(lobby.choose_level, by=request.person, level=level))


async def choose_preset(request: Request, table: Table, choice: str) -> None:
    game, preset = table.setup.game, None if choice == HOUSE_RULES else choice
    house = await request.services.servers.house_rules(request.guild, game.name, game.rules)
    await _arrange(
        request, table, partial(lobby.choose_preset, by=request.person, house=house, preset=preset)
    )


async def _arrange(request: Request, table: Table, step: Step) -> None:
    await request.change(table, step)
    await request.acknowledge()


async def start(request: Request, table: Table) -> None:
    require_access(request)
    await change_and_show(request, table, partial(lobby.start, by=request.person))


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.REMATCH: rematch,
            Verb.ADD_COMPUTER: add_computer,
            Verb.REMOVE_COMPUTER: remove_computer,
            Verb.LEVEL: choose_level,
            Verb.PRESET: choose_preset,
            Verb.START: start,
        },
    )
