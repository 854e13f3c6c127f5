"""Detects gaps in the process's time: a sleep, a freeze, or a wall clock that has been set."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextvars import copy_context

LEAST_GAP = 5
"""Seconds. Anything shorter is not worth redrawing every table for."""
_CHECK_EVERY = 1


class GapDetector:
    """Compares the clocks each second, and whenever `check` is called."""

    def __init__(self, now: Callable[[], float], on_gap: Callable[[float], None]) -> None:
        """`on_gap` is given the wall clock's time just before the gap."""
        self._now = now
        self._on_gap = on_gap
        self._last: tuple[float, float, float] | None = None
        self._closed = threading.Event()
        self._context = copy_context()

    def start(self) -> None:
        if self._last is None:
            self._last = self._read_clocks()
            loop = asyncio.get_running_loop()

            def tick() -> None:
                while not self._closed.wait(_CHECK_EVERY) and not loop.is_closed():
                    loop.call_soon_threadsafe(self.check, context=self._context)

            # A thread, as the simulator waits for short timers and would never see the bot idle.
            threading.Thread(target=tick, name="gap-detector", daemon=True).start()

    def check(self) -> None:
        """Report any gap since the last check."""
        if self._last is None:
            return
        before, self._last = self._last, self._read_clocks()
        wall, steady, real = (now - then for now, then in zip(self._last, before, strict=True))
        # On Linux and macOS the monotonic clock stands still during a sleep.
        if abs(wall - steady) >= LEAST_GAP or real >= LEAST_GAP:
            self._on_gap(before[0])

    def close(self) -> None:
        self._closed.set()

    def _read_clocks(self) -> tuple[float, float, float]:
        # The simulator moves the first two on by days, for whatever runs in the bot's context.
        return self._now(), self._context.copy().run(time.monotonic), time.perf_counter()
