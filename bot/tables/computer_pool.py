"""The worker processes in which the expert thinks, so that it never holds up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.games.game import Advice, AnyGame, Level
from bot.tables.refusals import Denied, Why

log = logging.getLogger(__name__)

T = TypeVar("T")

JOB_TIMEOUT = 60.0
"""Seconds on one job, after which its process is killed and replaced."""
_START_TIMEOUT = 30.0
"""Pebble times a job only once it has begun, and a pool that is breaking may never begin it."""
_TRIES = 2

U = TypeVar("U")

# A worker costs about 35 MB, and each move ahead in the queue up to 200 ms.
WORKERS = 2
MOST_SHARED_MOVES = 3 * WORKERS
MOST_HINTS = 2 * WORKERS
MOST_STUDIES = 10
MOVE_TIMEOUT = 4.0
COACH_TIMEOUT = 60.0


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]

    def refuse(self) -> None:
        if not self.answer.done():
            self.answer.set_exception(Denied(Why.COACH_BUSY))


class Workers:
    """A pool of processes that takes the urgent jobs first. They start with the first job."""

    def __init__(self, count: int, *, niceness: int = 0) -> None:
        """A higher `niceness` lets everything else have the processor first, as for nice(1)."""
        self._count, self._niceness = count, niceness
        self._pool: ProcessPool | None = None
        # The pool's own queue cannot be jumped, so jobs wait here until a process is free.
        self._urgent: deque[_Job] = deque()
        self._others: deque[_Job] = deque()
        self._serving: list[asyncio.Task[None]] = []
        self._closed = False

    async def run(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Wait for a worker to do `work`, however long the queue. Raises Denied if it fails."""
        if self._closed:
            raise Denied(Why.COACH_BUSY)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._others).append(_Job(work, answer))
        self._serving = [task for task in self._serving if not task.done()]
        if len(self._serving) < self._count:
            self._serving.append(asyncio.create_task(self._serve()))
        return await answer

    def close(self) -> None:
        """End the processes, and refuse every job that is not done."""
        self._closed = True
        for job in (*self._urgent, *self._others):
            job.refuse()
        for task in self._serving:
            task.cancel()
        self._stop_pool()

    async def _serve(self) -> None:
        """Answer or refuse each job in turn, skipping any that nobody waits for any more."""
        while queue := self._urgent or self._others:
            job = queue.popleft()
            try:
                for _ in range(_TRIES):
                    if not job.answer.done():
                        await self._try(job)
            except Exception:
                log.exception("Thinking failed")
            finally:
                job.refuse()

    async def _try(self, job: _Job) -> None:
        try:
            async with asyncio.timeout(JOB_TIMEOUT + _START_TIMEOUT):
                result = await asyncio.wrap_future(self._live_pool().submit(job.work, JOB_TIMEOUT))
        except (BrokenExecutor, ProcessExpired, TimeoutError, OSError) as error:
            log.warning("A thinking process will be replaced: %s", type(error).__name__)
        else:
            if not job.answer.done():
                job.answer.set_result(result)

    def _live_pool(self) -> ProcessPool:
        # A pool replaces a process that dies in a job, but breaks if one dies while idle.
        if not (self._pool and self._pool.active):
            self._stop_pool()
            # Spawned, because a fork would copy the database threads' locks.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(self._count, 0, _set_up_worker, [self._niceness], spawn)
        return self._pool

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()


def _set_up_worker(niceness: int) -> None:
    """Make a worker end with the bot, even if that is killed. Pebble has it ignore Ctrl-C."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    if niceness and sys.platform != "win32":
        os.nice(niceness)


class ComputerPool:
    """Runs computers' moves, hints and reviews, each kind within its own limits."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._players = Workers(WORKERS)
        self._reviewers = Workers(1, niceness=10)
        self._shared_moves = _Quota(self._players, MOST_SHARED_MOVES, MOVE_TIMEOUT, urgent=True)
        self._hints = _Quota(self._players, MOST_HINTS, COACH_TIMEOUT)
        self._studies = _Quota(self._reviewers, MOST_STUDIES, COACH_TIMEOUT)
        self.fallbacks = 0
        """How often steady has had to move for the expert."""

    async def choose(
        self, game: AnyGame, level: Level, view: Any, rng: Random | None = None, *, shared: bool
    ) -> Any:
        """Choose a computer's move.

        At a `shared` table, steady stands in for an expert that is busy or broken. A private match
        waits for a busy one, and a broken one raises Denied.
        """
        if level is Level.EXPERT:
            think = partial(game.computers[level], view, rng or self._own_rng())
            if not shared:
                return await self._wait_for(think)
            try:
                return await self._shared_moves.run(think)
            except Denied:
                level = Level.STEADY
                self.fallbacks += 1
                log.warning("Steady moved for the expert (%d since the start)", self.fallbacks)
        play = partial(game.computers[level], view, rng or self._rng)
        return await asyncio.to_thread(play) if game.slow_to_choose(view) else play()

    async def advise(self, game: AnyGame, view: Any) -> Advice[Any]:
        """Give a hint, in its turn among private moves. Raises Denied if too many are waiting."""
        return await self._hints.run(partial(game.advise, view, self._own_rng()))

    async def study(self, job: Callable[[T, Random], U], about: T, rng: Random) -> U:
        """Run a job on whole deals, at low priority. Raises Denied if it cannot be done now."""
        return await self._studies.run(partial(job, about, rng))

    def close(self) -> None:
        self._players.close()
        self._reviewers.close()

    async def _wait_for(self, think: Callable[[], T]) -> T:
        try:
            return await self._players.run(think)
        except Denied:
            raise Denied(Why.EXPERT_FAILED) from None

    def _own_rng(self) -> Random:
        return Random(self._rng.getrandbits(64))


class _Quota:
    """Limits how many jobs of one kind are with the workers, and for how many seconds."""

    def __init__(self, workers: Workers, most: int, timeout: float, *, urgent: bool = False):
        self._workers = workers
        self._slots = asyncio.Semaphore(most)
        self._timeout = timeout
        self._urgent = urgent

    async def run(self, work: Callable[[], T]) -> T:
        """Run a job. Raises Denied if too many are waiting, or if it times out or fails."""
        if self._slots.locked():
            raise Denied(Why.COACH_BUSY)
        try:
            async with self._slots, asyncio.timeout(self._timeout):
                return await self._workers.run(work, urgent=self._urgent)
        except TimeoutError:
            log.warning("Thinking took more than %g s", self._timeout)
            raise Denied(Why.COACH_BUSY) from None
