"""Noticing that the bot has more to do than it has time for."""

import asyncio
from collections import deque

# One hiccup is not pressure. The event loop has to run this late, this often, in so many seconds.
_LATE = 0.008
_TIMES = 15
_WITHIN = 5


class Pressure:
    def __init__(self) -> None:
        self._late_at: deque[float] = deque(maxlen=_TIMES)

    @property
    def high(self) -> bool:
        since = asyncio.get_running_loop().time() - _WITHIN
        return len(self._late_at) == _TIMES and self._late_at[0] > since

    async def measure(self) -> None:
        loop = asyncio.get_running_loop()
        before = loop.time()
        await asyncio.sleep(0)
        if loop.time() - before > _LATE:
            self._late_at.append(loop.time())
