"""The limit on how fast one person may send commands, taps and keystrokes."""

import math
from collections.abc import Callable

from cachetools import TTLCache
from pyrate_limiter import InMemoryBucket, Rate, RateItem

from bot.tables.refusals import Denied, Why

WINDOW = 10


class RateLimit:
    """Allows each person so many requests in any `WINDOW` seconds, or with 0 any number."""

    def __init__(self, most: int, now: Callable[[], float]) -> None:
        self._most = most
        self._now = now
        self._buckets = TTLCache[tuple[int, bool], InMemoryBucket](math.inf, WINDOW, now)

    def admit(self, user: int, *, keystroke: bool = False) -> None:
        """Count one, or refuse it. Keystrokes count apart, so typing never uses up the move."""
        if not self._most:
            return
        now = round(1000 * self._now())
        if keystroke and (requests := self._buckets.get((user, False))):
            requests.leak(now)
            if requests.count() >= self._most:
                raise Denied(Why.TOO_FAST, most=self._most)
        bucket = self._buckets.get((user, keystroke))
        bucket = bucket or InMemoryBucket([Rate(self._most, 1000 * WINDOW)])
        self._buckets[user, keystroke] = bucket
        bucket.leak(now)
        if not bucket.put(RateItem("", now)):
            raise Denied(Why.TOO_FAST, most=self._most)
