"""Opening a table: /satti new, New table in a thread, and Rematch."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache
from discord.ext import commands

from bot.app.house_rules import read_option
from bot.app.opening import ChannelTaken, NewTable, Outcome
from bot.games.game import AnyGame
from bot.screens.player import my_tables
from bot.screens.player.notices import Notice
from bot.screens.screen import Verb
from bot.tables.clock import TurnTime
from bot.tables.posts import EVERYONE
from bot.tables.refusals import Denied
from cogs.delivery.live.screens import public_screen
from cogs.delivery.transport.answer import Token
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def new(request: Request, asked: NewTable) -> None:
    try:
        view = await request.app.opening.here(request.actor, asked)
    except ChannelTaken as taken:
        await _offer_a_thread(request, taken, asked.computers)
        return
    table, sync, may = view.table, request.services.sync, request.bot_may
    request.hold_redraws(table.id, EVERYONE)
    await sync.note_opening("table", table.id, request.interaction.token)
    screen = public_screen(table, view.hands, embeds=may.embed_links, files=may.attach_files)
    message = await request.announce(screen, embeds=may.embed_links, otherwise=Notice.OPENED.screen)
    await request.opened(table, message)
    sync.lend(table.id, Token(request.interaction, message))


async def _offer_a_thread(request: Request, taken: ChannelTaken, computers: int) -> None:
    user, blocker = request.actor.id, None
    try:
        request.actor.channels.require_threads()
    except Denied as refusal:
        blocker = refusal
    await request.tell(
        my_tables.offer(taken.here, user, taken.obstacle, taken.setup, computers, blocker)
    )


async def rematch(request: Request, table_id: int) -> None:
    request.keep_dm()
    view, outcome = await request.app.opening.rematch(request.actor, table_id)
    if outcome is not Outcome.JOINED:
        await request.opened(view.table)
    if outcome is Outcome.OPENED_IN_THREAD:
        await request.tell(my_tables.opened(view.table.setup.channel))
    else:
        await show_panel(request, view)


class _Offers:
    """Takes up each offer of a table in a thread once, however often it is tapped."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._threads: LRUCache[int | None, int] = LRUCache(1000)

    async def take(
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
        rules = {rule: read_option(game.name, rule, value)} if rule else {}
        asked = NewTable(game, computers, rules, practice, clock, hints, rated)
        parent, offer = request.actor.channels.require_threads(), request.replacing
        async with self._locks.setdefault(parent, asyncio.Lock()):
            if offer not in self._threads:
                view = await request.app.opening.in_thread(request.actor, asked)
                await request.opened(view.table)
                self._threads[offer] = view.table.setup.channel
        await request.show(my_tables.opened(self._threads[offer]))


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.NEW_TABLE: _Offers().take, Verb.REMATCH: rematch})
