"""Finds the tables whose messages are behind, after a crash, downtime or another process's move."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.tables.posts import Listed
from bot.tables.refusals import Denied
from bot.tables.setup import Channel
from bot.tables.store import Shard, Unavailable
from bot.tables.timers import Timers
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.pressure import yielding

log = logging.getLogger(__name__)

_WAIT_FOR_ROOM = 0.2


class CatchUp:
    """Loads those tables at each heartbeat, the busiest first, which has their messages redrawn.

    It goes on only while the outbox is nearly empty, so that play never queues behind it for long.
    """

    def __init__(self, sync: MessageSync, services: DeliveryServices) -> None:
        self._sync = sync
        self._services = services
        self._timers = Timers()
        self._behind: dict[Shard, list[Listed]] = {}
        """The next is last."""
        self._unchecked: set[Shard] = set()
        self._loading = asyncio.Lock()
        services.app.shards.after_each_heartbeat(self._begin)

    def check_channels(self, shard: Shard) -> None:
        """Also load the tables whose channels are not open, now that Discord has listed them."""
        self._unchecked.add(shard)
        if self._services.app.shards.is_running(shard):
            self._begin(shard)

    async def close(self) -> None:
        await self._timers.close()

    def _begin(self, shard: Shard) -> None:
        self._timers.run(partial(self._list, shard))

    async def _list(self, shard: Shard) -> None:
        posts, channels = self._services.table_posts, self._services.channels
        try:
            await self._sync.save_shown()
            listed = await posts.to_keep_up(shard)
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: its tables were not listed: %s", shard.id, error)
            return
        self._sync.note_tables(listed)
        if shard in self._unchecked:
            self._unchecked.remove(shard)
            async for number, each in yielding(enumerate(listed)):
                if not channels.looks_open(Channel(each.server, each.channel)):
                    self._sync.look_again(each.table)
                    listed[number] = each._replace(behind=True)
        self._behind[shard] = [each for each in reversed(listed) if self._is_behind(each)]
        await self._load()

    def _is_behind(self, listed: Listed) -> bool:
        table = self._sync.table(listed.table)
        return table.view.version < listed.version if table else listed.behind

    async def _load(self) -> None:
        async with self._loading:
            while waiting := [tables for tables in self._behind.values() if tables]:
                if not self._services.outbox.has_room:
                    self._timers.set(self, _WAIT_FOR_ROOM, self._load)
                    return
                listed = max(waiting, key=len).pop()
                try:
                    if self._is_behind(listed):
                        with suppress(Denied):
                            await self._services.app.feed.refresh(listed.table)
                        await self._sync.find_messages("table", listed.table)
                except Unavailable as error:
                    log.log(
                        error.log_level, "table=%d will be loaded later: %s", listed.table, error
                    )
                    self._behind.clear()
