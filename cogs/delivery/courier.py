"""Watches the hall, and gives each of its tables a display for as long as one is needed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from bot.storage.posts import Post, PostKey
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.timers import Timers
from cogs.delivery.display import Display, Means

_RETRY_AFTER = 10


class Courier:
    def __init__(self, means: Means) -> None:
        self._means = means
        self._timers = Timers()
        self._displays: dict[int, Display] = {}
        self._by_channel: dict[int, Display] = {}
        self._loading: dict[int, Table] = {}
        self._opening: dict[int, ExitStack] = {}
        means.hall.watch(self.show)

    def show(self, table: Table) -> None:
        if display := self._displays.get(table.id):
            display.update(table)
        elif table.version == 0 and (holds := self._opening.get(table.setup.place.channel)):
            holds.enter_context(self._add(table, {}).board.held())
        else:
            if table.id not in self._loading:
                self._timers.run(partial(self._load_in_background, table.id))
            self._loading[table.id] = table

    def display(self, table_id: int) -> Display | None:
        """None for a table that is over, or that another process looks after."""
        return self._displays.get(table_id)

    async def load(self, table_id: int) -> None:
        """Find the messages of a table that was opened before this process started."""
        if table_id in self._loading:
            stored = await self._means.posts.of(table_id)
            table = self._loading.pop(table_id, None)
            # A closed table's posts are cleared once they show how it ended.
            if table and (stored or not table.ending):
                self._add(table, stored).reconcile()

    async def finish_off(self) -> None:
        """Show how the tables ended that closed just before the bot last stopped."""
        for table_id in await self._means.posts.left_over():
            with suppress(Denied):
                table = await self._means.hall.get(table_id)
                if self._means.hall.owns(table.setup.place.guild):
                    self.show(table)

    def note_chat(self, channel: int) -> None:
        if display := self._by_channel.get(channel):
            display.board.chat += 1

    @contextmanager
    def opening(self, channel: int) -> Iterator[None]:
        """Hold back the lobby that is opened meanwhile, so that the command's answer can be it."""
        with ExitStack() as holds:
            if self._opening.setdefault(channel, holds) is holds:
                holds.callback(self._opening.pop, channel)
            yield

    def redraw_for(self, user: int) -> None:
        """After a person has changed their preferences."""
        for display in list(self._displays.values()):
            if display.table.roster.find(user):
                display.restyle(user)

    async def close(self) -> None:
        await self._timers.close()
        await self._means.outbox.close()
        self._means.composer.close()

    async def _load_in_background(self, table_id: int) -> None:
        try:
            await self.load(table_id)
        except Unavailable:
            self._timers.set(table_id, _RETRY_AFTER, partial(self._load_in_background, table_id))

    def _add(self, table: Table, stored: dict[PostKey, Post]) -> Display:
        display = self._displays[table.id] = Display(self._means, table, stored, self._retire)
        if not table.ending:
            self._by_channel[table.setup.place.channel] = display
        return display

    def _retire(self, display: Display) -> None:
        table = display.table
        if self._displays.pop(table.id, None):
            if self._by_channel.get(table.setup.place.channel) is display:
                del self._by_channel[table.setup.place.channel]
            self._means.drafts.drop(table.id)
            self._timers.run(partial(self._clear, table.id))

    async def _clear(self, table_id: int) -> None:
        # If this fails, the last messages are merely redrawn at the next start.
        with suppress(Unavailable):
            await self._means.posts.clear(table_id)
