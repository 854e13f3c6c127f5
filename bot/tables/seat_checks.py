"""What the rest of a server has to say about a person's taking a seat."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.store import TableStore
from bot.tables.table import Table

MOST_TABLES_EACH = 20
"""Open tables in one server at which a person can have a seat, a tournament's apart."""


class SeatChecks:
    """Applies a server's bars, and its limit on each person's tables."""

    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def require_welcome(self, guild: int, user: int) -> None:
        """Refuse someone who is barred, or who is at as many tables as one person may be."""
        if await self._store.is_barred(guild, user):
            raise Denied(Why.BARRED)
        if await self._store.count_seats(guild, user) >= MOST_TABLES_EACH:
            raise Denied(Why.TOO_MANY_SEATS, most=MOST_TABLES_EACH)

    @asynccontextmanager
    async def admitting(self, before: Table | None, after: Table) -> AsyncIterator[None]:
        """Check whoever has just taken a seat, and let them take no other until it is stored.

        A tournament checks its entrants itself.
        """
        checked = after.setup.server and after.setup.policy.hosted
        async with AsyncExitStack() as locks:
            for user in sorted(_with_seats(after) - _with_seats(before)) if checked else ():
                await locks.enter_async_context(self._locks.setdefault(user, asyncio.Lock()))
                await self.require_welcome(after.setup.server, user)
            yield


def _with_seats(table: Table | None) -> set[int]:
    players = table.roster.players if table else ()
    return {p.user for p in players if p.user and (p.seated or p.status is Status.WAITING)}
