"""The queue of messages that are out of date."""

import asyncio
import heapq
import itertools
import logging
from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import Protocol

from bot.tables.timers import Timers
from cogs.delivery.transport.pressure import Pressure
from cogs.delivery.transport.throttle import Spacing

log = logging.getLogger(__name__)

# Less than the throttle lets through, so that waiting is done here, where redraws can merge.
_SHARE = 0.82
# A redraw takes as much processor time as an answer, and can wait.
_SLOWER_UNDER_PRESSURE = 3
_MOST_BACKOFF = 60


class Outgoing(Hashable, Protocol):
    def urgency(self) -> int | None:
        """Seconds for which it lets others go ahead. None if it is up to date."""

    def is_held(self) -> bool:
        """Whether it must wait. Whoever holds it has it considered again afterwards."""

    def metered(self) -> bool:
        """Whether its next request counts against the bot's limit."""

    async def redraw(self) -> None:
        """Take one step towards being up to date. If this raises, it is tried again later."""

    def redrawn(self) -> None:
        """The outbox has let go of it, and it may be queued again."""


class Outbox:
    """Redraws each message one request at a time, the most urgent first."""

    def __init__(self, request_limit: float, pressure: Pressure) -> None:
        self._spacing = Spacing(request_limit * _SHARE)
        self._pressure = pressure
        self._timers = Timers()
        self._queue: list[tuple[float, int, Outgoing]] = []
        self._due: dict[Outgoing, float] = {}
        self._order = itertools.count()
        self._under_way: set[Outgoing] = set()
        self._failures: Counter[Outgoing] = Counter()

    def consider(self, message: Outgoing) -> None:
        """Queue the message if it is out of date. One that is not metered waits only for time."""
        urgency = message.urgency() if self._is_free(message) else None
        if urgency is None:
            return
        if not message.metered():
            if not (urgency and self._pressure.high):
                self._start(message)
            elif not self._timers.is_set(message):
                self._timers.set(message, urgency, partial(self._reconsider, message))
            return
        # Urgency is a head start, not a rank, so nothing waits for ever.
        due = asyncio.get_running_loop().time() + urgency
        if due < self._due.get(message, float("inf")):
            self._due[message] = due
            heapq.heappush(self._queue, (due, next(self._order), message))
        if not self._timers.is_set(self):
            self._timers.set(self, self._spacing.wait(), self._pump)

    @property
    def waiting(self) -> int:
        return len(self._due) + len(self._under_way)

    def is_done_with(self, message: Outgoing) -> bool:
        return self._is_free(message) and message.urgency() is None

    async def close(self) -> None:
        await self._timers.close()

    async def _reconsider(self, message: Outgoing) -> None:
        self.consider(message)

    async def _pump(self) -> None:
        while self._queue and not self._spacing.wait():
            due, _order, message = heapq.heappop(self._queue)
            if self._due.get(message) == due:
                del self._due[message]
                if self._is_free(message) and message.urgency() is not None:
                    self._spacing.book(_SLOWER_UNDER_PRESSURE if self._pressure.high else 1)
                    self._start(message)
        if self._queue:
            self._timers.set(self, self._spacing.wait(), self._pump)

    def _is_free(self, message: Outgoing) -> bool:
        return message not in self._under_way and not message.is_held()

    def _start(self, message: Outgoing) -> None:
        self._under_way.add(message)
        self._timers.run(partial(self._redraw, message))

    async def _redraw(self, message: Outgoing) -> None:
        failures = self._failures.pop(message, 0)
        try:
            await message.redraw()
        except Exception as error:
            delay = min(2**failures, _MOST_BACKOFF)
            log.warning("%s: trying again in %d s: %s", message, delay, error)
            self._timers.set(message, delay, partial(self._let_go, message, failures + 1))
        else:
            await self._let_go(message, 0)

    async def _let_go(self, message: Outgoing, failures: int) -> None:
        self._under_way.remove(message)
        if failures and message.urgency() is not None:
            self._failures[message] = failures
        message.redrawn()
