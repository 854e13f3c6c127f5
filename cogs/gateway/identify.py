"""Taking turns with other processes to identify, which Discord allows a bucket once in 5 s."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial

from bot.tables.store import Unavailable
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

_WINDOW = 5.1
"""With a little for the identify to arrive."""
_MOST_WAIT = 45
"""At 60 s discord.py would give up on the connection."""


class IdentifyTurns:
    """Lets one shard of each bucket identify at a time, across processes."""

    def __init__(self, lock: Callable[[int], AbstractAsyncContextManager[None]]) -> None:
        self._lock = lock
        self._timers = Timers()

    async def take(self, shard: int, max_concurrency: int) -> None:
        """Wait until the shard's bucket is free, and keep it for one window from then."""
        turn = AsyncExitStack()
        try:
            async with asyncio.timeout(_MOST_WAIT):
                await turn.enter_async_context(self._lock(shard % max_concurrency))
        except (Unavailable, TimeoutError) as error:
            # At worst Discord calls the session invalid, and discord.py tries again.
            log.warning("Shard %d identifies out of turn: %s", shard, str(error) or "a long queue")
        else:
            self._timers.run(partial(_keep, turn))

    async def close(self) -> None:
        await self._timers.close()


async def _keep(turn: AsyncExitStack) -> None:
    async with turn:
        await asyncio.sleep(_WINDOW)
