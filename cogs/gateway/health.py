"""Whether a shard still hears Discord. A link can go silent without closing.

discord.py takes a minute or more to notice, and offers no way to ask. Its private parts are
used here and nowhere else.
"""

import asyncio
import logging
import time
from contextlib import suppress

import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler

from bot.tables.store import Shard
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

# This also keeps the extra heartbeats to a quarter of the 120 frames that a minute allows.
_JUST_HEARD = 2.0
_TIMEOUT = 5.0
_LOOK_EVERY = 0.05


class GatewayHealth:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._timers = Timers()
        self._links: dict[int, _Link] = {}

    def note_connected(self, shard: Shard) -> None:
        socket = self._client._get_websocket(shard_id=shard.id)
        # A simulated gateway has no heartbeat, and cannot go silent.
        if pulse := getattr(socket, "_keep_alive", None):
            self._links[shard.id] = _Link(socket, pulse, self._timers)

    def silence(self, shard: Shard) -> float:
        """Seconds since anything was heard, if a heartbeat has gone unanswered since. Else 0."""
        link = self._links.get(shard.id)
        return link.quiet_for if link and link.is_waiting else 0

    async def hears(self, shard: Shard) -> bool:
        """A link that is found silent is closed, so that discord.py makes another."""
        link = self._links.get(shard.id)
        return link is None or await link.hears()

    async def close(self) -> None:
        await self._timers.close()


class _Link:
    def __init__(self, socket: DiscordWebSocket, pulse: KeepAliveHandler, timers: Timers) -> None:
        self._socket = socket
        self._pulse = pulse
        self._timers = timers
        self._asking = asyncio.Lock()
        self._silent = False

    @property
    def quiet_for(self) -> float:
        return time.perf_counter() - self._pulse._last_recv

    @property
    def is_waiting(self) -> bool:
        return self._pulse._last_send > self._pulse._last_recv

    async def hears(self) -> bool:
        async with self._asking:
            if not self._silent and self.quiet_for > _JUST_HEARD and not await self._answers():
                log.warning("shard=%d: the gateway has gone silent", self._socket.shard_id)
                self._silent = True
                # Any code but 1000 and 1001 leaves the session open to be resumed.
                self._timers.run(lambda: self._socket.close(4000))
            return not self._silent

    async def _answers(self) -> bool:
        last_heard = self._pulse._last_recv
        with suppress(OSError, discord.ConnectionClosed):
            await self._socket.send_heartbeat(self._pulse.beat())
        # Counted, not timed, so that a stall of our own is not taken for Discord's.
        for _ in range(round(_TIMEOUT / _LOOK_EVERY)):
            await asyncio.sleep(_LOOK_EVERY)
            if self._pulse._last_recv > last_heard:
                return True
        return False
