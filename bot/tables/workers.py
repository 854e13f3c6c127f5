"""Worker processes, for thinking that would hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

from bot.tables.refusals import Denied, Why

log = logging.getLogger(__name__)

T = TypeVar("T")

HUNG_AFTER = 60.0
"""Seconds on one job, after which a process is replaced."""
_TRIES = 2
_GIVING_WAY = 10
"""As for nice(1)."""


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]

    def refuse(self) -> None:
        if not self.answer.done():
            self.answer.set_exception(Denied(Why.COACH_BUSY))


class Workers:
    """Processes that take jobs from one queue, the urgent ones first."""

    def __init__(self, count: int, *, giving_way: bool = False) -> None:
        """Those that are `giving_way` let everything else have the processor first."""
        self._idle = [_Worker(giving_way) for _ in range(count)]
        self._busy: dict[_Worker, asyncio.Task[None]] = {}
        # A pool's own queue cannot be jumped, so jobs wait here until a worker is free.
        self._urgent: deque[_Job] = deque()
        self._others: deque[_Job] = deque()
        self._closed = False

    async def run(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Wait for a worker to do `work`, however long the queue. Raises Denied if it fails."""
        if self._closed:
            raise Denied(Why.COACH_BUSY)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._others).append(_Job(work, answer))
        if self._idle:
            worker = self._idle.pop()
            self._busy[worker] = asyncio.create_task(self._serve(worker))
        return await answer

    def close(self) -> None:
        """End the processes, and refuse every job that is not done."""
        self._closed = True
        for job in (*self._urgent, *self._others):
            job.refuse()
        for task in self._busy.values():
            task.cancel()
        for worker in (*self._idle, *self._busy):
            worker.stop()

    async def _serve(self, worker: "_Worker") -> None:
        while queue := self._urgent or self._others:
            await worker.do(queue.popleft())
        del self._busy[worker]
        self._idle.append(worker)


class _Worker:
    """One process, which starts when it is first needed and again after it has died."""

    def __init__(self, giving_way: bool) -> None:
        self._giving_way = giving_way
        self._pool: ProcessPoolExecutor | None = None

    async def do(self, job: _Job) -> None:
        """Answer a job or refuse it, unless nobody is waiting for it any more."""
        try:
            for _ in range(_TRIES):
                if not job.answer.done():
                    await self._try(job)
        except Exception:
            log.exception("Thinking failed")
        finally:
            job.refuse()

    def stop(self) -> None:
        if self._pool:
            # Before Python 3.14 there is no public way to end a job that has begun.
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _try(self, job: _Job) -> None:
        try:
            async with asyncio.timeout(HUNG_AFTER):
                result = await asyncio.wrap_future(self._started().submit(job.work))
        except (BrokenExecutor, TimeoutError, OSError) as error:
            log.warning("A thinking process will be replaced: %s", type(error).__name__)
            self.stop()
        else:
            if not job.answer.done():
                job.answer.set_result(result)

    def _started(self) -> ProcessPoolExecutor:
        # Spawned, because a fork would copy the database threads' locks.
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle_in, (self._giving_way,)
        )
        return self._pool


def _settle_in(giving_way: bool) -> None:
    """Leave Ctrl-C to the bot, and never outlive it, even if it is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    if giving_way and sys.platform != "win32":
        os.nice(_GIVING_WAY)
