"""How much room the bot has: under a limit on requests, and in the event loop."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_BURST = 2
_LULL = 0.0005
# One delay is not pressure. The event loop has to run this late, this often, in so many seconds.
_LATE = 0.025
_TIMES = 15
_WITHIN = 5


class Pacer:
    """Spreads events evenly, at `rate` a second. A rate of 0 sets no limit.

    Unlike a library's limiter it says how long the wait is, so that the outbox can choose late.
    """

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._gap = 1 / rate if rate else 0
        self._booked_until = 0.0

    def wait(self) -> float:
        """Return the seconds until the next event may happen."""
        return max(0, self._booked_until - _BURST * self._gap - asyncio.get_running_loop().time())

    def book(self) -> None:
        now = asyncio.get_running_loop().time()
        self._booked_until = max(self._booked_until, now) + self._gap


class Pressure:
    """Notices when the event loop keeps running late."""

    def __init__(self) -> None:
        self._late_at: deque[float] = deque(maxlen=_TIMES)

    async def is_high(self) -> bool:
        """Whether the loop has often been late and still is, so that no more is cut than needed."""
        loop = asyncio.get_running_loop()
        if await _lateness() <= _LATE:
            return False
        self._late_at.append(loop.time())
        return len(self._late_at) == _TIMES and self._late_at[0] > loop.time() - _WITHIN


async def yielding(items: Iterable[T]) -> AsyncIterator[T]:
    """Go through many items, and give up the event loop after each hundred."""
    for number, item in enumerate(items, 1):
        yield item
        if number % 100 == 0:
            await asyncio.sleep(0)


async def lull() -> bool:
    """Whether the event loop has next to nothing else to do."""
    return await _lateness() < _LULL


async def _lateness() -> float:
    """Measure how long the work takes that is ready to run now."""
    loop = asyncio.get_running_loop()
    before = loop.time()
    await asyncio.sleep(0)
    return loop.time() - before
