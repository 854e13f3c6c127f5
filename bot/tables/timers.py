"""Background work that holds no task while it waits, so that idle tables cost almost nothing."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]


class Timers:
    """At most one timer for each key. Setting it again replaces it."""

    def __init__(self) -> None:
        self._handles: dict[Hashable, asyncio.Handle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def set(self, key: Hashable, delay: float, job: Job) -> None:
        self.cancel(key)
        if self._closed:
            return
        loop = asyncio.get_running_loop()
        if delay > 0:
            self._handles[key] = loop.call_later(delay, self._fire, key, job)
        else:
            self._handles[key] = loop.call_soon(self._fire, key, job)

    def is_set(self, key: Hashable) -> bool:
        return key in self._handles

    def cancel(self, key: Hashable) -> None:
        if handle := self._handles.pop(key, None):
            handle.cancel()

    def run(self, job: Job) -> asyncio.Task[None] | None:
        """Start a job now, unless these are closed."""
        if self._closed:
            return None
        task = asyncio.create_task(job())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def close(self) -> None:
        self._closed = True
        for key in list(self._handles):
            self.cancel(key)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _fire(self, key: Hashable, job: Job) -> None:
        del self._handles[key]
        self.run(job)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background job failed", exc_info=task.exception())
