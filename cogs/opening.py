"""Opening a table: /satti new or its button, New table in a thread, and Rematch."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache
from discord.ext import commands

from bot.app.house_rules import read_option
from bot.app.opening import ChannelTaken, NewTable, RematchOutcome
from bot.games.game import AnyGame
from bot.screens.player import my_tables
from bot.screens.player.notices import Notice
from bot.screens.screen import Private, Verb
from bot.screens.table import calls
from bot.tables.clock import TurnTime
from bot.tables.posts import EVERYONE
from bot.tables.refusals import Denied
from bot.tables.views import TableView
from cogs.calls import tell_guest
from cogs.delivery.live.calls import can_call
from cogs.delivery.live.screens import public_screen
from cogs.delivery.transport.answer import Token
from cogs.support.members import fetched
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def new(request: Request, asked: NewTable) -> None:
    try:
        view = await request.app.opening.here(request.actor, asked)
    except ChannelTaken as taken:
        await _offer_a_thread(request, taken, asked)
        return
    table, sync, may = view.table, request.services.sync, request.bot_may
    request.hold_redraws(table.id, EVERYONE)
    await sync.note_opening("table", table.id, request.interaction.token)
    channels, there = request.services.channels, table.roster.users
    calling = await can_call(request.app, channels, table.setup, there)
    screen = public_screen(view, embeds=may.embed_links, files=may.attach_files, can_call=calling)
    message = await request.announce(screen, embeds=may.embed_links, otherwise=Notice.OPENED.screen)
    await request.opened(table, message)
    sync.lend(table.id, Token(request.interaction, message))
    await _invite(request, table, asked)


async def open_by_a_tap(request: Request, game: AnyGame) -> None:
    request.require_may_post()
    await new(request, NewTable(game))


async def _invite(request: Request, table: TableView, asked: NewTable) -> None:
    if asked.invite and not await tell_guest(request, table, asked.invite.person.id):
        await request.tell(Private(calls.invited(asked.invite.person, told=False)))


async def _offer_a_thread(request: Request, taken: ChannelTaken, asked: NewTable) -> None:
    user, blocker = request.actor.id, None
    try:
        request.actor.channels.require_threads()
    except Denied as refusal:
        blocker = refusal
    company = asked.computers, asked.invite.person.id if asked.invite else 0
    await request.tell(
        my_tables.offer(taken.here, user, taken.obstacle, taken.setup, *company, blocker)
    )


async def rematch(request: Request, table_id: int) -> None:
    request.keep_dm()
    view, outcome = await request.app.opening.rematch(request.actor, table_id)
    if outcome is not RematchOutcome.JOINED:
        await request.opened(view.table)
    if outcome is RematchOutcome.OPENED_IN_THREAD:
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
        invited_only: bool = False,
        guest: int = 0,
    ) -> None:
        rules = {rule: read_option(game.name, rule, value)} if rule else {}
        invite = await fetched(request.interaction, guest) if guest else None
        asked = NewTable(
            game, computers, rules, practice, clock, hints, rated, invite, invited_only
        )
        parent, offer = request.actor.channels.require_threads(), request.replacing
        view = None
        async with self._locks.setdefault(parent, asyncio.Lock()):
            if offer not in self._threads:
                view = await request.app.opening.in_thread(request.actor, asked)
                await request.opened(view.table)
                self._threads[offer] = view.table.setup.channel
        await request.show(my_tables.opened(self._threads[offer]))
        if view:
            await _invite(request, view.table, asked)


async def setup(bot: commands.Bot) -> None:
    route(
        bot, {Verb.OPEN_TABLE: open_by_a_tap, Verb.NEW_TABLE: _Offers().take, Verb.REMATCH: rematch}
    )
