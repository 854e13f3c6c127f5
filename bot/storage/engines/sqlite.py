"""SQLite, the default database."""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import aiosqlite

from bot.storage.database import TIMEOUT, BadQuery, Row, Statement
from bot.storage.engines.files import create_privately, keep_private
from bot.tables.store import Conflict, Damaged, Unavailable

T = TypeVar("T")
Write = Sequence[Statement]

_WRITING = "BEGIN IMMEDIATE"
_REBUILT_QUICKLY = 32_000_000
"""The most bytes of a database that anyone can have rebuilt at once, as moves wait for that."""
_WAIT_FOR_READERS_MS = 200
_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_CONSTRAINT_NOTNULL)


class _Connection:
    """One connection, lent to one task at a time, as those that share it share its transaction."""

    def __init__(self, path: Path) -> None:
        # Not autocommit: a write outside any transaction begins one, so none is kept by halves.
        self._blocking = sqlite3.connect(
            path, TIMEOUT, isolation_level="IMMEDIATE", check_same_thread=False
        )
        self._blocking.row_factory = sqlite3.Row
        # Damaged text is for its own match to trip over, rather than failing the whole query.
        self._blocking.text_factory = lambda data: data.decode(errors="replace")
        self.raw = aiosqlite.Connection(lambda: self._blocking, iter_chunk_size=64)
        # Its own thread, so that no commit waits behind a picture.
        self._jobs = ThreadPoolExecutor(1)
        self._lock = asyncio.Lock()
        self._interrupted = False
        self._scrubbed_at = 0.0

    @classmethod
    async def open(cls, path: Path) -> Self:
        connection = cls(path)
        await connection.raw
        return connection

    async def close(self) -> None:
        await self.raw.close()
        self._jobs.shutdown(wait=False)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Self]:
        waiting_since = asyncio.get_running_loop().time()
        async with self._lock:
            # Without this, a queue behind a locked file would wait out its timeouts one by one.
            waited = asyncio.get_running_loop().time() - max(waiting_since, self._scrubbed_at)
            if waited > 2 * TIMEOUT:
                raise Unavailable("the database is busy")
            try:
                with translated_errors():
                    yield self
            except asyncio.CancelledError:
                self._interrupted = True
                raise

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[Self]:
        async with self.turn():
            try:
                await self.fetch(begin)
                yield self
                await self.raw.commit()
            except BaseException:
                await self.raw.rollback()
                raise

    async def scrub(self, *, rebuild: bool) -> bool:
        """Empty the log. Returns False if a reader, such as a backup, is still using it.

        Those waiting their turn wait this out, however slow the disk.
        """
        await self.fetch(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
        try:
            if rebuild:
                await self.fetch("VACUUM")
            ((busy, *_),) = await self.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._scrubbed_at = asyncio.get_running_loop().time()
            await self.fetch(f"PRAGMA busy_timeout = {round(1000 * TIMEOUT)}")
        return not busy

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a whole job in one trip to a thread, as each trip back waits for the event loop."""
        if self._interrupted:
            # A cancelled turn may have left its rollback in aiosqlite's queue, which must go first.
            await self.raw.rollback()
            self._interrupted = False
        return await asyncio.get_running_loop().run_in_executor(self._jobs, job, self._blocking)

    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]:
        return list(await self.raw.execute_fetchall(sql, parameters))

    async def execute(self, sql: str, *parameters: object) -> int:
        return (await self.raw.execute(sql, parameters)).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            # Until it is closed, this cursor would keep the file and its log open.
            await (await self.raw.executemany(sql, rows)).close()


class _Group(NamedTuple):
    writes: list[Write]
    committing: asyncio.Task[list[Exception | None]]


class SQLite:
    """A `Database` in a file. Reads have connections of their own, so none waits for a sync."""

    is_shared = False

    def __init__(
        self, path: Path, writer: _Connection, reader: _Connection, snapshots: _Connection
    ) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._snapshots = snapshots
        self._gathering: _Group | None = None
        self._latest: _Group | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open it without writing, so that a file which is then refused stays as it was."""
        path = create_privately(path)
        with translated_errors():
            return cls(path, *[await _Connection.open(path) for _ in range(3)])

    async def prepare(self) -> None:
        keep_private(self._path)
        async with self._writer.turn() as writer:
            await writer.fetch("PRAGMA journal_mode=WAL")
            # FULL syncs the log at each commit; secure_delete overwrites what is forgotten.
            for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                await writer.fetch(f"PRAGMA {pragma}")
            if not (await writer.fetch("PRAGMA user_version"))[0][0]:
                # A random id, by which its backups are told from any other database's.
                await writer.fetch(f"PRAGMA user_version = {secrets.randbits(31) | 1}")

    async def scrub(self, *, quickly: bool) -> bool:
        """Empty the log, and rebuild the file to drop the stray rows that secure_delete leaves."""
        async with self._writer.turn() as writer:
            ((size,),) = await writer.fetch(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            rebuild = bool(size <= _REBUILT_QUICKLY) or not quickly
            return await writer.scrub(rebuild=rebuild) and rebuild

    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]:
        with translated_errors():
            return await self._reader.fetch(sql, *parameters)

    async def write(self, *statements: Statement) -> None:
        """Commit statements. Writes that arrive while the disk is busy share its next sync."""
        if self._gathering is None:
            writes: list[Write] = []
            committing = asyncio.create_task(self._write_gathered(writes))
            self._gathering = self._latest = _Group(writes, committing)
        writes, committing = self._gathering
        place = len(writes)
        writes.append(statements)
        if error := (await asyncio.shield(committing))[place]:
            raise error

    def announcement(self, table_id: int, guild: int) -> list[Statement]:
        """Announce nothing, as only one process runs on an SQLite file."""
        return []

    def transaction(self) -> AbstractAsyncContextManager[_Connection]:
        return self._writer.transaction(_WRITING)

    exclusive = transaction

    def snapshot(self) -> AbstractAsyncContextManager[_Connection]:
        return self._snapshots.transaction("BEGIN")

    async def table_names(self) -> set[str]:
        return {
            name
            for (name,) in await self.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
        }

    async def listen(self, changed: Callable[[int, int], None], missed: Callable[[], None]) -> None:
        """Do nothing, as there are no announcements to hear."""

    async def close(self) -> None:
        if self._latest:
            await asyncio.wait([self._latest.committing])
        for connection in (self._reader, self._snapshots, self._writer):
            await connection.close()

    async def _write_gathered(self, writes: list[Write]) -> list[Exception | None]:
        try:
            async with self._writer.turn() as writer:
                self._gathering = None
                return await writer.run(partial(_write_together, writes))
        finally:
            if self._gathering and self._gathering.writes is writes:
                self._gathering = None


def _write_together(writes: list[Write], connection: sqlite3.Connection) -> list[Exception | None]:
    """Commit writes and return each one's error, which undoes it alone. A lock fails them all."""
    connection.execute(_WRITING)
    error = _commit([each for write in writes for each in write], connection)
    if error is None or len(writes) == 1:
        return [error] * len(writes)
    return [_commit(write, connection) for write in writes]


def _commit(write: Write, connection: sqlite3.Connection) -> Exception | None:
    try:
        with translated_errors(), connection:
            for statement in write:
                statement.check(connection.execute(statement.sql, statement.parameters).rowcount)
    except Exception as error:
        return error
    return None


def peek(path: Path) -> closing[sqlite3.Connection]:
    """Open a file that may be anybody's, to read it without its log, and lock or change nothing."""
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    return closing(sqlite3.connect(address, uri=True))


def holds_matches(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("SELECT 1 FROM matches LIMIT 1")
    except sqlite3.DatabaseError:
        return False
    return True


def back_up(source: Path, target: Path) -> None:
    """Copy a database, consistently, even while the bot is writing to it."""
    with (
        translated_errors(),
        closing(sqlite3.connect(source)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)
        # One self-contained file, with no log beside it.
        copy.execute("PRAGMA journal_mode=DELETE")


def check_integrity(path: Path) -> None:
    """Read every page, and raise Damaged for the first fault."""
    with translated_errors(), closing(sqlite3.connect(path, timeout=TIMEOUT)) as connection:
        ((verdict,),) = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def fold_log(path: Path) -> None:
    """Write the log beside a database into it, leaving one file."""
    with translated_errors(), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError as error:
        raise BadQuery(str(error)) from error
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in _MISTAKES:
            raise BadQuery(str(error)) from error
        if isinstance(error, sqlite3.IntegrityError):
            raise Conflict(str(error)) from error
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise Damaged(str(error)) from error
        raise Unavailable(str(error)) from error
