"""Limits on when and how often the bot may call."""

import time
import zlib
from dataclasses import dataclass, replace

from tests.standin.errors import refusal, too_fast

# Even an unlimited route needs bucket headers, or discord.py sends its requests one at a time.
UNLIMITED = (1_000_000, 1.0)

Rate = tuple[int, float] | None
"""So many requests in so many seconds, or None for no limit."""


@dataclass
class Limits:
    """Times are in seconds. Of the rates, Discord publishes only the global one."""

    first_response: float = 3.0
    token_life: float = 15 * 60.0
    nonce_life: float = 3 * 60.0
    global_rate: Rate = (50, 1.0)
    channel_rate: Rate = (5, 5.0)
    """For each route of each channel, as commonly reported."""
    thread_rate: Rate = (50, 300.0)
    """For opening threads in one channel, as observed by others."""
    token_rate: Rate = (5, 5.0)
    """For one token's edits and follow-ups together. The five is reported, the time assumed."""
    dm_rate: Rate = (10, 10.0)
    """For opening DMs. It is assumed, and no header tells of it."""
    emoji_rate: Rate = (50, 300.0)
    """For uploading emojis. It is assumed."""

    def without_pacing(self):
        """The same, with no rate but that of threads, which only a crowd reaches."""
        rates = "global_rate", "channel_rate", "token_rate", "dm_rate", "emoji_rate"
        return replace(self, **dict.fromkeys(rates))


class Buckets:
    """Counts requests in windows, each of which opens with its first request."""

    def __init__(self):
        self._windows = {}

    def spend(self, limits, route, path):
        """Count one request and return its rate-limit headers, or raise Discord's refusal."""
        if route.startswith("POST /interactions/"):
            return {}
        if "token" in path:
            return self._spend("webhook", path["token"], limits.token_rate)

        left, wait = self._take("global", limits.global_rate)
        if left < 0:
            raise too_fast(wait, "global", breach="over the global rate limit")
        if route == "POST /users/@me/channels" and self._take(route, limits.dm_rate)[0] < 0:
            raise refusal(40003, breach="opening DMs too fast")
        rates = {
            "POST /channels/{channel_id}/threads": limits.thread_rate,
            "POST /applications/{application_id}/emojis": limits.emoji_rate,
        }
        channel = path.get("channel_id")
        return self._spend(route, channel, rates.get(route, channel and limits.channel_rate))

    def _spend(self, bucket, owner, rate):
        left, wait = self._take((bucket, owner), rate)
        headers = {
            "X-RateLimit-Bucket": f"{zlib.crc32(bucket.encode()):08x}",
            "X-RateLimit-Limit": str((rate or UNLIMITED)[0]),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            error = too_fast(wait, "user", breach=f"over the rate limit of {bucket}")
            error.headers |= headers
            raise error
        return headers

    def _take(self, key, rate):
        allowed, period = rate or UNLIMITED
        now = time.monotonic()
        used, ends = self._windows.get((key, rate), (0, now))
        if now >= ends:
            used, ends = 0, now + period
        self._windows[key, rate] = used + 1, ends
        # Rounded up, so that a client which waits as long as it is told is never early.
        return allowed - used - 1, round(ends - now + 0.001, 3)
