"""Opening a database, and bringing it up to date through numbered migrations."""

import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path

from bot.storage.database import BadDatabase, BadQuery, Database, Reader, insert
from bot.storage.engines.sqlite import SQLite
from bot.storage.records import ladders
from bot.tables.store import Damaged, Unavailable

# Parents come before the tables that refer to them.
TABLES = (
    "counters",
    "matches",
    "players",
    "deals",
    "moves",
    "scores",
    "leavings",
    "tallies",
    "places",
    "made_for",
    "deadlines",
    "results",
    "rated_places",
    "season_points",
    "hints",
    "grades",
    "mistakes",
    "ladders",
    "ratings",
    "voids",
    "bars",
    "posts",
    "shown",
    "openings",
    "tournaments",
    "entrants",
    "fixtures",
    "dailies",
    "attempts",
    "used_attempts",
    "daily_players",
    "calls",
    "notified",
    "welcomes",
    "calendars",
    "news",
    "stoppages",
    "house_rules",
    "people",
    "handles",
    "links",
    "sessions",
    "watched",
    "presence",
    "departures",
    "forget_requests",
    "erasures",
    "dm_lane",
    "shards",
)
_ROWS_AT_ONCE = 5000
_RATED_AS_NOW = 8
"""The first format whose ratings were worked out as they are today."""


def is_postgres(location: str) -> bool:
    return location.startswith(("postgres://", "postgresql://"))


def is_file(location: str) -> bool:
    return "://" not in location


def describe(location: str) -> str:
    """Name a database in a way that is safe to print: a URL may hold a password."""
    return "the PostgreSQL database" if is_postgres(location) else f"the database {location}"


def unusable(location: str, error: Unavailable | BadQuery) -> BadDatabase:
    if isinstance(error, Damaged):
        return BadDatabase(
            f"Cannot use {describe(location)}: it is damaged ({error}).", "Restore a sound backup."
        )
    return BadDatabase(f"Cannot use {describe(location)}: {error}.", "Check SATTI_DATABASE.")


def require_folder(database: Path) -> None:
    if not database.parent.is_dir():
        raise Unavailable(f"there is no folder {database.parent}")


def migrations() -> list[str]:
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def statements(number: int) -> list[str]:
    """Split the migration to that format into its statements."""
    script = re.sub(r"--.*", "", migrations()[number - 1])
    return [statement for statement in script.split(";") if statement.strip()]


async def connect(
    location: str, *, migrate: bool = True, before_upgrade: Callable[[int], None] | None = None
) -> Database:
    """Open and migrate a database. Raises BadDatabase, leaving it untouched, if it is unusable.

    `before_upgrade` is given the format of one that is about to be migrated.
    """
    try:
        database = await _open(location)
        try:
            version = await _usable_version(database, location)
            if migrate:
                await database.prepare()
                if version < len(migrations()):
                    if version and before_upgrade:
                        before_upgrade(version)
                    await _migrate(database)
        except BaseException:
            await database.close()
            raise
    except (Unavailable, BadQuery) as error:
        # Here a query that does not fit means that the schema is not the one that we left.
        raise unusable(location, error) from None
    return database


@asynccontextmanager
async def opened(location: str, *, migrate: bool = True) -> AsyncIterator[Database]:
    """Open a database for one block, in which any fault is raised as BadDatabase."""
    database = await connect(location, migrate=migrate)
    try:
        yield database
    except (Unavailable, BadQuery) as error:
        raise unusable(location, error) from None
    finally:
        await database.close()


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy everything into an unused database, all or nothing. Returns each table's row count."""
    counts = dict.fromkeys(TABLES, 0)
    async with source.snapshot() as old, target.exclusive() as new:
        for table in (
            "matches",
            "tournaments",
            "house_rules",
            "calls",
            "calendars",
            "bars",
            "people",
        ):
            if await new.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
                raise BadDatabase("The target already holds Satti's data. Use an empty database.")
        for table in TABLES:
            await new.execute(f"DELETE FROM {table}")
            last = -1  # shard 0's rowid is 0
            sql = f"SELECT rowid AS place, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
            while rows := await old.fetch(sql, last, _ROWS_AT_ONCE):
                await new.execute_many(insert(table, rows[0].keys()[1:]), [r[1:] for r in rows])
                last = rows[-1][0]
                counts[table] += len(rows)
    return counts


async def _open(location: str) -> Database:
    if not is_postgres(location):
        if not is_file(location):
            raise BadDatabase("SATTI_DATABASE must be a file's path or a postgresql:// URL.")
        path = Path(location)
        require_folder(path)
        _refuse_if_emptied(path)
        return await SQLite.open(path)
    try:
        from bot.storage.engines.postgres import Postgres
    except ModuleNotFoundError:
        raise BadDatabase('PostgreSQL needs an extra: pip install ".[postgres]"') from None
    try:
        return await Postgres.open(location)
    except ValueError:
        raise Unavailable("its URL is malformed") from None


def _refuse_if_emptied(path: Path) -> None:
    """Refuse an emptied file, as opening it would delete a log that may be all that is left."""
    log = Path(f"{os.path.realpath(path)}-wal")
    with suppress(OSError):
        if log.stat().st_size and not path.stat().st_size:
            raise BadDatabase(
                f"{path} is empty, but its log {log.name} is not.",
                "Put a backup back with satti restore, or delete both to start afresh.",
            )


async def _usable_version(database: Database, location: str) -> int:
    names = await database.table_names()
    if names and "migrations" not in names:
        raise BadDatabase(
            f"Another program's tables are in {describe(location)}.", "Use a new one."
        )
    version = await _version(database) if "migrations" in names else 0
    if version > len(migrations()):
        raise BadDatabase(
            f"A newer release of Satti wrote {describe(location)} (format {version}; this release "
            f"reads up to {len(migrations())}).",
            "Upgrade Satti, or restore a backup. Nothing was changed.",
        )
    if version == len(migrations()) and (missing := set(TABLES) - await database.table_names()):
        raise Unavailable(f"it lacks the table {min(missing)}")
    return version


async def _version(reader: Reader) -> int:
    ((version,),) = await reader.fetch("SELECT COALESCE(MAX(number), 0) FROM migrations")
    return int(version)


async def _migrate(database: Database) -> None:
    async with database.exclusive() as transaction:
        await transaction.execute(
            "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"
        )
        # Read again, since another process may have just done the work.
        done = await _version(transaction)
        for number in range(done + 1, len(migrations()) + 1):
            for statement in statements(number):
                await transaction.execute(statement)
            await transaction.execute("INSERT INTO migrations (number) VALUES (?)", number)
        if done < _RATED_AS_NOW <= len(migrations()):
            await ladders.rework_all(transaction)
