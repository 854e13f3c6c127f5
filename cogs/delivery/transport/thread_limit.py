"""Discord's limit on opening threads in a channel, whose window is minutes long."""

import asyncio
import re
from collections.abc import Coroutine
from functools import partial
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from bot.tables.timers import Timers
from cogs.delivery.transport.throttle import LONGEST_WAIT

_OPENING = re.compile(r"/channels/(\d+)/threads$")
_TIMEOUT = LONGEST_WAIT + 5


class ThreadLimit:
    """Notices when a channel's window is used up, so that nobody waits for it to end.

    discord.py holds back the reply that uses up a window until then, and any request after it.
    """

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self._spent_until = LRUCache[int, float](10_000)
        self._last_replies: dict[int, asyncio.Future[int | None]] = {}
        self._overdue: set[int] = set()
        self._timers = Timers()
        trace.on_request_end.append(self._note_reply)

    def is_spent(self, channel: int) -> bool:
        left = self._spent_until.get(channel, 0) - asyncio.get_running_loop().time()
        return left > LONGEST_WAIT or channel in self._overdue

    async def opened(self, channel: int, request: Coroutine[Any, Any, discord.Thread]) -> int:
        """Run the one request for a thread in that channel, and return the thread's id."""
        reply = asyncio.create_task(request)
        last = self._last_replies[channel] = asyncio.Future[int | None]()
        try:
            done, _ = await asyncio.wait(
                (reply, last), timeout=_TIMEOUT, return_when=asyncio.FIRST_COMPLETED
            )
            if not done:
                # discord.py holds back a network error on the window's last request too.
                self._overdue.add(channel)
                reply.add_done_callback(lambda _reply: self._overdue.discard(channel))
                raise TimeoutError
            if not last.done():
                return reply.result().id
            if thread := last.result():
                return thread
            raise discord.RateLimited(self._spent_until[channel] - reply.get_loop().time())
        except discord.RateLimited as limit:
            self._spend(channel, limit.retry_after)
            raise
        finally:
            del self._last_replies[channel]
            # Cancelling it would leave discord.py unaware that the window has ended.
            self._timers.run(partial(_finish, reply))

    async def close(self) -> None:
        await self._timers.close()

    async def _note_reply(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response, opening = request.response, _OPENING.search(request.url.path)
        used_up = response.headers.get("X-RateLimit-Remaining") == "0" and response.status != 429
        if opening and used_up:
            channel = int(opening[1])
            self._spend(channel, float(response.headers["X-RateLimit-Reset-After"]))
            thread = int((await response.json())["id"]) if response.ok else None
            if (last := self._last_replies.get(channel)) and not last.done():
                last.set_result(thread)

    def _spend(self, channel: int, seconds: float) -> None:
        self._spent_until[channel] = asyncio.get_running_loop().time() + seconds


async def _finish(reply: asyncio.Task[discord.Thread]) -> None:
    await asyncio.gather(reply, return_exceptions=True)
