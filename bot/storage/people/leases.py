"""Who is playing on the page, as leases that every process can read."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.storage.database import BROWSERS, Repository, execute_all
from bot.tables.posts import Kind

# Only beside a session, or a lease that was waiting to be stored would outlast /forgetme.
_BEGIN = """
    INSERT INTO presence (expires_at, kind, subject, user_id)
    SELECT CAST(? AS DOUBLE PRECISION), CAST(? AS TEXT), CAST(? AS BIGINT), user_id
    FROM sessions WHERE user_id = ? LIMIT 1
    ON CONFLICT (kind, subject, user_id) DO UPDATE SET expires_at = excluded.expires_at
"""
_MOVE = "UPDATE presence SET expires_at = ? WHERE kind = ? AND subject = ? AND user_id = ?"


class Lease(NamedTuple):
    """A person, and the table or tournament that they are playing on the page."""

    kind: Kind
    subject: int
    user: int


class Change(NamedTuple):
    """A lease's new expiry."""

    expires_at: float
    begins: bool
    """Otherwise it changes only a lease that is still stored, so one that was ended stays so."""


class Leases(Repository):
    """Stores the leases."""

    async def all(self) -> dict[Lease, float]:
        sql = "SELECT kind, subject, user_id, expires_at FROM presence"
        rows = await self._database.fetch(sql)
        return {Lease(kind, subject, user): expires_at for kind, subject, user, expires_at in rows}

    async def save(self, changes: Mapping[Lease, Change], now: float) -> None:
        """Store changes, drop what has expired, and announce any beginning or end."""
        # In one order, so that two processes cannot deadlock.
        ordered = sorted(changes.items())
        async with self._database.transaction() as transaction:
            for sql, begins in (_BEGIN, True), (_MOVE, False):
                rows = [(new.expires_at, *lease) for lease, new in ordered if new.begins is begins]
                await transaction.execute_many(sql, rows)
            ended = await transaction.execute("DELETE FROM presence WHERE expires_at <= ?", now)
            if ended or any(change.begins for change in changes.values()):
                await execute_all(transaction, self._database.announcement(BROWSERS, 0))
