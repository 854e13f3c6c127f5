"""Keeps each table's messages in step with it for as long as they are needed."""

import logging
from collections.abc import Container, Hashable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import NamedTuple

from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private, Public
from bot.storage.messages import posts
from bot.storage.messages.openings import Kind
from bot.storage.messages.posts import Listed, Post, PostKey
from bot.tables.options import Preferences
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from bot.tables.views import TableView, View, Views
from cogs.delivery.live.holds import Holds
from cogs.delivery.live.message import Seen
from cogs.delivery.live.screens import Settled, deal_over, mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.live.table_messages import TableMessages
from cogs.delivery.transport.answer import FADES_AFTER, Answer, Token

log = logging.getLogger(__name__)

EVERYONE = posts.EVERYONE
_RETRY_AFTER = 10


class Viewer(NamedTuple):
    """Someone who is to be answered with their hand."""

    preferences: Preferences
    in_dm: bool
    replacing: int | None
    """The message that the answer will take the place of."""


class MessageSync:
    """What it is told of a table that is over, or that another process looks after, it ignores."""

    def __init__(self, services: DeliveryServices) -> None:
        self._services = services
        self._timers = Timers()
        self._holds = Holds(self._requeue)
        self._tables: dict[int, TableMessages] = {}
        self._unfound: dict[int, list[Views]] = {}
        """The first and latest state of tables whose messages have yet to be read."""
        self._seen: dict[int, Seen] = {}
        """For each channel with a table."""
        services.app.feed.watch_tables(self.show)

    def show(self, views: Views) -> None:
        table = views.table
        if messages := self._tables.get(table.id):
            messages.update(views)
        else:
            if table.id not in self._unfound:
                self._timers.run(partial(self.find_messages, table.id))
                self._unfound[table.id] = []
            self._unfound[table.id][1:] = [views]

    async def find_messages(self, table_id: int) -> None:
        """Now, rather than in the background. If they cannot be found, play goes on without."""
        if table_id not in self._unfound:
            return
        try:
            stored = await self._services.posts.of(table_id)
        except Unavailable as error:
            log.log(error.log_level, "table=%d: its messages were not found: %s", table_id, error)
            for views in self._unfound.get(table_id, ()):
                self.look_later(views.table.setup.channel)
            self._timers.set(table_id, _RETRY_AFTER, partial(self.find_messages, table_id))
        else:
            self._found(table_id, stored)

    def note_tables(self, listed: Iterable[Listed]) -> None:
        for each in listed:
            self._seen.setdefault(each.channel, Seen(each.table))

    def is_behind(self, listed: Listed) -> bool:
        """Whether it has yet to hear of that state of the table."""
        messages, seen = self._tables.get(listed.table), self._seen.get(listed.channel)
        if messages:
            return messages.table.version < listed.version
        return not seen or (seen.table, seen.at_rest) != (listed.table, listed.version)

    def let_idle_tables_go(self) -> None:
        for messages in list(self._tables.values()):
            if not self._services.app.feed.is_in_use(messages.table.id):
                messages.requeue()

    def hold(self, table_id: int, reader: int) -> AbstractContextManager[None]:
        return self._holds.hold(table_id, reader)

    async def note_opening(self, kind: Kind, opened: int, token: str) -> None:
        await self._services.openings.note(kind, opened, token)

    async def adopt(
        self, table: TableView, message: int | None, *, embeds: bool, files: bool
    ) -> None:
        """Take the answer that shows a table just opened, if there was one, as its live message."""
        self._found(table.id, {})
        if messages := self._tables.get(table.id):
            await messages.board.adopt(table, Post(table.setup.channel, message, 0, embeds, files))

    def wants_token(self, table_id: int, tapped: int) -> bool:
        """Whether it is worth a slower answer to be lent the token of a tap on that message."""
        messages = self._tables.get(table_id)
        wanted = messages and messages.board.wants_token(tapped)
        return bool(wanted) and self._services.outbox.is_short_of_requests

    def lend(self, table_id: int, token: Token[Public]) -> None:
        if messages := self._tables.get(table_id):
            messages.board.borrow(token)

    async def note_permissions(self, table_id: int, *, embeds: bool, files: bool) -> None:
        if messages := self._tables.get(table_id):
            await messages.board.note_permissions(embeds=embeds, files=files)

    def note_chat(self, channel: int) -> None:
        if seen := self._seen.get(channel):
            seen.chat += 1

    async def note_blanked(self, channel: int, message: int) -> None:
        messages = await self._woken_in(channel)
        if messages and messages.board.post.message == message:
            messages.board.bring_down()

    async def note_deleted(self, channel: int, deleted: Container[int]) -> None:
        messages = await self._woken_in(channel)
        if messages and messages.board.post.message in deleted:
            messages.board.look_again()

    async def note_closed(self, thread: int) -> None:
        """Post in a thread that was closed, which reopens it or shows that it is locked."""
        messages = await self._woken_in(thread)
        if messages and messages.table.running:
            messages.board.look_again()

    async def _woken_in(self, channel: int) -> TableMessages | None:
        """Return the messages of a channel's open table. Most have none, and cost no query."""
        seen, feed = self._seen.get(channel), self._services.app.feed
        if seen is None:
            return None
        try:
            if not feed.is_in_use(seen.table):
                await feed.wake(seen.table)
        except Unavailable:
            self.look_later(channel)
        except Denied:
            return None
        await self.find_messages(seen.table)
        messages = self._tables.get(seen.table)
        return messages if messages and not messages.table.ending else None

    def look_later(self, channel: int) -> None:
        """News of an idle table may have been missed, so its messages are all to be redrawn."""
        if seen := self._seen.get(channel):
            seen.at_rest = None

    def bring_down(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.board.bring_down()

    def panel_for(self, view: View, viewer: Viewer, note: str = "") -> tuple[Private, Hashable]:
        """The screen to answer with, and a mark of what it shows, for `keep_live`."""
        table, user, (preferences, in_dm, replacing) = view.table, view.user, viewer
        messages = self._tables.get(table.id)
        dm = messages.tapped_dm(user, replacing) if messages else None
        if dm and dm.is_outdealt(table):
            return deal_over(view.deal_end(dm.post.deal)), Settled(dm.post.deal)
        follows = Follows.EVERY_MOVE if messages else Follows.NOTHING
        framing = Framing(preferences, in_dm, follows, note=note)
        screen = private_screen(self._services.drafts, view, framing)
        return screen, mark_of(table, user, follows)

    def keep_live(self, table_id: int, user: int, answer: Answer, mark: Hashable) -> None:
        if messages := self._tables.get(table_id):
            messages.answered(user, answer, mark)
            last_edit = FADES_AFTER.total_seconds() + 1
            self._timers.set(
                (table_id, answer.in_dm, user), last_edit, partial(self._fade, table_id)
            )

    async def redraw_for(self, table_id: int, user: int) -> None:
        """After a person has changed their preferences."""
        await self.find_messages(table_id)
        if messages := self._tables.get(table_id):
            messages.restyle(user)

    async def close(self) -> None:
        await self._timers.close()
        await self._services.outbox.close()

    def _found(self, table_id: int, stored: dict[PostKey, Post]) -> None:
        states = self._unfound.pop(table_id, None)
        # A closed table's posts are cleared once they show how it ended.
        if not states or (states[-1].table.ending and not stored):
            return
        first, channel = states[0], states[0].table.setup.channel
        seen = self._seen.get(channel)
        if seen is None or seen.table != table_id:
            seen = Seen(table_id)
        if channel and not first.table.ending:
            self._seen[channel] = seen
        messages = TableMessages(first, stored, seen, self._services, self._holds, self._settled)
        self._tables[table_id] = messages
        messages.update(states[-1])
        messages.requeue()

    def _requeue(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.requeue()

    async def _fade(self, table_id: int) -> None:
        self._requeue(table_id)

    def _settled(self, messages: TableMessages) -> None:
        """Its messages are up to date, and nobody is at it."""
        table = messages.table
        if self._tables.get(table.id) is not messages:
            return
        del self._tables[table.id]
        if not table.ending:
            messages.seen.at_rest = table.version
            return
        if self._seen.get(table.setup.channel) is messages.seen:
            del self._seen[table.setup.channel]
        self._timers.run(partial(self._clear, table.id))

    async def _clear(self, table_id: int) -> None:
        # If this fails, the last messages are merely redrawn at the next start.
        with suppress(Unavailable):
            await self._services.posts.clear(table_id)
