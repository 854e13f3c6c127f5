"""A channel has one table, so the next opens in a thread."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from weakref import WeakValueDictionary

from cachetools import LRUCache
from discord.ext import commands

from bot.games.game import AnyGame
from bot.games.options import Options, options_of
from bot.screens.language import speaking
from bot.screens.player import second_table
from bot.screens.screen import Verb
from bot.storage.messages.posts import Post
from bot.tables import admission
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied
from bot.tables.roster import Person
from bot.tables.setup import Place, Setup
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.delivery.transport.threads import Idle
from cogs.support.access import require_access, require_threads
from cogs.support.options import Given
from cogs.support.request import Request
from cogs.support.setups import setup_asked
from cogs.support.taps import route


async def offer(request: Request, setup: Setup, computers: int) -> None:
    here, user, blocker = await request.services.tables.at(request.channel), request.person.id, None
    try:
        require_threads(request)
    except Denied as refusal:
        blocker = refusal
    obstacle = admission.obstacle(here, user)
    await request.tell(
        second_table.offer(table_view(here), user, obstacle, setup, computers, blocker)
    )


class _Opener:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._opened: LRUCache[int | None, int] = LRUCache(1000)
        """The thread for each offer that has been taken, so that a double tap opens one."""

    async def new_table(
        self,
        request: Request,
        game: AnyGame,
        computers: int,
        practice: bool,
        hints: bool,
        clock: TurnTime,
        rule: str = "",
        value: str = "",
        rated: bool = True,
    ) -> None:
        parent, taken = require_threads(request), request.replacing
        model: type[Options] = game.rules
        asked = {each.name: each.read(value) for each in options_of(model) if each.name == rule}
        given: Given = {"practice": practice, "hints": hints, "clock": clock, "rated": rated}
        setup = await setup_asked(request, game, asked, given)
        async with self._turns.setdefault(parent, asyncio.Lock()):
            if taken not in self._opened:
                table = await open_in_thread(request, parent, setup, request.person, computers)
                self._opened[taken] = table.setup.place.channel
        await request.show(second_table.opened(self._opened[taken]))


async def open_in_thread(
    request: Request,
    parent: Place,
    setup: Setup,
    host: Person,
    computers: int,
    invited: Sequence[Person] | None = None,
    rematch_of: int | None = None,
) -> Table:
    services, may = request.services, request.interaction.app_permissions
    if not request.guild:
        may = await require_access(request, parent)
    await services.tables.require_room(parent.guild)
    # Before the thread, which would otherwise be left empty.
    await services.tables.seat_checks.require_welcome(parent.guild, host.id)
    in_use = services.threads.names_in(parent)
    with speaking(setup.language):
        names = (second_table.thread_name(setup, number) for number in count(2))
        name = next(name for name in names if name not in in_use)
    thread = await services.threads.open(parent, name, Idle.DAY)
    await request.remember_language()
    setup = replace(setup, place=Place(parent.guild, thread, parent=parent.channel))
    table = await request.open(setup, host, computers, invited, rematch_of)
    await services.sync.adopt(table, Post(thread, embeds=may.embed_links, files=may.attach_files))
    return table


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.NEW_TABLE: _Opener().new_table})
