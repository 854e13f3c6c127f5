"""Watches the hall, and gives each of its tables a display for as long as one is needed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.storage.posts import Post, PostKey
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.timers import Timers
from cogs.delivery.display import Display, Means
from cogs.delivery.surface import Surface

_RETRY_AFTER = 10


class Courier:
    def __init__(self, means: Means) -> None:
        self.means = means
        self._timers = Timers()
        self._displays: dict[int, Display] = {}
        self._by_channel: dict[int, Display] = {}
        self._loading: dict[int, Table] = {}
        self._opening: dict[int, int] = {}
        means.hall.watch(self.show)

    def show(self, table: Table) -> None:
        if display := self._displays.get(table.id):
            display.update(table)
        elif table.version == 0 and table.setup.channel in self._opening:
            self._add(table, {}).board.busy += 1
            self._opening[table.setup.channel] = table.id
        else:
            if table.id not in self._loading:
                self._timers.run(partial(self._load, table.id))
            self._loading[table.id] = table

    def display(self, table_id: int) -> Display | None:
        """None for a table that is over, or that another process looks after."""
        return self._displays.get(table_id)

    def note_chat(self, channel: int) -> None:
        if display := self._by_channel.get(channel):
            display.board.chat += 1

    @contextmanager
    def opening(self, channel: int) -> Iterator[None]:
        """Hold back the lobby that is opened meanwhile, so that the command's answer can be it."""
        first = channel not in self._opening
        self._opening.setdefault(channel, 0)
        try:
            yield
        finally:
            if first and (display := self._displays.get(self._opening.pop(channel))):
                display.board.busy -= 1
                display.review()

    @contextmanager
    def answering(self, *surfaces: Surface) -> Iterator[None]:
        """Hold back redraws of messages that an answer is about to redraw anyway."""
        for surface in surfaces:
            surface.busy += 1
        try:
            yield
        finally:
            for surface in surfaces:
                surface.busy -= 1
                surface.display.review()

    def redraw_for(self, user: int) -> None:
        """After a person has changed their preferences."""
        for display in self._displays.values():
            if display.table.roster.find(user):
                display.restyle(user)

    async def close(self) -> None:
        await self._timers.close()
        await self.means.outbox.close()
        self.means.composer.close()

    async def _load(self, table_id: int) -> None:
        try:
            stored = await self.means.posts.of(table_id)
        except Unavailable:
            self._timers.set(table_id, _RETRY_AFTER, partial(self._load, table_id))
            return
        table = self._loading.pop(table_id)
        # A closed table's posts are cleared once they show how it ended.
        if stored or not table.ending:
            self._add(table, stored).review()

    def _add(self, table: Table, stored: dict[PostKey, Post]) -> Display:
        display = self._displays[table.id] = Display(self.means, table, stored, self._retire)
        if not table.ending:
            self._by_channel[table.setup.channel] = display
        return display

    def _retire(self, display: Display) -> None:
        table = display.table
        if self._displays.pop(table.id, None):
            if self._by_channel.get(table.setup.channel) is display:
                del self._by_channel[table.setup.channel]
            self.means.drafts.drop(table.id)
            self._timers.run(partial(self._clear, table.id))

    async def _clear(self, table_id: int) -> None:
        # If this fails, the last messages are merely redrawn at the next start.
        with suppress(Unavailable):
            await self.means.posts.clear(table_id)
