"""Limits on when and how often the bot may call."""

import time
import zlib
from dataclasses import dataclass

from tests.standin.errors import too_fast

# Even an unlimited route needs bucket headers, or discord.py sends its requests one at a time.
UNLIMITED = (1_000_000, 1.0)


@dataclass
class Limits:
    """Times are in seconds. A rate is (requests, seconds), or None for no limit."""

    first_response: float = 3.0
    token_life: float = 15 * 60.0
    nonce_life: float = 3 * 60.0
    global_rate: tuple[int, float] | None = (50, 1.0)
    channel_rate: tuple[int, float] | None = (5, 5.0)


class Buckets:
    """Counts requests in windows, each of which opens with its first request."""

    def __init__(self):
        self._windows = {}

    def spend(self, limits, route, channel_id):
        """Count one request and return its rate-limit headers, or raise a 429."""
        left, wait = self._take("global", limits.global_rate or UNLIMITED)
        if left < 0:
            raise too_fast(wait, "global", breach="over the global rate limit")

        rate = limits.channel_rate if channel_id and limits.channel_rate else UNLIMITED
        left, wait = self._take((route, channel_id), rate)
        headers = {
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
            "X-RateLimit-Limit": str(rate[0]),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            error = too_fast(wait, "user", breach="over the channel's rate limit")
            error.headers |= headers
            raise error
        return headers

    def _take(self, key, rate):
        allowed, period = rate
        now = time.monotonic()
        used, ends = self._windows.get((key, rate), (0, now))
        if now >= ends:
            used, ends = 0, now + period
        self._windows[key, rate] = used + 1, ends
        # Rounded up, so that a client which waits as long as it is told is never early.
        return allowed - used - 1, round(ends - now + 0.001, 3)
