"""Serves deadlines: computers' moves, reminders, timeouts and lapses, which nobody asks for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, assert_never

from bot.tables import play
from bot.tables.auto_player import AutoPlayer
from bot.tables.clock import Deadline
from bot.tables.gaps import GapDetector
from bot.tables.refusals import Denied
from bot.tables.service import Step, TableService
from bot.tables.store import Shard, TableStore, Unavailable
from bot.tables.table import Table
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

HEARTBEAT = 60
RETRY_AFTER = 10
_LOOKING_AHEAD = 3 * HEARTBEAT

# These wait for the pace or the delay between deals, and not for a clock that was set back.
_PACED = (Deadline.COMPUTER, Deadline.AUTOMATIC)
# Someone loses by these, who may be trying to move and not getting through.
_COSTLY = (Deadline.LOBBY_LAPSE, Deadline.LAPSE, Deadline.TURN)


def _position(table: Table) -> Hashable:
    """Return all that a paced move depends on. No other change affects it."""
    return table.moment, table.running, table.awaited, table.clock.turn_began


@dataclass(slots=True)
class _PacedMove:
    """A move that is being waited for, or thought about."""

    position: Hashable
    due_at: float
    """On the event loop's clock."""
    thinking: asyncio.Task[Any] | None = None


class Scheduler:
    """Wakes each table at its next deadline.

    A shard's clocks run only while the process does, and while it can hear Discord.
    """

    def __init__(
        self,
        tables: TableService,
        store: TableStore,
        auto_player: AutoPlayer,
        rng: Random,
        hears: Callable[[Shard], Awaitable[bool]],
    ) -> None:
        self._tables = tables
        self._store = store
        self._auto_player = auto_player
        self._rng = rng
        self._hears = hears
        self._timers = Timers()
        self._moves: dict[int, _PacedMove] = {}
        self._connected: set[Shard] = set()
        self._running: set[Shard] = set()
        self._gaps = GapDetector(tables.now, self._hold_clocks)
        self._interrupted: dict[Shard, float | None] = {}
        """Those that are owed a gap, each with when it began if their clocks were running."""
        self._heartbeat_lock = asyncio.Lock()
        self._after_heartbeat: list[Callable[[Shard], None]] = []
        self._loading = asyncio.Lock()
        tables.watch(self._set_timer)

    def after_each_heartbeat(self, then: Callable[[Shard], None]) -> None:
        """Call `then` after each heartbeat, when the shard's clocks are right."""
        self._after_heartbeat.append(then)

    def heartbeat_now(self) -> None:
        for shard in self._connected:
            self._heartbeat_in(0, shard)

    def is_running(self, shard: Shard) -> bool:
        """Whether its clocks are right at this instant, so that a deadline may cost something."""
        self._gaps.check()
        return shard in self._running

    def start(self, shard: Shard) -> None:
        self._gaps.start()
        self._connected.add(shard)
        self._heartbeat_in(0, shard)

    async def stop(self, shard: Shard, ago: float = 0) -> None:
        """Stop a shard's clocks. They will go on from where they were so many seconds `ago`."""
        self._connected.discard(shard)
        self._timers.cancel(shard)
        stopped_at = self._tables.now() - ago
        if self.is_running(shard):
            self._running.remove(shard)
            try:
                async with self._heartbeat_lock:
                    await self._store.mark_alive(shard, stopped_at)
            except Unavailable:
                log.warning("shard=%d: its downtime will count from the last heartbeat", shard.id)

    async def close(self) -> None:
        self._gaps.close()
        await self._timers.close()
        for shard in list(self._connected):
            await self.stop(shard)

    async def serve(self, table: Table) -> None:
        """Take the step for the most pressing deadline that is due, if any is."""
        now, shard = self._tables.now(), self._shard_of(table)
        for deadline, due in table.deadlines.items():
            if (due <= now or deadline in _PACED) and (
                step := await self._step_for(deadline, table)
            ):
                if shard and deadline in _COSTLY and not await self._hears(shard):
                    self._wake_in(RETRY_AFTER, table.id, shard)
                else:
                    await self._tables.change(
                        table.id, partial(self._if_still, table, deadline, shard, step)
                    )
                return
        if self._tables.cached(table.id) is table:
            self._set_timer(table, passing_over=Deadline.AUTOMATIC)

    def reconsider(self, table: Table) -> None:
        """Look again for an automatic move, which whoever is awaited may now want."""
        if latest := self._tables.cached(table.id):
            self._set_timer(latest)

    def _if_still(
        self,
        table: Table,
        deadline: Deadline,
        shard: Shard | None,
        step: Step,
        latest: Table,
        now: float,
    ) -> Table:
        """Take the step unless the table or its clocks have changed, which sets a new timer."""
        held = shard is not None and not self.is_running(shard)
        same = _position(latest) == _position(table) if deadline in _PACED else latest == table
        return step(latest, now) if same and not held else latest

    def _hold_clocks(self, since: float) -> None:
        """Stop every clock until a heartbeat has given back the gap."""
        log.warning("The process was stopped, or the clock was set: the time is being given back")
        for shard in self._connected:
            self._interrupted.setdefault(shard, since if shard in self._running else None)
        self._running.clear()
        self.heartbeat_now()

    def _heartbeat_in(self, delay: float, shard: Shard) -> None:
        if shard in self._connected:
            self._timers.set(shard, delay, partial(self._heartbeat, shard))

    async def _heartbeat(self, shard: Shard) -> None:
        """Note that the shard is alive. Only failing to do that counts as an outage."""
        self._heartbeat_in(HEARTBEAT, shard)
        try:
            async with self._heartbeat_lock:
                now, returning = self._tables.now(), not self.is_running(shard)
                if stopped_at := self._interrupted.pop(shard, None):
                    await self._store.mark_alive(shard, stopped_at)
                if returning:
                    await self._store.give_back_downtime(shard, self._tables.now())
                else:
                    await self._store.mark_alive(shard, now)
                await self._run_clocks(shard, returning=returning)
        except Unavailable as error:
            # Nobody can move while the database is out, so that is downtime too.
            log.log(error.log_level, "shard=%d: its clocks are held: %s", shard.id, error)
            self._running.discard(shard)
            self._heartbeat_in(RETRY_AFTER, shard)
            return
        try:
            await self._tables.catch_up(shard)
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: loading will be tried again: %s", shard.id, error)
        if returning:
            log.info("shard=%d: its clocks are running", shard.id)
            for table in self._tables:
                if shard.holds(table.setup.server):
                    self._set_timer(table)
        for then in self._after_heartbeat:
            then(shard)

    async def _run_clocks(self, shard: Shard, *, returning: bool) -> None:
        """Set timers from the stored deadlines, so that no table is loaded before its time."""
        deadlines = await self._store.next_deadlines(shard, self._tables.now(), _LOOKING_AHEAD)
        # One that stopped during this heartbeat is owed its downtime first, which the next gives.
        self._gaps.check()
        if shard in (self._connected - self._interrupted.keys() if returning else self._running):
            self._running.add(shard)
            now, pace = self._tables.now(), self._auto_player.pace
            for table_id, due in deadlines.items():
                if not (self._timers.is_set(table_id) or self._tables.cached(table_id)):
                    self._wake_in(max(due - now, pace), table_id, shard)

    def _shard_of(self, table: Table) -> Shard | None:
        """Return the table's shard, if its clocks are running."""
        return next((each for each in self._running if each.holds(table.setup.server)), None)

    def _set_timer(self, table: Table, *, passing_over: Deadline | None = None) -> None:
        shard, now = self._shard_of(table), self._tables.now()
        waited_for = self._moves.pop(table.id, None)
        if table.ending or shard is None:
            self._timers.cancel(table.id)
            return
        if table.clock.turn_began < now - _LOOKING_AHEAD and not self._tables.cached(table.id):
            # It would have been made long ago, if its player wanted that.
            passing_over = Deadline.AUTOMATIC
        delays = {name: due - now for name, due in table.deadlines.items() if name != passing_over}
        for deadline in delays.keys() & _PACED:
            if not (waited_for and waited_for.position == _position(table)):
                pace, deal_delay = self._auto_player.waits_at(table)
                due_at = _loop_time() + max(pace, min(delays[deadline], deal_delay))
                waited_for = _PacedMove(_position(table), due_at)
            self._moves[table.id], delays[deadline] = waited_for, waited_for.due_at - _loop_time()
        self._wake_in(min(delays.values()), table.id, shard)

    def _wake_in(self, delay: float, table_id: int, shard: Shard) -> None:
        self._timers.set(table_id, delay, partial(self._wake, table_id, shard))

    async def _wake(self, table_id: int, shard: Shard) -> None:
        if shard not in self._running:
            return
        try:
            table = self._tables.cached(table_id) or await self._load(table_id)
            if self.is_running(shard):
                await self.serve(table)
            return
        except Denied as refusal:
            log.warning("table=%d has no time to keep: %s", table_id, refusal.why.name)
            return
        except Unavailable as error:
            log.log(
                error.log_level, "table=%d: a deadline will be tried again: %s", table_id, error
            )
            # The heartbeat finds out whether the trouble is more than this table's.
            self._heartbeat_in(0, shard)
        except Exception:
            log.exception("table=%d: a deadline could not be served", table_id)
        if not self._timers.is_set(table_id):
            self._wake_in(RETRY_AFTER, table_id, shard)

    async def _load(self, table_id: int) -> Table:
        # One at a time: at a start hundreds can be due, and answers must get a look in.
        async with self._loading:
            return await self._tables.get_or_park(table_id)

    async def _step_for(self, deadline: Deadline, table: Table) -> Step | None:
        match deadline:
            case Deadline.LOBBY_LAPSE | Deadline.LAPSE:
                return play.lapse
            case Deadline.COMPUTER | Deadline.AUTOMATIC:
                move = await self._move_at(table)
                return None if move is None else partial(play.make_move, move=move)
            case Deadline.TURN:
                return partial(play.time_out, rng=self._rng)
            case Deadline.REMINDER | Deadline.WARNING:
                return play.remind
            case _:
                assert_never(deadline)

    async def _move_at(self, table: Table) -> Any:
        """Choose the move, or wait for the choice that is under way for the same position."""
        move = self._moves.get(table.id)
        if move is None or move.position != _position(table):
            return await self._auto_player.move_at(table)
        if move.thinking is None or move.thinking.done():
            move.thinking = asyncio.create_task(self._auto_player.move_at(table))
        return await move.thinking


def _loop_time() -> float:
    return asyncio.get_running_loop().time()
