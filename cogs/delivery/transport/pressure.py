"""Noticing whether the bot has time to spare, by how late the event loop runs."""

import asyncio
from collections import deque

_LULL = 0.0005
# One hiccup is not pressure. The event loop has to run this late, this often, in so many seconds.
_LATE = 0.008
_TIMES = 15
_WITHIN = 5


class Pressure:
    def __init__(self) -> None:
        self._late_at: deque[float] = deque(maxlen=_TIMES)

    async def is_high(self) -> bool:
        """Only while it is still late, so that no more is given up than it takes to catch up."""
        loop = asyncio.get_running_loop()
        if await _lateness() <= _LATE:
            return False
        self._late_at.append(loop.time())
        return len(self._late_at) == _TIMES and self._late_at[0] > loop.time() - _WITHIN


async def lull() -> bool:
    return await _lateness() < _LULL


async def _lateness() -> float:
    """How long the work takes that is ready to run now."""
    loop = asyncio.get_running_loop()
    before = loop.time()
    await asyncio.sleep(0)
    return loop.time() - before
