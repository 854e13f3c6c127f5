"""Letting only one process run on an SQLite file.

Two would each answer every command, and SQLite up to 3.51.2 can corrupt a file that two write.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.storage.database import BadDatabase
from bot.storage.engines.files import create_privately, lock_beside
from bot.storage.engines.sqlite import translated_errors

log = logging.getLogger(__name__)

WAIT = 15
"""Seconds. A process that is being replaced takes up to five to finish its answers."""
_POLL = 0.1


@asynccontextmanager
async def only_process(database: Path) -> AsyncIterator[None]:
    """Hold the database's lock, which ends with the process. Raises BadDatabase if another does.

    It is the write lock of an empty database, since SQLite can lock a file on any system.
    """
    with closing(_open_lock(database)) as lock:
        if not _take(lock):
            log.warning("Another process is running on %s. Waiting %d s for it", database, WAIT)
            await _wait_for(lock, database)
        yield


def _open_lock(database: Path) -> sqlite3.Connection:
    file = create_privately(lock_beside(database))
    with translated_errors():
        return sqlite3.connect(file, timeout=0)


async def _wait_for(lock: sqlite3.Connection, database: Path) -> None:
    for _ in range(round(WAIT / _POLL)):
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
