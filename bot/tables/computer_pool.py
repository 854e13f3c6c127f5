"""Shares out the expert's thinking: shared tables go first, and no move waits behind a review."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar

from bot.games.game import Advice, AnyGame, Level
from bot.tables.refusals import Denied, Why
from bot.tables.workers import Workers

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")

# A worker costs about 35 MB, and each move ahead in the queue up to 200 ms.
WORKERS = 2
MOST_SHARED_MOVES = 3 * WORKERS
MOST_HINTS = 2 * WORKERS
MOST_STUDIES = 10
MOVE_TIMEOUT = 4.0
COACH_TIMEOUT = 60.0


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
