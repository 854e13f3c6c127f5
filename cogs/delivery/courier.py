"""Watches the hall, and keeps each table's messages alive for as long as they are needed."""

import logging
from collections.abc import Container, Hashable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import NamedTuple

from bot.screens.panel import Follows, Framing
from bot.screens.screen import Private
from bot.storage.posts import Post, PostKey
from bot.tables.options import Preferences
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.timers import Timers
from cogs.delivery.live.holds import Holds
from cogs.delivery.live.screens import Settled, deal_over, mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.live.table_messages import TableMessages
from cogs.delivery.transport.answer import FADES_AFTER, Answer

log = logging.getLogger(__name__)

_RETRY_AFTER = 10


class Viewer(NamedTuple):
    """Someone who is to be answered with their hand."""

    user: int
    preferences: Preferences
    in_dm: bool
    replacing: int | None
    """The message that the answer will take the place of."""


class Courier:
    """What it is told of a table that is over, or that another process looks after, it ignores."""

    def __init__(self, services: DeliveryServices) -> None:
        self._services = services
        self._timers = Timers()
        self._holds = Holds(self._review)
        self._tables: dict[int, TableMessages] = {}
        self._unfound: dict[int, Table] = {}
        """Tables whose messages have yet to be read from the database."""
        services.hall.watch(self.show)

    def show(self, table: Table) -> None:
        if messages := self._tables.get(table.id):
            messages.update(table)
        else:
            if table.id not in self._unfound:
                self._timers.run(partial(self.find_messages, table.id))
            self._unfound[table.id] = table

    async def find_messages(self, table_id: int) -> None:
        """Now, rather than in the background. If they cannot be found, play goes on without."""
        if table_id not in self._unfound:
            return
        try:
            stored = await self._services.posts.of(table_id)
        except Unavailable as error:
            log.log(error.log_level, "table=%d: its messages were not found: %s", table_id, error)
            self._timers.set(table_id, _RETRY_AFTER, partial(self.find_messages, table_id))
        else:
            self._found(table_id, stored)

    async def finish_off(self) -> None:
        """Show how the tables ended that closed just before the bot last stopped."""
        hall = self._services.hall
        for table_id in await self._services.posts.left_over():
            with suppress(Denied):
                table = await hall.get(table_id)
                if hall.owns(table.setup.place.guild):
                    self.show(table)

    def hold(self, table_id: int, reader: int) -> AbstractContextManager[None]:
        return self._holds.hold(table_id, reader)

    async def adopt(self, table: Table, post: Post) -> None:
        """Take the answer that shows a table just opened, if there was one, as its live message."""
        self._found(table.id, {})
        if messages := self._tables.get(table.id):
            await messages.board.adopt(table, post)

    async def note_permissions(self, table_id: int, *, embeds: bool, files: bool) -> None:
        if messages := self._tables.get(table_id):
            await messages.board.note_permissions(embeds=embeds, files=files)

    def note_chat(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.board.chat += 1

    def note_blanked(self, table_id: int, message: int) -> None:
        messages = self._tables.get(table_id)
        if messages and messages.board.post.message == message:
            messages.board.bring_down()

    def note_deleted(self, table_id: int, deleted: Container[int]) -> None:
        messages = self._tables.get(table_id)
        if messages and messages.board.post.message in deleted:
            messages.board.look_again()

    def look_again(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.board.look_again()

    def bring_down(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.board.bring_down()

    def panel_for(self, table: Table, viewer: Viewer, note: str = "") -> tuple[Private, Hashable]:
        """The screen to answer with, and a mark of what it shows, for `keep_live`."""
        user, preferences, in_dm, replacing = viewer
        messages = self._tables.get(table.id)
        dm = messages.tapped_dm(user, replacing) if messages else None
        if dm and dm.is_outdealt(table):
            return deal_over(table, dm.post.deal), Settled(dm.post.deal)
        follows = Follows.EVERY_MOVE if messages else Follows.NOTHING
        framing = Framing(preferences, in_dm, follows, note=note)
        screen = private_screen(self._services.drafts, table, user, framing)
        return screen, mark_of(table, user, follows)

    def keep_live(self, table_id: int, user: int, answer: Answer, mark: Hashable) -> None:
        if messages := self._tables.get(table_id):
            messages.answered(user, answer, mark)
            last_edit = FADES_AFTER.total_seconds() + 1
            self._timers.set(
                (table_id, answer.in_dm, user), last_edit, partial(self._fade, table_id)
            )

    def redraw_for(self, user: int) -> None:
        """After a person has changed their preferences."""
        for messages in list(self._tables.values()):
            if messages.table.roster.has_played(user):
                messages.restyle(user)

    async def close(self) -> None:
        await self._timers.close()
        await self._services.outbox.close()
        self._services.composer.close()

    def _found(self, table_id: int, stored: dict[PostKey, Post]) -> None:
        table = self._unfound.pop(table_id, None)
        # A closed table's posts are cleared once they show how it ended.
        if table and (stored or not table.ending):
            messages = TableMessages(table, stored, self._services, self._holds, self._retire)
            self._tables[table_id] = messages
            messages.review()

    def _review(self, table_id: int) -> None:
        if messages := self._tables.get(table_id):
            messages.review()

    async def _fade(self, table_id: int) -> None:
        self._review(table_id)

    def _retire(self, table_id: int) -> None:
        if self._tables.pop(table_id, None):
            self._timers.run(partial(self._clear, table_id))

    async def _clear(self, table_id: int) -> None:
        # If this fails, the last messages are merely redrawn at the next start.
        with suppress(Unavailable):
            await self._services.posts.clear(table_id)
