"""The queue of surfaces that are out of date."""

import asyncio
import heapq
import itertools
import logging
from functools import partial

from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from cogs.delivery.faults import REQUEST_ERRORS, Fault, fault_of
from cogs.delivery.pressure import Pressure
from cogs.delivery.surface import Surface
from cogs.delivery.throttle import Spacing

log = logging.getLogger(__name__)

# Less than the throttle lets through, so that waiting is done here, where redraws can merge.
_SHARE = 0.82
# A redraw takes as much processor time as an answer, and can wait.
_SLOWER_UNDER_PRESSURE = 3
_MOST_BACKOFF = 60


class Outbox:
    """Delivers each surface one request at a time, the most urgent first, until it is current."""

    def __init__(self, request_limit: float, pressure: Pressure) -> None:
        self._spacing = Spacing(request_limit * _SHARE)
        self._pressure = pressure
        self._timers = Timers()
        self._queue: list[tuple[float, int, Surface]] = []
        self._due: dict[Surface, float] = {}
        self._order = itertools.count()

    def consider(self, surface: Surface) -> None:
        """Queue the surface if it is out of date."""
        urgency = None if surface.busy else surface.urgency()
        if urgency is None:
            return
        if not surface.metered():
            self._start(surface)
            return
        # Urgency is a head start, not a rank, so nothing waits for ever.
        due = asyncio.get_running_loop().time() + urgency
        if due < self._due.get(surface, float("inf")):
            self._due[surface] = due
            heapq.heappush(self._queue, (due, next(self._order), surface))
        if not self._timers.is_set(self):
            self._timers.set(self, self._spacing.wait(), self._pump)

    async def close(self) -> None:
        await self._timers.close()

    async def _pump(self) -> None:
        while self._queue and not self._spacing.wait():
            due, _order, surface = heapq.heappop(self._queue)
            if self._due.get(surface) == due:
                del self._due[surface]
                if not surface.busy and surface.urgency() is not None:
                    self._spacing.book(_SLOWER_UNDER_PRESSURE if self._pressure.high else 1)
                    self._start(surface)
        if self._queue:
            self._timers.set(self, self._spacing.wait(), self._pump)

    def _start(self, surface: Surface) -> None:
        surface.busy += 1
        self._timers.run(partial(self._deliver, surface))

    async def _deliver(self, surface: Surface) -> None:
        table = surface.display.table
        try:
            await surface.save_overdue()
            await surface.deliver(table)
        except Exception as error:
            where = f"server={table.setup.place.guild} table={table.id} {type(surface).__name__}"
            outside = isinstance(error, (*REQUEST_ERRORS, Unavailable))
            if outside and fault_of(error) is Fault.PASSING:
                delay = min(2**surface.failures, _MOST_BACKOFF)
                log.warning("%s: trying again in %d s: %s", where, delay, type(error).__name__)
                surface.failures += 1
                self._timers.set(surface, delay, partial(self._release, surface))
                return
            log.exception("%s: not delivered", where)
            surface.give_up(table)
        surface.failures = 0
        await self._release(surface)

    async def _release(self, surface: Surface) -> None:
        surface.busy -= 1
        surface.display.reconcile(surface)
