"""Keeping the garbage collector from holding the event loop."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (5000, 10, 10_000)
"""Python's own, set so high that it hardly collects. It counts our steps towards a full one."""
_EVERY = 0.1
_STEPS_IN_A_ROUND = 5
_MOST_GROWTH = 1.5


@contextmanager
def collecting_steadily() -> Iterator[None]:
    """Collect the young by the clock, and everything only once the heap has grown.

    Python collects when enough more objects have been made than freed. Each redraw or ping replaces
    what the last one left, which hardly moves that count. So with a thousand tables the young
    objects pile up, and collecting them holds the event loop for up to a tenth of a second.
    """
    loop, thresholds = asyncio.get_running_loop(), gc.get_threshold()
    smallest = sys.getallocatedblocks()
    timer: asyncio.TimerHandle

    def collect(step: int) -> None:
        nonlocal smallest, timer
        if step % _STEPS_IN_A_ROUND:
            gc.collect(0)
        elif (blocks := sys.getallocatedblocks()) <= smallest * _MOST_GROWTH:
            gc.collect(1)
            smallest = min(smallest, blocks)
        else:
            gc.collect()
            smallest = sys.getallocatedblocks()
        timer = loop.call_later(_EVERY, collect, step + 1)

    gc.set_threshold(*_THRESHOLDS)
    timer = loop.call_later(_EVERY, collect, 1)
    try:
        yield
    finally:
        timer.cancel()
        gc.set_threshold(*thresholds)
