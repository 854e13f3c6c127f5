"""Redraws a match's last panel once its accuracy is known, which is after its table is let go."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.app.wiring import App
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from bot.tables.views import View
from cogs.delivery.transport.faults import Undelivered

Redraw = Callable[[View], Awaitable[object]]


class LastPanels:
    """Waits for the grade that each message promises. One that is missed is still in /stats."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._timers = Timers()
        self._waiting: dict[int, asyncio.Task[None]] = {}

    def follow(self, shown: View, message: int | None, redraw: Redraw) -> None:
        """Call `redraw` with the graded view, if the one that a message shows is pending."""
        if message and shown.grade and shown.grade.pending:
            self.drop(message)
            if task := self._timers.run(partial(self._wait, shown, message, redraw)):
                self._waiting[message] = task

    def drop(self, message: int) -> None:
        """Leave a message alone, as something else is about to take its place."""
        if task := self._waiting.pop(message, None):
            task.cancel()

    async def close(self) -> None:
        await self._timers.close()

    async def _wait(self, shown: View, message: int, redraw: Redraw) -> None:
        try:
            if graded := await self._app.graded(shown.table.id, shown.user):
                with suppress(Undelivered, Unavailable):
                    await redraw(graded)
        finally:
            if self._waiting.get(message) is asyncio.current_task():
                del self._waiting[message]
