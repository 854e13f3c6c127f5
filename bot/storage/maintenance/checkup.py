"""Examining a database without changing it. Each check raises BadDatabase."""

import os
from pathlib import Path
from typing import NamedTuple

from bot.storage import schema
from bot.storage.database import BadDatabase
from bot.storage.engines.files import backups_beside, lock_beside
from bot.storage.engines.sqlite import check_integrity
from bot.storage.maintenance import forget_file

_READ_ONLY_TABLES = """
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = current_schema() AND NOT (
        has_table_privilege(pg_class.oid, 'INSERT')
        AND has_table_privilege(pg_class.oid, 'UPDATE')
        AND has_table_privilege(pg_class.oid, 'DELETE')
    )
"""


class Contents(NamedTuple):
    """How many matches a database holds."""

    matches: int
    in_play: int

    def __str__(self) -> str:
        return (
            f"{self.matches:,} match{'' if self.matches == 1 else 'es'}, {self.in_play:,} in play"
        )


async def contents_of(location: str) -> Contents | None:
    """Count its matches, or return None if it has no tables. An SQLite file is checked whole."""
    is_file = schema.is_file(location)
    # Opening an empty file would delete the log beside it, which may be all that is left.
    if is_file and _is_empty(Path(location)):
        return None
    async with schema.opened(location, migrate=False) as database:
        if not await database.table_names():
            return None
        if is_file:
            check_integrity(Path(location))
        ((matches, over),) = await database.fetch("SELECT COUNT(*), COUNT(ending) FROM matches")
    return Contents(matches, matches - over)


async def require_writable(location: str) -> None:
    if schema.is_postgres(location):
        await _require_privileges(location)
    elif schema.is_file(location):
        _require_permissions(location)


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _require_permissions(location: str) -> None:
    """Check access before opening, as SQLite leaves a read-only log beside a read-only file."""
    file = Path(os.path.realpath(location))
    logs = Path(f"{file}-wal"), Path(f"{file}-shm")
    kept_beside = lock_beside(file), backups_beside(file), forget_file.path_for(location)
    for path in file.parent, file, *logs, *kept_beside:
        try:
            read_only = path.exists() and not os.access(path, os.W_OK)
        except OSError as error:
            raise BadDatabase(
                f"Cannot look for the database: {error.strerror}. Check SATTI_DATABASE."
            ) from None
        if read_only:
            raise BadDatabase(
                f"Cannot use {schema.describe(location)}: {path} is read-only for this user. "
                "Change its owner or permissions, or check SATTI_DATABASE."
            )


async def _require_privileges(location: str) -> None:
    async with schema.opened(location, migrate=False) as database:
        ((read_only,),) = await database.fetch("SHOW transaction_read_only")
        barred = {name for (name,) in await database.fetch(_READ_ONLY_TABLES)} & set(schema.TABLES)
    if read_only == "on":
        raise BadDatabase(
            "The PostgreSQL database is read-only. Point SATTI_DATABASE at the primary server, "
            "or turn default_transaction_read_only off."
        )
    if barred:
        raise BadDatabase(
            f"The PostgreSQL table {min(barred)} is read-only for this role. "
            "Grant it INSERT, UPDATE and DELETE on Satti's tables, or connect as their owner."
        )
