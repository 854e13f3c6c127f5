"""The public messages: the one live table, and the results that it leaves behind."""

from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.table import results
from bot.storage.messages.posts import Post, PostKey
from bot.tables.ending import Ending
from bot.tables.setup import Channel
from bot.tables.store import Unavailable
from bot.tables.views import TableView, Views
from cogs.delivery.live.message import UNKNOWN, Feed
from cogs.delivery.live.posted import Posted
from cogs.delivery.live.screens import public_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Token
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.outbox import Priority

BURIED_AFTER = 8
"""Messages of chat."""
_RENEW_AFTER = timedelta(minutes=10)


def _can_post(table: TableView) -> bool:
    shut_out = table.ending is Ending.GONE or (table.clock.no_access and not table.ending)
    return bool(table.setup.channel) and not shut_out


class InChannel(Posted[Public]):
    @asynccontextmanager
    async def minding_access(self, table: TableView) -> AsyncIterator[None]:
        """Pause the table if the channel is shut to the bot, and close it if it is gone."""
        try:
            yield
        except Undelivered as error:
            fault = error.fault
            if fault not in (Fault.CHANNEL_GONE, Fault.NO_ACCESS, Fault.NOT_EDITABLE):
                raise
            gone = fault is Fault.CHANNEL_GONE
            table = await self.services.app.servers.shut_out(table.id, for_good=gone)
            if table.running:
                # A tournament's table plays on, and is shown as soon as it can be.
                error.fault = Fault.TRANSIENT
                raise
            self.shown = self.wanted(table)


class Board(InChannel):
    """`post.deal` counts the results that have been left in the channel."""

    def __init__(self, feed: Feed, services: DeliveryServices, posted: Callable[[], None]) -> None:
        """`posted` is called whenever the table has become the last message in its channel."""
        super().__init__(feed, services, PostKey("table"))
        if not feed.table.setup.channel:
            self.shown = None
        self.posted = posted
        self._summons = 0
        self._token: Token[Public] | None = None
        self._behind_since: float | None = None

    def note_change(self) -> None:
        behind = self.shown != self.wanted(self.feed.table)
        self._behind_since = (self._behind_since or self.services.app.now()) if behind else None

    def bring_down(self) -> None:
        self.feed.seen.chat = BURIED_AFTER
        self._summons += 1
        self.feed.requeue(self)

    def look_again(self) -> None:
        """It may be gone or out of reach, which an edit will show."""
        self.shown, self._token = UNKNOWN, None
        self.feed.requeue(self)

    def wants_token(self, tapped: int) -> bool:
        token = self._usable_token()
        return tapped == self.post.message and not (token and token.age < _RENEW_AFTER)

    def borrow(self, token: Token[Public]) -> None:
        if token.message and token.message == self.post.message:
            self._token = token
            self.feed.requeue(self)

    async def adopt(self, table: TableView, post: Post) -> None:
        if post.message:
            self.post = post
            self.shown = self.wanted(table)
            await self._save_now_or_later(post)
        else:
            await self.note_permissions(embeds=post.embeds, files=post.files)

    async def note_permissions(self, *, embeds: bool, files: bool) -> None:
        if (post := self.post._replace(embeds=embeds, files=files)) != self.post:
            await self._save_now_or_later(post)

    def wanted(self, table: TableView) -> Hashable:
        if not _can_post(table):
            return None
        setup, clock = table.setup, table.clock
        return (
            (setup.preset, setup.level, setup.timing, setup.stakes),
            table.roster,
            table.ending,
            table.moment,
            (table.turn_ends_at, clock.paused_at, clock.no_access),
            (self._summons, self.post.embeds, self.post.files),
        )

    def priority_for(self, table: TableView) -> Priority:
        restarted = self.shown is UNKNOWN and self.post.message and not self.feed.changed
        return Priority.EARLY_PRECAUTION if restarted else Priority.TABLE

    def metered(self) -> bool:
        return self._usable_token() is None

    async def catch_up(self, views: Views) -> None:
        table = views.table
        since, began = self._behind_since, self.services.app.now()
        await super().catch_up(views)
        if since and self.shown == self.wanted(table):
            self.services.metrics.table_lag.observe(self.services.app.now() - since)
            # Any change that is still to be shown came while this one was on its way.
            self._behind_since = began
            self.note_change()

    async def deliver(self, views: Views) -> None:
        table = views.table
        if not _can_post(table):
            self.shown = None
            return
        async with self.minding_access(table):
            if self.post.deal < len(table.scores):
                await self._leave_result(views)
            else:
                screen = public_screen(
                    table, views.hands, embeds=self.post.embeds, files=self.post.files
                )
                self.shown = await self._show(table, screen)

    def give_up(self, table: TableView) -> None:
        if self.post.deal < len(table.scores):
            # A result that cannot be shown must not keep the table from being shown.
            self.post = self.post._replace(deal=self.post.deal + 1)
        else:
            super().give_up(table)

    def _usable_token(self) -> Token[Public] | None:
        """A token works even where the bot is shut out, which only its own edit would show."""
        token, place = (
            self._token,
            Channel(self.feed.table.setup.server, self.feed.table.setup.channel),
        )
        usable = (
            token is not None
            and token.alive
            and token.message == self.post.message
            and self.feed.seen.chat < BURIED_AFTER
            and self.services.channels.looks_open(place)
        )
        return token if usable else None

    async def _save_now_or_later(self, post: Post) -> None:
        """Someone is waiting for an answer, which must not fail for the sake of this."""
        with suppress(Unavailable):
            await self.save(post)

    async def _leave_result(self, views: Views) -> None:
        """The live table becomes the deal's result, and the next deal starts beneath it."""
        table = views.table
        if await self._moved_elsewhere():
            return
        with speaking(table.setup.language):
            result = results.deal_result(views.deal_end(self.post.deal + 1))
        if await self._show(table, result) is not UNKNOWN:
            await self.save(self.post._replace(message=None, deal=self.post.deal + 1))

    async def _show(self, table: TableView, screen: Public) -> Hashable:
        """Returns the mark of what is now shown."""
        old, renderer = self.post, self.services.renderer
        buried = self.feed.seen.chat >= BURIED_AFTER
        mark = self.wanted(table)
        message = await renderer.render(screen, embeds=old.embeds, pictures=old.files)
        if not buried and (token := self._usable_token()):
            if await token.edit(message) is None:
                return mark
            self._token = None
            return UNKNOWN
        if buried:
            # Deleted first, so that not even a crash can leave two live copies.
            await self.delete(self.post)
            fault: Fault | None = Fault.MESSAGE_GONE
        else:
            fault = await self.edit(message)
        if fault is None:
            return mark
        if await self._moved_elsewhere() or await self._found_opening(table):
            return UNKNOWN
        # Only the first copy notifies.
        called = screen.call.users if screen.call and not old.message else ()
        pinged = await self.services.people.wanting_pings(called)
        sent = await self.send(table.setup.channel, message, old.deal, pinged)
        self.feed.seen.chat = 0
        # A result has the next table, or the final message, yet to come beneath it.
        if old.deal == len(table.scores):
            self.posted()
        await self.save(self.post._replace(channel=table.setup.channel, message=sent))
        if fault is Fault.NOT_EDITABLE:
            await self.delete(old)
        return mark

    async def _moved_elsewhere(self) -> bool:
        """Whether another process, as in a deploy on PostgreSQL, has posted further than this."""
        stored = (await self.services.posts.of(self.feed.table.id)).get(self.key, Post())
        ahead = (stored.deal, stored.message or 0) > (self.post.deal, self.post.message or 0)
        if ahead:
            self.post, self.feed.seen.chat = stored, 0
        return ahead

    async def _found_opening(self, table: TableView) -> bool:
        if self.post.message or self.post.deal:
            return False
        if found := await self.services.opening_message("table", table.id):
            await self.save(self.post._replace(channel=table.setup.channel, message=found))
        return found is not None
