"""PostgreSQL, for hosts without a lasting disk and for several processes."""

import asyncio
import itertools
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache, partial
from typing import Any, Self

import asyncpg

from bot.storage.database import TIMEOUT, BadQuery, Row, Statement, execute_all
from bot.storage.engines.postgres_commits import OUTSIDE_FAULTS, has_committed, pending_on
from bot.storage.engines.postgres_url import Address, for_asyncpg, tls_trouble
from bot.tables.store import Conflict, Damaged, Unavailable
from bot.tables.timers import Timers

_CHANNEL = "satti_tables"
# Alone it is the schema's lock. PostgreSQL keeps locks on a pair of numbers apart from that.
_OUR_LOCK = 0x5A771
# With the listener, five for each process: small hosted plans allow twenty.
_CONNECTIONS = 4
_STATEMENTS_KEPT = 100
_RELISTEN_AFTER = 0.5
_CHECK_LISTENER_EVERY = 10
_QUERY_TIMEOUT = 30
_LOCK_TIMEOUT = f"{TIMEOUT}s"
# A machine that vanishes in a transaction would hold its locks until TCP gave up, hours later.
_IDLE_TIMEOUT = "30s"
_MISTAKES = (
    asyncpg.SyntaxOrAccessError,
    asyncpg.DataError,
    asyncpg.NotNullViolationError,
    asyncpg.CardinalityViolationError,
)


class _Session:
    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self._connection = connection

    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]:
        return await self._connection.fetch(_numbered(sql, len(parameters)), *parameters)

    async def execute(self, sql: str, *parameters: object) -> int:
        status = await self._connection.execute(_numbered(sql, len(parameters)), *parameters)
        count = status.split()[-1]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            await self._connection.executemany(_numbered(sql, len(rows[0])), rows)


class Postgres:
    """A `Database` on PostgreSQL. Behind a pooler, each transaction may get another session.

    So there it keeps no settings or prepared statements in the session. It still listens, which
    works if the pooling is by session, and otherwise leaves changes for the heartbeat to find.
    """

    is_shared = True

    def __init__(self, address: Address, pool: "asyncpg.Pool[Any]", *, pooled: bool) -> None:
        self._address = address
        self._pool = pool
        self._pooled = pooled
        self._process = secrets.token_hex(8)
        self._listener: asyncpg.Connection[Any] | None = None
        self._timers = Timers()

    @classmethod
    async def open(cls, url: str) -> Self:
        address = for_asyncpg(url)
        with _translated_errors():
            pooled = await _is_pooled(address)
            pool = await asyncpg.create_pool(
                address.url,
                ssl=address.tls,
                # To keep any open, asyncpg would log a traceback for each try during an outage.
                min_size=0,
                max_size=_CONNECTIONS,
                timeout=address.timeout,
                command_timeout=_QUERY_TIMEOUT,
                server_settings=None if pooled else _timeouts(),
                statement_cache_size=0 if pooled else _STATEMENTS_KEPT,
                reset=_leave_as_is,
            )
        return cls(address, pool, pooled=pooled)

    async def prepare(self) -> None:
        """Do nothing, as the server's own settings already make commits durable."""

    async def scrub(self, *, quickly: bool) -> bool:
        """Do nothing, as the server reuses the space in its files as it sees fit."""
        return True

    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]:
        with _translated_errors():
            lent = self._begun() if self._pooled else self._pool.acquire(timeout=2 * TIMEOUT)
            async with lent as connection:
                return await _Session(connection).fetch(sql, *parameters)

    async def write(self, *statements: Statement) -> None:
        async with self.transaction() as session:
            await execute_all(session, statements)

    def announcement(self, table_id: int, guild: int) -> list[Statement]:
        return [
            Statement("SELECT pg_notify(?, ?)", (_CHANNEL, f"{self._process} {table_id} {guild}"))
        ]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[_Session]:
        pending = None
        with _translated_errors():
            try:
                async with self._begun() as connection:
                    yield _Session(connection)
                    pending = await pending_on(connection)
            except OUTSIDE_FAULTS:
                # With something pending, it was the COMMIT that failed, or only its answer.
                if not (pending and await has_committed(pending, partial(_connect, self._address))):
                    raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Session]:
        with _translated_errors():
            async with self._begun() as connection:
                await connection.execute(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
                )
                yield _Session(connection)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[_Session]:
        async with self.transaction() as session:
            await session.execute("SET LOCAL lock_timeout = 0")
            await session.fetch("SELECT pg_advisory_xact_lock(?)", _OUR_LOCK)
            yield session

    async def table_names(self) -> set[str]:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return {name for (name,) in await self.fetch(sql)}

    async def listen(self, changed: Callable[[int, int], None], missed: Callable[[], None]) -> None:
        with suppress(Unavailable):
            await self._start_listening(changed)
        self._timers.run(partial(self._keep_listening, changed, missed))

    async def close(self) -> None:
        await self._timers.close()
        if self._listener:
            self._listener.terminate()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._pool.close(), TIMEOUT)

    @asynccontextmanager
    async def _begun(self) -> AsyncIterator["asyncpg.pool.PoolConnectionProxy[Any]"]:
        """Lend a connection in a transaction, which commits as the block ends."""
        async with self._pool.acquire(timeout=2 * TIMEOUT) as connection, connection.transaction():
            if self._pooled:
                await connection.execute(
                    "".join(f"SET LOCAL {name} = '{to}';" for name, to in _timeouts().items())
                )
            yield connection

    async def _start_listening(self, changed: Callable[[int, int], None]) -> None:
        def heard(_connection: object, _pid: int, _channel: str, payload: object) -> None:
            process, table_id, guild = str(payload).split()
            if process != self._process:
                changed(int(table_id), int(guild))

        with _translated_errors():
            self._listener = await _connect(self._address)
            try:
                await asyncio.wait_for(self._listener.add_listener(_CHANNEL, heard), TIMEOUT)
            except Exception:
                self._listener.terminate()
                raise

    async def _keep_listening(
        self, changed: Callable[[int, int], None], missed: Callable[[], None]
    ) -> None:
        while True:
            if self._listener:
                await _until_lost(self._listener)
            await asyncio.sleep(_RELISTEN_AFTER)
            with suppress(Unavailable):
                await self._start_listening(changed)
                missed()


@asynccontextmanager
async def advisory_lock(url: str, number: int) -> AsyncIterator[None]:
    """Hold a lock across processes: in a transaction, as a pooler needs, and outside the pool."""
    with _translated_errors():
        connection = await _connect(for_asyncpg(url))
        try:
            await connection.execute(
                f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = '{_IDLE_TIMEOUT}';"
                f"SELECT pg_advisory_xact_lock({_OUR_LOCK}, {number})"
            )
            yield
        finally:
            connection.terminate()


async def _connect(address: Address) -> "asyncpg.Connection[Any]":
    """Open a connection outside the pool, which a pooler will take too."""
    return await asyncpg.connect(
        address.url, ssl=address.tls, timeout=address.timeout, statement_cache_size=0
    )


async def _until_lost(connection: "asyncpg.Connection[Any]") -> None:
    """Wait until the connection is lost, pinging it, as a server that vanishes closes nothing."""
    closed = asyncio.Event()
    connection.add_termination_listener(lambda _connection: closed.set())
    with suppress(Unavailable), _translated_errors():
        while not connection.is_closed():
            await connection.execute("SELECT 1", timeout=TIMEOUT)
            with suppress(TimeoutError):
                await asyncio.wait_for(closed.wait(), _CHECK_LISTENER_EVERY)
    connection.terminate()


async def _is_pooled(address: Address) -> bool:
    """Detect a pooler, which makes up the process id that it greets a client with."""
    connection = await _connect(address)
    try:
        async with asyncio.timeout(_QUERY_TIMEOUT), connection.transaction():
            pid: int = await connection.fetchval("SELECT pg_backend_pid()")
        return pid != connection.get_server_pid()
    finally:
        connection.terminate()


def _timeouts() -> dict[str, str]:
    return {"lock_timeout": _LOCK_TIMEOUT, "idle_in_transaction_session_timeout": _IDLE_TIMEOUT}


async def _leave_as_is(_connection: object) -> None:
    """Skip the reset of a released connection, as no session state is ever set."""


@cache
def _numbered(sql: str, parameters: int) -> str:
    # asyncpg would report this as it does a lost connection.
    if sql.count("?") != parameters:
        raise BadQuery(f"{parameters} parameters were given for {sql}")
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except asyncpg.InsufficientPrivilegeError as error:
        raise Unavailable(str(error)) from error
    except _MISTAKES as error:
        raise BadQuery(str(error)) from error
    except (asyncpg.DataCorruptedError, asyncpg.IndexCorruptedError) as error:
        raise Damaged(str(error)) from error
    except asyncpg.IntegrityConstraintViolationError as error:
        raise Conflict(str(error)) from error
    except OUTSIDE_FAULTS as error:
        raise Unavailable(tls_trouble(error) or str(error) or type(error).__name__) from error
