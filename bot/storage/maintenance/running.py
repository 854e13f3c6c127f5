"""Opening the database for the bot to run on, and looking after it meanwhile."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from bot.storage import schema
from bot.storage.database import BadDatabase, Database
from bot.storage.engines.files import create_privately, lock_beside
from bot.storage.engines.sqlite import translated_errors
from bot.storage.maintenance import forget_file
from bot.storage.maintenance.backups import FAULTS, Backups
from bot.storage.people import forgetting
from bot.tables.store import Unavailable
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

_EVERY = 60 * 60
# A scrub holds up moves, so after one the next waits this many times as long as that took.
_COOLDOWN = 10
_LONGEST_COOLDOWN = 30

LOCK_TIMEOUT = 15
"""Seconds. A process that is being replaced takes up to five to finish its answers."""
_POLL = 0.1


class Maintenance:
    """Makes the daily backup, and finishes each forgetting outside the database's own tables."""

    def __init__(
        self, database: Database, location: str, backups: Backups | None, now: Callable[[], float]
    ) -> None:
        self.database = database
        self._requests = forget_file.path_for(location)
        self._backups = backups
        self._now = now
        self._timers = Timers()
        self._scrubbing = asyncio.Lock()
        self._next_scrub_at = 0.0

    def start(self) -> None:
        self._timers.run(self._hourly)

    async def close(self) -> None:
        await self._timers.close()

    async def forget_again(self, asked: Iterable[forgetting.ForgetRequest]) -> None:
        """Erase whoever a restore has brought back, before anyone can use the database."""
        if erased := await forgetting.catch_up(self.database, asked, self._now()):
            log.info("People who were forgotten again, after a restore: %d", erased)
        await self._scrub(quickly=False)

    async def finish_forgetting(self, *, quickly: bool = True) -> None:
        """Note the requests in their file, and scrub. What is left is done within the hour."""
        loop = asyncio.get_running_loop()
        try:
            requests = await forgetting.requests(self.database)
            await asyncio.to_thread(forget_file.add, self._requests, requests)
        except (Unavailable, *FAULTS) as error:
            log.warning("Requests to be forgotten are not yet in %s: %s", self._requests, error)
        async with self._scrubbing:
            await asyncio.sleep(self._next_scrub_at - loop.time())
            began = loop.time()
            await self._scrub(quickly=quickly)
            self._next_scrub_at = loop.time() + min(
                _COOLDOWN * (loop.time() - began), _LONGEST_COOLDOWN
            )

    async def _scrub(self, *, quickly: bool) -> None:
        try:
            await forgetting.scrub(self.database, quickly=quickly)
        except Unavailable as error:
            log.log(error.log_level, "What was forgotten is not yet out of the files: %s", error)

    async def _hourly(self) -> None:
        self._timers.set(self, _EVERY, self._hourly)
        await self.finish_forgetting(quickly=False)
        if self._backups:
            try:
                await asyncio.to_thread(self._backups.make_daily, self._now())
            except FAULTS as error:
                log.error("Today's backup failed, and will be tried again in an hour. %s", error)


@asynccontextmanager
async def opened_to_run(
    location: str, keep: int, now: Callable[[], float]
) -> AsyncIterator[Maintenance]:
    """Open a database to run on: lock it, back it up if it is old, and bring it up to date.

    `keep` is the number of daily backups. Raises BadDatabase.
    """
    async with AsyncExitStack() as stack:
        backups = None
        try:
            if schema.is_file(location):
                schema.require_folder(Path(location))
                await stack.enter_async_context(only_process(Path(location)))
                backups = Backups(Path(location), keep) if keep else None
            before_upgrade = backups.before_upgrade if backups else None
            database = await schema.connect(location, before_upgrade=before_upgrade)
            stack.push_async_callback(database.close)
            maintenance = Maintenance(database, location, backups, now)
            stack.push_async_callback(maintenance.close)
            await maintenance.forget_again(forget_file.read(forget_file.path_for(location)))
        except Unavailable as error:
            raise schema.unusable(location, error) from None
        yield maintenance


@asynccontextmanager
async def only_process(database: Path) -> AsyncIterator[None]:
    """Hold the database's lock, which ends with the process. Raises BadDatabase if another does.

    Two would each answer every command, and SQLite up to 3.51.2 can corrupt a file that two write.
    It is the write lock of an empty database, since SQLite can lock a file on any system.
    """
    with closing(_open_lock(database)) as lock:
        if not _take(lock):
            log.warning(
                "Another process is running on %s. Waiting %d s for it", database, LOCK_TIMEOUT
            )
            await _wait_for(lock, database)
        yield


def _open_lock(database: Path) -> sqlite3.Connection:
    file = create_privately(lock_beside(database))
    with translated_errors():
        return sqlite3.connect(file, timeout=0)


async def _wait_for(lock: sqlite3.Connection, database: Path) -> None:
    for _ in range(round(LOCK_TIMEOUT / _POLL)):
        await asyncio.sleep(_POLL)
        if _take(lock):
            return
    raise BadDatabase(
        f"Satti is already running on {database}, and only one process can.",
        "Stop the other first. Several processes need PostgreSQL.",
    )


def _take(lock: sqlite3.Connection) -> bool:
    with translated_errors():
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
    return True
