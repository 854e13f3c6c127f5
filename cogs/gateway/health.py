"""Whether a shard still hears Discord. discord.py takes a minute to notice a silent connection."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from weakref import WeakSet

import discord

from bot.tables.store import Shard
from bot.tables.timers import Timers
from cogs.internals import Connection, connection_of

log = logging.getLogger(__name__)

# This also keeps the extra heartbeats to a quarter of the 120 frames that a minute allows.
_JUST_HEARD = 2.0
_TIMEOUT = 5.0
_LOOK_EVERY = 0.05


class GatewayHealth:
    """Tests a shard's connection with an extra heartbeat, if it has been quiet."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._timers = Timers()
        self._connections: dict[int, Connection] = {}
        self._asking: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._silent: WeakSet[Connection] = WeakSet()

    def note_connected(self, shard: Shard) -> None:
        if connection := connection_of(self._client, shard.id):
            self._connections[shard.id] = connection

    def silence(self, shard: Shard) -> float:
        """Return the seconds since anything was heard, or 0 if no heartbeat is unanswered."""
        connection = self._connections.get(shard.id)
        return connection.quiet_for if connection and connection.awaits_reply else 0

    async def hears(self, shard: Shard) -> bool:
        """Whether it hears Discord. If not, it is closed, so that discord.py connects again."""
        async with self._asking[shard.id]:
            connection = self._connections.get(shard.id)
            if connection in self._silent:
                return False
            if not connection or connection.quiet_for <= _JUST_HEARD or await _answers(connection):
                return True
            log.warning("shard=%d: the gateway has gone silent", shard.id)
            self._silent.add(connection)
            self._timers.run(connection.close)
            return False

    async def close(self) -> None:
        await self._timers.close()


async def _answers(connection: Connection) -> bool:
    last_heard = connection.last_heard
    with suppress(OSError, discord.ConnectionClosed):
        await connection.send_heartbeat()
    # Counted, not timed, so that a stall of our own is not taken for Discord's.
    for _ in range(round(_TIMEOUT / _LOOK_EVERY)):
        await asyncio.sleep(_LOOK_EVERY)
        if connection.last_heard > last_heard:
            return True
    return False
