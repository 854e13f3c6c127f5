"""Runs the expert's thinking in worker processes, where it cannot hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any, TypeVar

from bot.games.game import AnyGame, Level
from bot.tables.refusals import Denied, Why

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")

# A worker costs about 35 MB, and each job ahead in the queue up to 200 ms.
WORKERS = 2
MOST_JOBS = 3 * WORKERS
MOVE_PATIENCE = 4.0
COACH_PATIENCE = 30.0


class Thinker:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    async def choose(
        self, game: AnyGame, level: Level, view: Any, rng: Random | None = None
    ) -> Any:
        """A computer's move. Steady stands in for an expert that is busy or broken."""
        if level is Level.EXPERT:
            try:
                return await self.think(game.computers[level], view, MOVE_PATIENCE, rng)
            except Denied:
                level = Level.STEADY
        return game.computers[level](view, rng or self._rng)

    async def think(
        self,
        job: Callable[[T, Random], U],
        about: T,
        patience: float = COACH_PATIENCE,
        rng: Random | None = None,
    ) -> U:
        if self._jobs >= MOST_JOBS:
            raise Denied(Why.COACH_BUSY)
        self._jobs += 1
        try:
            future = self._workers().submit(job, about, rng or Random(self._rng.getrandbits(64)))
            return await asyncio.wait_for(asyncio.wrap_future(future), patience)
        except TimeoutError:
            log.warning("Thinking took more than %g s", patience)
        except (BrokenExecutor, OSError):
            log.warning("The thinking processes broke; new ones will be started")
            self.close()
        except Exception:
            log.exception("Thinking failed")
        finally:
            self._jobs -= 1
        raise Denied(Why.COACH_BUSY)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    def _workers(self) -> ProcessPoolExecutor:
        # Spawned, because a fork would copy the database threads' locks.
        self._pool = self._pool or ProcessPoolExecutor(
            WORKERS, multiprocessing.get_context("spawn"), initializer=_follow_parent
        )
        return self._pool


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and never outlive it, even if it is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
