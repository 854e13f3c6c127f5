"""The table service holds the open tables, and is the one way in which any of them changes.

The database is the truth and memory is a cache of it, so other processes may write too. A table
is loaded when it is needed, and let go when it has stood idle.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.games.game import AnyGame, Refusal
from bot.tables import admission, lobby, play, seats, stopping
from bot.tables.auto_player import AutoPlayer
from bot.tables.refusals import Denied, Why
from bot.tables.result import placed
from bot.tables.roster import Person
from bot.tables.seat_checks import SeatChecks
from bot.tables.setup import Setup
from bot.tables.store import Conflict, Damaged, Shard, TableStore
from bot.tables.table import Ending, Table

log = logging.getLogger(__name__)

Step = Callable[[Table, float], Table]
"""From a table and the time to the next table, or to the same object if nothing changes."""
Watcher = Callable[[Table], None]

_REQUESTS_KEPT = 8
IDLE_AFTER = 15 * 60


class TableService:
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
        self._by_channel = TTLCache[int, int](math.inf, IDLE_AFTER, now)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held while a table is read from the database or written to it."""
        self._changing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held for the whole of a change, which may wait for the expert. Readers do not take it."""
        self._watchers: list[Watcher] = []

    def __iter__(self) -> Iterator[Table]:
        """The tables in memory: open ones of this process's servers, which are in use."""
        return iter(list(self._tables.values()))

    def watch(self, watcher: Watcher) -> None:
        """Tell `watcher` of each new state of this process's tables, once it is committed."""
        self._watchers.append(watcher)

    def known(self, table_id: int) -> Table | None:
        """From memory, so it may be behind. That is safe for `change`, which finds out."""
        return self._tables.get(table_id)

    def known_in(self, channel: int) -> Table | None:
        return self._tables.get(self._by_channel.get(channel, 0))

    async def get(self, table_id: int) -> Table:
        async with self._lock(table_id):
            return await self._current(table_id)

    async def glance(self, table_id: int) -> None:
        """Tell the watchers how a table stands, open or not, without taking it into memory."""
        async with self._lock(table_id):
            if self.known(table_id):
                await self._current(table_id)
            else:
                self._tell(await self._store.load(table_id, None))

    async def open_in(self, channel: int) -> Table | None:
        with suppress(Denied):
            table = await self.at(channel)
            return None if table.ending else table
        return None

    async def at(self, channel: int) -> Table:
        """The channel's open table or, failing that, its latest."""
        table_id = await self._store.latest_in(channel)
        if table_id is None:
            raise Denied(Why.NO_TABLE)
        return await self.get(table_id)

    async def private_of(self, user: int, game: AnyGame | None = None) -> Table | None:
        """The open private table that a person touched last, of that game if one is named."""
        table_id = await self._store.private_of(user, game.name if game else None)
        return None if table_id is None else await self.get(table_id)

    async def held_by(self, user: int, game: AnyGame, daily: date | None = None) -> Table | None:
        """What a person can have only one of: an open solo match, or an attempt at a `daily`."""
        table_id = await self._store.held_by(user, game.name, daily)
        return None if table_id is None else await self.get(table_id)

    async def require_room(self, guild: int) -> int:
        """How many more tables the server may open."""
        room = self._tables_per_server - await self._store.count_open(guild)
        if room < 1:
            raise Denied(Why.TOO_MANY_TABLES, most=self._tables_per_server)
        return room

    async def open(
        self,
        setup: Setup,
        people: Sequence[Person],
        computers: int = 0,
        request: int | None = None,
        invited: Sequence[Person] | None = None,
        rematch_of: int | None = None,
    ) -> Table:
        """As in `lobby.open_table`. Asking twice with one `request` opens one table.

        Asking for a private table gives the one that the host already holds, if there is one.
        """
        place = setup.place
        if place.public:
            # A match that cannot be read gives up its channel only as it is loaded.
            await self.open_in(place.channel)
        table_id, now = await self._store.new_id(), self.now()
        table = lobby.open_table(table_id, setup, people, computers, now, invited)
        try:
            return await self._commit(None, replace(table, rematch_of=rematch_of), now, request)
        except Conflict:
            if not place.public:
                if theirs := await self.held_by(people[0].id, setup.game, setup.daily):
                    return theirs
                raise Denied(Why.STALE) from None
            table = await self.at(place.channel)
            if request not in table.requests:
                if table.roster.find(people[0].id):
                    raise Denied(Why.ALREADY_SEATED) from None
                raise admission.outsider(table, Why.CHANNEL_TAKEN, people[0].id) from None
            return table

    async def change(
        self,
        table_id: int,
        step: Step,
        request: int | None = None,
        meanwhile: Watcher | None = None,
    ) -> Table:
        """Lock, apply, commit, and only then let anyone see the result.

        `meanwhile` is given the result as it goes to the disk, to prepare what it will show.
        """
        async with self._changing.setdefault(table_id, asyncio.Lock()):
            table = self._keep(self.known(table_id) or await self.get(table_id))
            while request not in table.requests:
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
                        await self._current(table_id, afresh=True)
                    raise
            return table

    async def catch_up(self, shard: Shard) -> None:
        """Let idle tables go, and load any of the rest that changed behind this process's back."""
        self._tables.expire()
        known = {table.id: table.version for table in self if shard.holds(table.setup.place.guild)}
        stored = await self._store.versions(list(known))
        for table_id, _version in sorted(known.items() - stored.items()):
            with suppress(Denied):
                await self.get(table_id)

    async def _commit(
        self,
        before: Table | None,
        after: Table,
        now: float,
        request: int | None,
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
        table = stopping.stop_if_agreed(play.deal_if_due(table, now, self._rng, deal_delay))
        while not table.paced:
            if (move := await self._auto_player.move_at(table)) is None:
                break
            await asyncio.sleep(0)
            table = play.deal_if_due(play.make_move(table, now, move), now, self._rng, deal_delay)
        return table

    async def _current(self, table_id: int, *, afresh: bool = False) -> Table:
        try:
            table = await self._store.load(table_id, None if afresh else self.known(table_id))
        except Denied:
            if known := self.known(table_id):
                self._publish(replace(known, ending=Ending.PARKED, version=known.version + 1))
            raise
        return self._take_in(table)

    def _take_in(self, stored: Table) -> Table:
        """Make memory agree with the database."""
        known = self.known(stored.id)
        if known and known.version == stored.version:
            # The same object, by which a timer knows that nothing has changed.
            return self._keep(known)
        if known or not stored.ending:
            self._publish(stored)
        return stored

    def _keep(self, table: Table) -> Table:
        """In memory for a while from now, if it is this process's to look after."""
        place = table.setup.place
        if table.ending:
            self._tables.pop(table.id, None)
        elif self.owns(place.guild):
            self._tables[table.id] = table
            if place.public:
                self._by_channel[place.channel] = table.id
        return table

    def _publish(self, table: Table) -> None:
        self._tell(self._keep(table))

    def _tell(self, table: Table) -> None:
        guild = table.setup.place.guild
        for watcher in self._watchers if self.owns(guild) else ():
            try:
                watcher(table)
            except Exception:
                # The change is committed, so it must still be confirmed.
                log.exception("server=%d table=%d: a watcher failed", guild, table.id)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())


def _too_old_to_tell(request: int, table: Table) -> bool:
    """Requests' ids rise with time, so this one may have been carried out and then forgotten."""
    return len(table.requests) == _REQUESTS_KEPT and request < min(table.requests)


def _log_change(before: Table | None, after: Table) -> None:
    guild = after.setup.place.guild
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
