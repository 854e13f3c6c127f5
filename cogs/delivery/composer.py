"""Draws a screen's picture off the event loop, unless the bot has no time for it."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from cogs.delivery.messages import Message, ScreenT

log = logging.getLogger(__name__)

_MOST_BACKLOG = 8
# Pressure is the event loop running this late, this often, within a second. One hiccup is not.
_LATE = 0.008
_TIMES_LATE = 12


class Composer:
    def __init__(self) -> None:
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._backlog = 0
        self._late_at: deque[float] = deque(maxlen=_TIMES_LATE)

    async def compose(
        self, screen: ScreenT, *, embeds: bool = True, pictures: bool = True
    ) -> Message[ScreenT]:
        embedded = embeds and bool(screen.title)
        if not (embedded and pictures and screen.picture) or await self._under_pressure():
            return Message(screen, embedded)
        self._backlog += 1
        try:
            png = await asyncio.get_running_loop().run_in_executor(
                self._painter, screen.picture.draw
            )
        except Exception:
            log.exception("A picture could not be drawn")
            png = None
        finally:
            self._backlog -= 1
        return Message(screen, embedded, png)

    def close(self) -> None:
        self._painter.shutdown(wait=False)

    async def _under_pressure(self) -> bool:
        loop = asyncio.get_running_loop()
        before = loop.time()
        await asyncio.sleep(0)
        now = loop.time()
        if now - before > _LATE:
            self._late_at.append(now)
        lagging = len(self._late_at) == _TIMES_LATE and now - self._late_at[0] < 1
        return lagging or self._backlog >= _MOST_BACKLOG
