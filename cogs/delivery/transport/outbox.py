"""The queue of messages that are out of date, and the holds that let an answer go first."""

import asyncio
import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakSet

from bot.tables.timers import Timers
from cogs.delivery.transport.faults import Undelivered
from cogs.delivery.transport.pressure import Pacer, lull

log = logging.getLogger(__name__)

# Less than the throttle lets through, so that waiting is done here, where redraws can merge.
_SHARE = 0.86
_MOST_BACKOFF = 60
# Turns of the event loop for which a redraw waits for a lull, so that none waits for ever.
_MOST_TURNS_WAITED = 20
_FEW_QUEUED = 10
_MOST_WAITING = 250


class Priority(IntEnum):
    """The order in which redraws go, when there are not requests or time for them all."""

    ON_TURN = auto()
    TABLE = auto()
    WAITING = auto()
    UNREAD = auto()
    """The DM of someone who plays in the channel."""
    NEWS = auto()


class Outgoing(Hashable, Protocol):
    """A message as the outbox sees it."""

    def priority(self) -> Priority | None:
        """Return how urgent its redraw is, or None if it is up to date."""

    def is_held(self) -> bool:
        """Whether it must wait. Whoever holds it has it considered again afterwards."""

    def metered(self) -> bool:
        """Whether its next request counts against the bot's limit."""

    async def redraw(self) -> None:
        """Take one step towards being up to date. If this raises, it is tried again later."""

    def requeue(self) -> None:
        """Have it considered again, now that the outbox has finished with it."""


class _Lane(NamedTuple):
    priority: Priority
    metered: bool


class _Turn:
    """A place in the queue, for one request that is no redraw."""

    def __init__(self, priority: Priority) -> None:
        self._priority = priority
        self.come = asyncio.Event()

    def priority(self) -> Priority | None:
        return None if self.come.is_set() else self._priority

    def is_held(self) -> bool:
        return False

    def metered(self) -> bool:
        return True

    async def redraw(self) -> None:
        self.come.set()

    def requeue(self) -> None:
        """Do nothing, as it is served once."""


class Outbox:
    """Redraws each message one request at a time, the most urgent first."""

    def __init__(self, request_limit: float) -> None:
        self._pacer = Pacer(request_limit * _SHARE)
        self._timers = Timers()
        self._lanes: dict[_Lane, OrderedDict[Outgoing, None]] = {
            _Lane(priority, metered): OrderedDict()
            for priority in Priority
            for metered in (True, False)
        }
        self._queued: dict[Outgoing, _Lane] = {}
        self._passed_over: WeakSet[Outgoing] = WeakSet()
        """Held just as their turn came, so they come back at the front."""
        self._under_way: set[Outgoing] = set()
        self._failures: Counter[Outgoing] = Counter()
        self._pumping = False

    def consider(self, message: Outgoing) -> None:
        """Queue the message if it is out of date. It keeps its place while its lane is the same."""
        lane = self._lane_for(message)
        if lane is None or lane == self._queued.get(message):
            return
        self._dequeue(message)
        if lane == _Lane(Priority.ON_TURN, metered=False):
            self._start(message)
            return
        self._queued[message] = lane
        self._lanes[lane][message] = None
        if message in self._passed_over:
            self._passed_over.remove(message)
            self._lanes[lane].move_to_end(message, last=False)
        if not self._pumping:
            self._timers.set(self, 0, self._pump)

    async def wait_for_turn(self, priority: Priority) -> None:
        """Return when one request may be made that counts against Discord's limit."""
        self.consider(turn := _Turn(priority))
        try:
            await turn.come.wait()
        finally:
            # One that is given up takes no request when it comes.
            turn.come.set()

    @property
    def has_room(self) -> bool:
        """Whether so few tables wait that more redraws would hardly delay those of a move."""
        urgent = (queue for lane, queue in self._lanes.items() if lane.priority <= Priority.TABLE)
        # Each waiting message also keeps its table in memory.
        waiting = len(self._queued) + len(self._under_way)
        return sum(map(len, urgent)) < _FEW_QUEUED and waiting < _MOST_WAITING

    @property
    def is_short_of_requests(self) -> bool:
        """Whether more than a second's worth are waiting for Discord's limit."""
        waiting = sum(len(queue) for lane, queue in self._lanes.items() if lane.metered)
        return 0 < self._pacer.rate < waiting

    def is_done_with(self, message: Outgoing) -> bool:
        return self._is_free(message) and message.priority() is None

    async def close(self) -> None:
        await self._timers.close()

    async def _pump(self) -> None:
        """Start redraws, in a lull if possible, as answers wait in the same event loop."""
        self._pumping, waited = True, 0
        try:
            while self._next_lane():
                waited += 1
                has_time = await lull() or waited > _MOST_TURNS_WAITED
                lane = self._next_lane()
                if lane and (has_time or self._is_due(lane)):
                    waited = 0
                    self._serve(lane, paced=lane.metered or not has_time)
        finally:
            self._pumping = False
            if self._queued:
                self._timers.set(self, self._pacer.wait(), self._pump)

    def _next_lane(self) -> _Lane | None:
        spent = self._pacer.wait()
        ready = (lane for lane, queue in self._lanes.items() if queue)
        return next((lane for lane in ready if not (spent and lane.metered)), None)

    def _is_due(self, lane: _Lane) -> bool:
        """Whether it goes without a lull, as tables do at the pace of Discord's limit."""
        return lane.priority <= Priority.TABLE and not self._pacer.wait()

    def _serve(self, lane: _Lane, *, paced: bool) -> None:
        message = next(iter(self._lanes[lane]))
        self._dequeue(message)
        if message.is_held():
            self._passed_over.add(message)
        elif self._lane_for(message) != lane:
            self.consider(message)
        else:
            if paced:
                self._pacer.book()
            self._start(message)

    def _lane_for(self, message: Outgoing) -> _Lane | None:
        priority = message.priority() if self._is_free(message) else None
        return None if priority is None else _Lane(priority, message.metered())

    def _dequeue(self, message: Outgoing) -> None:
        if lane := self._queued.pop(message, None):
            del self._lanes[lane][message]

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
            asked = error.retry_after if isinstance(error, Undelivered) else 0
            delay = min(max(2**failures, asked), _MOST_BACKOFF)
            log.warning("%s: trying again in %d s: %s", message, delay, error)
            self._timers.set(message, delay, partial(self._let_go, message, failures + 1))
        else:
            await self._let_go(message, 0)

    async def _let_go(self, message: Outgoing, failures: int) -> None:
        self._under_way.remove(message)
        if failures and message.priority() is not None:
            self._failures[message] = failures
        message.requeue()


_HEAD_START = 0.1


@dataclass(eq=False)
class _Hold:
    reader: int
    on_everyone: bool = True
    overlapped: bool = False
    """Whether another answer to the same reader has been on its way at the same time."""


class Holds:
    """The answers that are on their way, for each subject."""

    def __init__(self) -> None:
        self._by_subject: dict[Hashable, list[_Hold]] = {}

    @contextmanager
    def hold(self, subject: Hashable, reader: int, eased: Callable[[], None]) -> Iterator[None]:
        """Hold back `reader`'s messages, and call `eased` whenever more may be redrawn.

        Everyone else's wait only a moment, so that the answer goes first but cannot stall them.
        """

        def narrow() -> None:
            hold.on_everyone = False
            eased()

        hold, holds = _Hold(reader), self._by_subject.setdefault(subject, [])
        for other in holds:
            if other.reader == reader:
                other.overlapped = hold.overlapped = True
        holds.append(hold)
        head_start = asyncio.get_running_loop().call_later(_HEAD_START, narrow)
        try:
            yield
        finally:
            head_start.cancel()
            holds.remove(hold)
            if not holds:
                del self._by_subject[subject]
            eased()

    def cover(self, subject: Hashable, reader: int) -> bool:
        holds = self._by_subject.get(subject, ())
        return any(hold.on_everyone or hold.reader == reader for hold in holds)

    def overlap(self, subject: Hashable, reader: int) -> bool:
        """Whether answers to `reader` are overlapping, so that any of them may arrive last."""
        holds = self._by_subject.get(subject, ())
        return any(hold.overlapped and hold.reader == reader for hold in holds)
