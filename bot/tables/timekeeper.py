"""Does what nobody has to ask for: computers' moves, reminders, timeouts and lapses."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from bot.games.game import Level
from bot.tables import play
from bot.tables.hall import Hall, Step
from bot.tables.options import Preferences
from bot.tables.refusals import Denied
from bot.tables.store import Shard, TableStore, Unavailable
from bot.tables.table import Table
from bot.tables.thinker import Thinker
from bot.tables.timers import Timers
from bot.tables.views import view_on_turn

log = logging.getLogger(__name__)

HEARTBEAT = 60
RETRY_AFTER = 10


class Timekeeper:
    """One timer for each table. A shard's clocks run only while it can hear its players."""

    def __init__(
        self,
        hall: Hall,
        store: TableStore,
        thinker: Thinker,
        *,
        preferences: Callable[[int], Awaitable[Preferences]],
        rng: Random,
        pace: float,
    ) -> None:
        self._hall = hall
        self._store = store
        self._thinker = thinker
        self._preferences = preferences
        self._rng = rng
        self._pace = pace
        self._timers = Timers()
        self._connected: set[Shard] = set()
        self._running: set[Shard] = set()
        self._beating = asyncio.Lock()
        hall.watch(self._set_alarm)

    def start(self, shard: Shard) -> None:
        self._connected.add(shard)
        self._timers.set(shard, 0, partial(self._beat, shard))

    async def stop(self, shard: Shard) -> None:
        self._connected.discard(shard)
        self._timers.cancel(shard)
        if shard in self._running:
            self._running.remove(shard)
            try:
                await self._store.mark_alive(shard, self._hall.now())
            except Unavailable:
                log.warning("shard=%d: its downtime will count from the last heartbeat", shard.id)

    async def close(self) -> None:
        await self._timers.close()
        for shard in list(self._connected):
            await self.stop(shard)

    async def _beat(self, shard: Shard) -> None:
        """Note that the shard is alive, after making up for any time that it was not."""
        self._timers.set(shard, HEARTBEAT, partial(self._beat, shard))
        try:
            async with self._beating:
                returning = shard not in self._running
                if returning:
                    await self._store.give_back_downtime(shard, self._hall.now())
                else:
                    await self._store.mark_alive(shard, self._hall.now())
                await self._hall.catch_up(shard)
        except Unavailable as error:
            self._hold_clocks(shard, error)
            return
        if returning and shard in self._connected:
            self._running.add(shard)
            for table in self._hall:
                if shard.holds(table.setup.guild):
                    self._set_alarm(table)

    def _hold_clocks(self, shard: Shard, error: Unavailable) -> None:
        """Nobody can move while the database is out, so that is downtime too."""
        log.warning("shard=%d: clocks are held until the database is back: %s", shard.id, error)
        self._running.discard(shard)
        if shard in self._connected:
            self._timers.set(shard, RETRY_AFTER, partial(self._beat, shard))

    def _shard_of(self, table: Table) -> Shard | None:
        return next((shard for shard in self._running if shard.holds(table.setup.guild)), None)

    def _set_alarm(self, table: Table, *, automatic: bool = True) -> None:
        if table.ending or not self._shard_of(table):
            self._timers.cancel(table.id)
            return
        times = (table.lapses_at, table.deadline, table.reminder_at)
        delay = min(time for time in times if time is not None) - self._hall.now()
        if automatic and table.running and (not table.awaited or _automatic_move(table)):
            delay = min(delay, self._pace)
        self._timers.set(table.id, delay, partial(self._wake, table.id))

    async def _wake(self, table_id: int) -> None:
        table = self._hall.known(table_id)
        shard = self._shard_of(table) if table else None
        if table is None or shard is None:
            return
        try:
            step = await self._step_due(table)
            if step is not None:
                # If anyone changed the table meanwhile, that change has set a new alarm.
                await self._hall.change(
                    table.id, lambda latest, now: step(latest, now) if latest is table else latest
                )
            elif self._hall.known(table.id) is table:
                self._set_alarm(table, automatic=False)
        except Denied:
            log.warning("server=%d table=%d is no longer open", table.setup.guild, table.id)
        except Unavailable as error:
            self._hold_clocks(shard, error)
        except Exception:
            log.exception(
                "server=%d table=%d: an automatic step failed", table.setup.guild, table.id
            )
            if not self._timers.is_set(table.id):
                self._timers.set(table.id, RETRY_AFTER, partial(self._wake, table.id))

    async def _step_due(self, table: Table) -> Step | None:
        now, game = self._hall.now(), table.setup.game
        if now >= table.lapses_at:
            return play.lapse
        if table.turn is None or not table.running:
            return None
        if table.awaited is None:
            # A stand-in is always steady, so that nobody gains by being away.
            level = table.setup.level if table.roster.at(table.turn).computer else Level.STEADY
            move = await self._thinker.choose(game, level, view_on_turn(table))
            return partial(play.make_move, move=move)
        if move := _automatic_move(table):
            preferences = await self._preferences(table.awaited)
            if preferences.passes_automatically(table.setup.table_rules):
                return partial(play.make_move, move=move)
        if table.deadline is not None and now >= table.deadline:
            return partial(play.time_out, rng=self._rng)
        if table.reminder_at is not None and now >= table.reminder_at:
            return play.remind
        return None


def _automatic_move(table: Table) -> object:
    return table.setup.game.automatic(view_on_turn(table))
