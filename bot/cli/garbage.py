"""Keeping the garbage collector from holding the event loop."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_COLLECT_AFTER = (5000, 10, 50)
_EVERY = 0.1
_STEPS_IN_A_ROUND = 5
_MOST_GROWTH = 1.25
_SELDOM = 10_000


def collect_seldom() -> None:
    """Make full collections rare, as requests in flight would outlive the young generations.

    With a thousand tables each of those holds up every answer for a fifth of a second.
    """
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)


@contextmanager
def collecting_steadily() -> Iterator[None]:
    """Collect the young by the clock, and everything only once the heap has grown.

    Python collects when enough more objects have been made than freed. Each ping replaces what its
    socket waits on, which hardly moves that count. So with thousands of sockets the young objects
    pile up, and collecting them holds the event loop for a tenth of a second or more.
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

    # Python would count these steps, and follow them with a full collection every half minute.
    gc.set_threshold(thresholds[0], thresholds[1], _SELDOM)
    timer = loop.call_later(_EVERY, collect, 1)
    try:
        yield
    finally:
        timer.cancel()
        gc.set_threshold(*thresholds)
