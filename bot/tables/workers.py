"""Worker processes, for thinking that would hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import TypeVar

from bot.tables.refusals import Denied, Why

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")

_GIVING_WAY = 10
"""As for nice(1)."""


class Workers:
    """They start when they are first needed."""

    def __init__(self, count: int, *, giving_way: bool = False) -> None:
        """Those that are `giving_way` let everything else have the processor first."""
        self._count = count
        self._giving_way = giving_way
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    async def run(
        self, job: Callable[[T, Random], U], about: T, rng: Random, *, queue: int, patience: float
    ) -> U:
        """Raises Denied if `queue` jobs are ahead, if `patience` runs out, or if the job fails."""
        if self._jobs >= queue:
            raise Denied(Why.COACH_BUSY)
        self._jobs += 1
        try:
            future = self._started().submit(job, about, rng)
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

    def _started(self) -> ProcessPoolExecutor:
        # Spawned, because a fork would copy the database threads' locks.
        self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _settle_in, (self._giving_way,)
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
