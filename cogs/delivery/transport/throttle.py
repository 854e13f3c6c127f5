"""Counting the bot's requests, holding them under Discord's limit, and timing them out."""

import asyncio
import re
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import discord
from prometheus_client import CollectorRegistry, Counter, Histogram

from cogs.delivery.transport.pressure import Pacer


class Metrics:
    """The Prometheus histograms and counters of one bot. No label names a person or a place."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.answer = Histogram(
            "satti_answer_seconds",
            "From hearing a command or tap until Discord has taken the first answer",
            buckets=(0.025, 0.05, 0.1, 0.2, 0.5, 1, 2, 3),
            registry=self.registry,
        )
        self.table_lag = Histogram(
            "satti_table_lag_seconds",
            "From the oldest change that a public table did not show until it showed it",
            buckets=(0.25, 0.5, 1, 2, 5, 15, 30, 60),
            registry=self.registry,
        )
        self._requests = Counter(
            "satti_requests",
            "Requests to Discord, by whether they count against the bot's limit",
            ["counted", "status"],
            registry=self.registry,
        )
        self._limited = Counter(
            "satti_rate_limited", "Requests that Discord answered with 429", registry=self.registry
        )

    def note_request(self, *, counted: bool, status: int | None) -> None:
        """Count a request. Its `status` is None if no answer came."""
        self._requests.labels(str(counted).lower(), status or "none").inc()
        if status == 429:
            self._limited.inc()


LONGEST_WAIT = 30
"""Seconds of a rate limit that are sat out. A longer one is raised as RateLimited."""
REPLY_WITHIN = 15
"""Seconds after which a request has failed. aiohttp would wait 300, which is longer than a turn."""
# Requests can bunch up on the way, so the bot keeps a little under the limit.
_HEADROOM = 0.88
_EXEMPT = re.compile(r"/(interactions|webhooks)/")
_NOT_WORTH_WAITING = (
    30034,  # the day's new commands
    30046,  # edits to old messages, where a new message will do
    40003,  # opening DMs
)


def throttle(limit: float, metrics: Metrics) -> aiohttp.TraceConfig:
    """Pace every request that counts, including discord.py's own retries and logging in.

    Each is timed out here too, as discord.py has no setting for that.
    """
    pacer, queue = Pacer(limit * _HEADROOM), asyncio.Lock()

    async def hold(
        _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        context.waiting = AsyncExitStack()
        if _counts(request.url.path):
            async with queue:
                if wait := pacer.wait():
                    await asyncio.sleep(wait)
                pacer.book()
        await context.waiting.enter_async_context(asyncio.timeout(REPLY_WITHIN))

    async def answered(
        _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        await context.waiting.aclose()
        metrics.note_request(counted=_counts(request.url.path), status=request.response.status)
        await _raise_lasting_limit(request.response)

    async def failed(
        _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(request.exception, discord.HTTPException | discord.RateLimited):
            metrics.note_request(counted=_counts(request.url.path), status=None)
        # This raises TimeoutError in place of the cancellation, if that was the timeout's.
        await context.waiting.__aexit__(type(request.exception), request.exception, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(hold)
    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
    return trace


def _counts(path: str) -> bool:
    return not _EXEMPT.search(path)


async def _raise_lasting_limit(response: aiohttp.ClientResponse) -> None:
    """Raise for a 429 that is not worth sitting out, as discord.py would sleep on any.

    Its own `max_ratelimit_timeout` also raises in a long window that has requests left.
    """
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        if body.get("code") in _NOT_WORTH_WAITING:
            raise discord.HTTPException(response, body)
        if body.get("retry_after", 0) > LONGEST_WAIT:
            raise discord.RateLimited(body["retry_after"])
