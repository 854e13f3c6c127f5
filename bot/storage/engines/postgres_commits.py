"""Finding out whether PostgreSQL committed a transaction whose COMMIT got no answer."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import asyncpg

from bot.tables.store import Unconfirmed

OUTSIDE_FAULTS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    # Raised when the server has said that it is hanging up, but has not yet done so.
    asyncpg.InternalClientError,
    OSError,
)
_ASK_FOR = 5.0
_ASK_EVERY = 0.1

# After a crash or a failover, an id that never reached the disk is given out again. Recovery
# resets the statistics, which a clean restart keeps, and a standby has a start time of its own.
_SERVER = """
    SELECT
        pg_is_in_recovery(),
        COALESCE(stats_reset, pg_postmaster_start_time()) <= $1
            AND (pg_postmaster_start_time() = $2 OR pg_postmaster_start_time() > $1)
    FROM pg_stat_bgwriter
"""
_END_IT = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE backend_xid::text = ($1::bigint % 4294967296)::text
"""


class Pending(NamedTuple):
    """A transaction that has written something, and is about to commit."""

    id: int
    began: datetime
    server_started: datetime


async def pending_on(connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> Pending | None:
    """Identify the connection's transaction, or return None if it has written nothing."""
    ((number, began, started),) = await connection.fetch(
        "SELECT txid_current_if_assigned(), now(), pg_postmaster_start_time()"
    )
    return Pending(number, began, started) if number else None


async def has_committed(
    pending: Pending, connect: Callable[[], Awaitable["asyncpg.Connection[Any]"]]
) -> bool:
    """Ask the server until it knows. Raises Unconfirmed if that takes more than a few seconds."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_ASK_FOR):
            while True:
                with suppress(*OUTSIDE_FAULTS):
                    connection = await connect()
                    try:
                        if (committed := await _outcome(connection, pending)) is not None:
                            return committed
                    finally:
                        connection.terminate()
                await asyncio.sleep(_ASK_EVERY)
    raise Unconfirmed("the connection was lost during a commit, and its outcome is not known")


async def _outcome(connection: "asyncpg.Connection[Any]", pending: Pending) -> bool | None:
    """Return whether it committed, or None if this server cannot tell."""
    # Behind a pooler, only a transaction keeps these on one of the server's connections.
    await connection.execute("BEGIN")
    ((standby, id_is_ours),) = await connection.fetch(
        _SERVER, pending.began, pending.server_started
    )
    if standby:
        return None
    try:
        status = await connection.fetchval("SELECT txid_status($1)", pending.id)
    except asyncpg.InvalidParameterValueError:
        # The id is "in the future", so the server came back with no trace of the transaction.
        return False
    if status == "in progress" and id_is_ours:
        # The server may not know that we are gone, and would wait with the table's rows locked.
        await connection.execute(_END_IT, pending.id)
    await connection.execute("ROLLBACK")
    if status == "aborted":
        return False
    return True if status == "committed" and id_is_ours else None
