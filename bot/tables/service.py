"""The one path by which a table opens or changes.

The database is the truth and memory is a cache of it, so other processes may write too. A table
is loaded when it is needed, and dropped from the cache when it has stood idle.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.games.game import Refusal
from bot.tables import admission, lobby, play, seats
from bot.tables.auto_player import AutoPlayer
from bot.tables.refusals import Denied, Why
from bot.tables.result import placed
from bot.tables.roster import Person, RequestKey
from bot.tables.seat_checks import SeatChecks
from bot.tables.setup import Setup
from bot.tables.store import Conflict, Damaged, Shard, TableStore, UnreadableTable
from bot.tables.table import Table

log = logging.getLogger(__name__)

Step = Callable[[Table, float], Table]
"""From a table and the time to the next table, or to the same object if nothing changes."""
Watcher = Callable[[Table], None]

_REQUESTS_KEPT = 8
IDLE_AFTER = 15 * 60


class TableService:
    """Reads tables, commits steps to them, and tells its watchers of each new state."""

    def __init__(
        self,
        store: TableStore,
        auto_player: AutoPlayer,
        *,
        now: Callable[[], float],
        rng: Random,
        owns: Callable[[int], bool],
        tables_per_server: int,
    ) -> None:
        self.now = now
        self._store = store
        self.seat_checks = SeatChecks(store)
        self._auto_player = auto_player
        self._rng = rng
        self.owns = owns
        """Whether a server is on one of this process's shards."""
        self._tables_per_server = tables_per_server
        self._tables = TTLCache[int, Table](math.inf, IDLE_AFTER, now)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held while a table is read from the database or written to it."""
        self._changing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held for the whole of a change, which may wait for the expert. Readers do not take it."""
        self._watchers: list[Watcher] = []
        self._parking_watchers: list[Callable[[int], None]] = []

    def __iter__(self) -> Iterator[Table]:
        """The tables in memory: open ones of this process's servers, which are in use."""
        return iter(list(self._tables.values()))

    def watch(self, watcher: Watcher) -> None:
        """Tell `watcher` of each state that is committed or newly read, whoever owns it."""
        self._watchers.append(watcher)

    def watch_parking(self, watcher: Callable[[int], None]) -> None:
        """Tell `watcher` the id of each table that is parked, which may have no state to tell."""
        self._parking_watchers.append(watcher)

    def cached(self, table_id: int) -> Table | None:
        """Return the table if it is in memory. It may be behind, which `change` finds out."""
        return self._tables.get(table_id)

    async def get(self, table_id: int) -> Table:
        """Read a table, without writing anything. Raises Denied if it is gone or unreadable."""
        async with self._lock(table_id):
            return self._take_in(await self._load(table_id))

    async def get_or_park(self, table_id: int) -> Table:
        """Read a table as `get` does, and park it if it turns out to be unreadable."""
        async with self._parking(table_id):
            return await self.get(table_id)

    async def refresh(self, table_id: int) -> None:
        """Tell the watchers how a table stands, open or not, without caching it. It may park it."""
        async with self._parking(table_id), self._lock(table_id):
            stored = await self._load(table_id)
            (self._take_in if self.cached(table_id) else self._tell)(stored)

    @asynccontextmanager
    async def _parking(self, table_id: int) -> AsyncIterator[None]:
        """Close a table that is found unreadable meanwhile, so that it holds no channel."""
        try:
            yield
        except UnreadableTable as fault:
            log.error("server=%d table=%d is parked: %s", fault.server, table_id, fault.cause)
            await self._store.park(table_id)
            for watcher in self._parking_watchers:
                watcher(table_id)
            raise

    async def require_room(self, guild: int) -> int:
        """Return how many more tables the server may open, and refuse if none."""
        room = self._tables_per_server - await self._store.count_open(guild)
        if room < 1:
            raise Denied(Why.TOO_MANY_TABLES, most=self._tables_per_server)
        return room

    async def open(
        self,
        setup: Setup,
        people: Sequence[Person],
        computers: int = 0,
        request: RequestKey | None = None,
        invited: Sequence[Person] | None = None,
        rematch_of: int | None = None,
        meanwhile: Watcher | None = None,
        guest: Person | None = None,
    ) -> Table:
        """Open a table as in `lobby.open_table`. Asking twice with one `request` opens one.

        Asking for an unshared table gives the one that the host already holds, if there is one.
        """
        host = people[0].id
        if setup.channel:
            with suppress(Denied):
                # A match that cannot be read gives up its channel here.
                await self._rival_of(setup, host)
        table_id, now = await self._store.new_id(), self.now()
        table = lobby.open_table(table_id, setup, people, computers, now, invited)
        if guest:
            table = lobby.invite(table, now, people[0], guest)
        try:
            table = replace(table, rematch_of=rematch_of)
            return await self._commit(None, table, now, request, meanwhile)
        except Conflict:
            rival = await self._rival_of(setup, host)
            if rival is None:
                raise Denied(Why.STALE) from None
            if rival.has_done(request) or not setup.channel:
                return rival
            if rival.roster.find(host):
                raise Denied(Why.ALREADY_SEATED) from None
            raise admission.outsider(rival, Why.CHANNEL_TAKEN, host) from None

    async def change(
        self,
        table_id: int,
        step: Step,
        request: RequestKey | None = None,
        meanwhile: Watcher | None = None,
    ) -> Table:
        """Lock, apply, commit, and only then let anyone see the result.

        `meanwhile` is given the result as it goes to the disk, to prepare what it will show.
        """
        async with self._changing.setdefault(table_id, asyncio.Lock()), self._parking(table_id):
            table = self._keep(self.cached(table_id) or await self.get(table_id))
            while not table.has_done(request):
                if request and _too_old_to_tell(request, table):
                    raise Denied(Why.STALE)
                try:
                    now = self.now()
                    after = step(seats.without_the_forgotten(table, now), now)
                    return await self._commit(table, after, now, request, meanwhile)
                except (Conflict, Refusal):
                    stale, table = table, await self.get(table_id)
                    if table.version == stale.version:
                        raise
                except Damaged:
                    # If the damage is to this table's own rows, reading them afresh parks it.
                    async with self._lock(table_id):
                        await self._load(table_id, afresh=True)
                    raise
            return table

    async def catch_up(self, shard: Shard) -> None:
        """Let idle tables go, and load any of the rest that changed behind this process's back."""
        self._tables.expire()
        known = {table.id: table.version for table in self if shard.holds(table.setup.server)}
        stored = await self._store.versions(list(known))
        for table_id, _version in sorted(known.items() - stored.items()):
            with suppress(Denied):
                await self.get_or_park(table_id)

    async def _commit(
        self,
        before: Table | None,
        after: Table,
        now: float,
        request: RequestKey | None,
        meanwhile: Watcher | None = None,
    ) -> Table:
        """Play on, place, store and publish a table. With no `before`, it is being opened."""
        after = await self._played_on(after, now)
        if after is before:
            return after
        if after.ending_since(before):
            after = placed(replace(after, kick_codes=()))
        requests = (*after.requests, request)[-_REQUESTS_KEPT:] if request else after.requests
        after = replace(after, version=before.version + 1 if before else 0, requests=requests)
        if meanwhile:
            meanwhile(after)
        async with self.seat_checks.admitting(before, after), self._lock(after.id):
            after = await self._store.save(before, after, now)
            _log_change(before, after)
            self._publish(after)
        return after

    async def _played_on(self, table: Table, now: float) -> Table:
        """Deal or stop if that is due and, where nothing waits, play on to a person's choice.

        This may be a whole match, so the other tables get the event loop between moves.
        """
        while table.overdue:
            await asyncio.sleep(0)
            step = partial(play.overdue_move, table, now, self._rng)
            table = await asyncio.to_thread(step) if play.is_slow(table) else step()
        _pace, deal_delay = self._auto_player.waits_at(table)
        table = play.stop_if_agreed(play.deal_if_due(table, now, self._rng, deal_delay))
        while not table.paced:
            if (move := await self._auto_player.move_at(table)) is None:
                break
            await asyncio.sleep(0)
            table = play.deal_if_due(play.make_move(table, now, move), now, self._rng, deal_delay)
        return table

    async def _rival_of(self, setup: Setup, host: int) -> Table | None:
        """Find the table that has, or last had, the channel or the key that this setup needs."""
        if setup.channel:
            table_id = await self._store.latest_in(setup.channel)
        else:
            table_id = await self._store.held_by(host, setup.game.name, setup.daily)
        return None if table_id is None else await self.get_or_park(table_id)

    async def _load(self, table_id: int, *, afresh: bool = False) -> Table:
        try:
            return await self._store.load(table_id, None if afresh else self.cached(table_id))
        except Denied:
            if known := self.cached(table_id):
                self._publish(known.parked())
            raise

    def _take_in(self, stored: Table) -> Table:
        """Make memory agree with the database."""
        known = self.cached(stored.id)
        if known and known.version == stored.version:
            # The same object, by which a timer knows that nothing has changed.
            return self._keep(known)
        if known or not stored.ending:
            self._publish(stored)
        return stored

    def _keep(self, table: Table) -> Table:
        """Cache it for a while from now, if it is this process's to look after."""
        if table.ending:
            self._tables.pop(table.id, None)
        elif self.owns(table.setup.server):
            self._tables[table.id] = table
        return table

    def _publish(self, table: Table) -> None:
        self._tell(self._keep(table))

    def _tell(self, table: Table) -> None:
        for watcher in self._watchers:
            try:
                watcher(table)
            except Exception:
                # The change is committed, so it must still be confirmed.
                log.exception("server=%d table=%d: a watcher failed", table.setup.server, table.id)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())


def _too_old_to_tell(request: RequestKey, table: Table) -> bool:
    """Whether it may have been carried out so long ago that the table has dropped its key."""
    kept = table.requests
    return len(kept) == _REQUESTS_KEPT and request.sent_at < min(key.sent_at for key in kept)


def _log_change(before: Table | None, after: Table) -> None:
    guild = after.setup.server
    if before is None:
        log.info("server=%d table=%d opened: %s", guild, after.id, after.setup.game.name)
    elif before.match and after.match and after.match is not before.match:
        deal = before.deal_number
        made = before.moment.moves
        log.info(
            "server=%d table=%d deal=%d move=%d seat=%s: %s",
            guild,
            after.id,
            deal,
            made + 1,
            before.turn,
            ", ".join(map(after.setup.game.write_move, after.match.log[deal - 1].moves[made:])),
        )
    if after.ending_since(before):
        log.info("server=%d table=%d closed: %s", guild, after.id, after.ending)
