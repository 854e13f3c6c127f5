"""Goes round the tables that nobody is at, in case a crash or another process left one behind."""

import logging
from contextlib import suppress
from functools import partial

from bot.storage.messages.posts import Listed
from bot.tables.refusals import Denied
from bot.tables.store import Shard, Unavailable
from bot.tables.timers import Timers
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.sync import MessageSync

log = logging.getLogger(__name__)

# It loads no more tables while this many messages are waiting, which bounds its memory.
_MOST_WAITING = 250
_WAIT_FOR_ROOM = 0.5


class Caretaker:
    def __init__(self, sync: MessageSync, services: DeliveryServices) -> None:
        self._sync = sync
        self._services = services
        self._timers = Timers()
        self._to_visit: dict[Shard, list[Listed]] = {}
        """The next is last."""
        self._walking = False

    def begin_round(self, shard: Shard) -> None:
        self._timers.run(partial(self._list, shard))

    async def close(self) -> None:
        await self._timers.close()

    async def _list(self, shard: Shard) -> None:
        self._sync.let_idle_tables_go()
        try:
            listed = await self._services.posts.to_keep_up(shard)
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: its tables were not listed: %s", shard.id, error)
            return
        self._sync.note_tables(listed)
        self._to_visit[shard] = [each for each in listed[::-1] if self._sync.is_behind(each)]
        await self._walk()

    async def _walk(self) -> None:
        if self._walking:
            return
        self._walking = True
        try:
            while waiting := [tables for tables in self._to_visit.values() if tables]:
                if self._services.outbox.waiting >= _MOST_WAITING:
                    self._timers.set(self, _WAIT_FOR_ROOM, self._walk)
                    return
                await self._visit(max(waiting, key=len).pop())
        finally:
            self._walking = False

    async def _visit(self, listed: Listed) -> None:
        try:
            if self._sync.is_behind(listed):
                with suppress(Denied):
                    await self._services.app.feed.refresh(listed.table)
        except Unavailable as error:
            log.log(error.log_level, "table=%d will be looked at later: %s", listed.table, error)
            self._to_visit.clear()
