"""Holding the bot under Discord's limit on requests a second."""

import asyncio
import re

import aiohttp
import discord

from cogs.delivery.transport.metrics import Metrics
from cogs.delivery.transport.pressure import Pacer

LONGEST_WAIT = 30
"""Seconds of a rate limit that are sat out. A longer one is raised as RateLimited."""
# Requests can bunch up on the way, so the bot keeps a little under the limit.
_HEADROOM = 0.88
_EXEMPT = re.compile(r"/(interactions|webhooks)/")
_NOT_WORTH_WAITING = (
    30034,  # the day's new commands
    30046,  # edits to old messages, where a new message will do
    40003,  # opening DMs
)


def throttle(limit: float, metrics: Metrics) -> aiohttp.TraceConfig:
    """Pace every request that counts, including discord.py's own retries and logging in."""
    pacer, queue = Pacer(limit * _HEADROOM), asyncio.Lock()

    async def hold(
        _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if _counts(request.url.path):
            async with queue:
                if wait := pacer.wait():
                    await asyncio.sleep(wait)
                pacer.book()

    async def answered(
        _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        metrics.note_request(counted=_counts(request.url.path), status=request.response.status)
        await _raise_lasting_limit(request.response)

    async def failed(
        _session: object, _context: object, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(request.exception, discord.HTTPException | discord.RateLimited):
            metrics.note_request(counted=_counts(request.url.path), status=None)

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
