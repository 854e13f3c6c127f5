"""Copies of an SQLite database: one copy, a dated series, and those that the bot makes itself."""

import logging
import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from bot.storage import schema
from bot.storage.counters import DELETED_MATCHES
from bot.storage.database import BadDatabase, BadQuery
from bot.storage.engines.files import backups_beside, make_folder
from bot.storage.engines.sqlite import back_up, check_integrity, holds_matches, peek
from bot.tables.store import Damaged, Unavailable

STAMP = r"\d{8}-\d{6}-\d{6}"
DRAFT = rf"satti-{STAMP}\.\w+\.partial(-journal|-wal|-shm)?"

_ABANDONED_AFTER = 24 * 60 * 60

log = logging.getLogger(__name__)

FAULTS = (BadDatabase, OSError, sqlite3.DatabaseError)
_DATE = slice(len("YYYYMMDD"))


def stamp(now: float) -> str:
    """Return the time for a file's name. Such names sort by age, and no two runs share one."""
    return f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S-%f}"


@contextmanager
def draft_copy(source: Path, target: Path) -> Iterator[Path]:
    """Copy a database beside `target`, under a draft's name. Rename the draft to keep it."""
    try:
        # Only its owner can read it, since it holds the decks of deals in play.
        handle, name = tempfile.mkstemp(".partial", f"satti-{stamp(time.time())}.", target.parent)
    except OSError as error:
        raise BadDatabase(f"Cannot create {target}: {error.strerror}. Check its folder.") from None
    os.close(handle)
    try:
        # Opening an empty file would delete the log beside it, which may be all that is left.
        if source.stat().st_size:
            back_up(source, Path(name))
        yield Path(name)
    except Damaged as error:
        raise BadDatabase(
            f"{source} is too damaged to copy ({error}). "
            "Put a sound backup back with satti restore, which keeps the damaged file."
        ) from None
    except (Unavailable, BadQuery, OSError) as error:
        raise BadDatabase(
            f"Cannot copy {source} to {target}: {error}. Nothing was changed."
        ) from None
    finally:
        Path(name).unlink(missing_ok=True)


class Copy(NamedTuple):
    """One backup."""

    file: Path
    matches: int
    """Those that it holds, and those that the bot itself had deleted from it."""

    @property
    def stamp(self) -> str:
        return str(re.findall(STAMP, self.file.name)[-1])


class Series:
    """One database's dated copies in a folder, each marked with the database's id and path.

    One that was lost and begun again, restored or moved has another mark, and so never deletes
    the copies from before.
    """

    def __init__(self, database: Path, folder: Path, kind: str = "") -> None:
        """`kind` goes into the names, as "daily" does in satti-daily-TIME.db."""
        self._database = database
        self._folder = folder
        self._prefix = "-".join(filter(None, (database.stem, kind)))

    def add(self, now: float) -> Copy:
        """Make a copy that has passed every check. Raises BadDatabase or OSError."""
        database, target = self._database, self._folder / f"{self._prefix}-{stamp(now)}.db"
        with self._open() as live:
            mark = self._mark(live)
        make_folder(self._folder)
        with draft_copy(database, target) as draft:
            try:
                check_integrity(draft)
            except Damaged as error:
                raise BadDatabase(
                    f"{database} is damaged ({error}), so no backup was made or deleted.",
                    "Put a sound one back with satti restore.",
                ) from None
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute(f"PRAGMA user_version = {mark}")
                matches = _matches_in(copy)
            draft.rename(target)
        return Copy(target, matches)

    def copies(self) -> list[Copy]:
        """List this database's own, the newest first."""
        with self._open() as live:
            mark = self._mark(live)
        named = rf"{re.escape(self._prefix)}-{STAMP}\.db"
        files = sorted(self._folder.iterdir(), reverse=True) if self._folder.is_dir() else []
        found = (_marked(file, mark) for file in files if re.fullmatch(named, file.name))
        return [copy for copy in found if copy]

    def matches_now(self) -> int:
        with self._open() as live:
            return _matches_in(live)

    def prune(self, newest: Copy, spare: int, before: str | None = None) -> list[Path]:
        """Delete the copies older than `newest`, or than the stamp `before`, but for `spare`.

        One that holds over twice as many matches stays, as the database may have been emptied.
        Leaving newer ones keeps two runs at once from deleting each other's.
        """
        older = [copy for copy in self.copies() if copy.stamp < (before or newest.stamp)]
        surplus = [copy.file for copy in older[spare:] if copy.matches <= 2 * newest.matches]
        delete_abandoned_drafts(self._folder)
        for file in surplus:
            file.unlink(missing_ok=True)
        return surplus

    def _mark(self, database: sqlite3.Connection) -> int:
        origin = f"{_id_of(database)} {os.path.realpath(self._database)}"
        return crc32(os.fsencode(origin)) >> 1 | 1

    def _open(self) -> closing[sqlite3.Connection]:
        # Opening an empty or missing file would delete its log, which may be all that is left.
        if not (self._database.stat().st_size and holds_matches(self._database)):
            raise BadDatabase(
                f"{self._database} is damaged, or not a Satti database. Run satti doctor."
            )
        return closing(sqlite3.connect(self._database))


def delete_abandoned_drafts(folder: Path) -> None:
    """Delete what copies that were cut short have left, once no run can still be at them."""
    long_ago = time.time() - _ABANDONED_AFTER
    for file in folder.iterdir():
        with suppress(FileNotFoundError):
            if re.fullmatch(DRAFT, file.name) and file.stat().st_mtime < long_ago:
                file.unlink()


def copies_beside(backup: Path) -> list[Path]:
    """List the copies beside a backup that were made of the same database."""
    with suppress(sqlite3.DatabaseError), peek(backup) as copy:
        if mark := _id_of(copy):
            dated = backup.parent.glob("*-[0-9]*.db")
            return [file for file in dated if _marked(file, mark)]
    return []


def _id_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _marked(file: Path, mark: int) -> Copy | None:
    with suppress(sqlite3.DatabaseError), peek(file) as copy:
        if _id_of(copy) == mark:
            return Copy(file, _matches_in(copy))
    return None


def _matches_in(database: sqlite3.Connection) -> int:
    deleted = "SELECT COALESCE(SUM(value), 0) FROM counters WHERE name = ?"
    sql = f"SELECT COUNT(*) + ({deleted}) FROM matches"
    return int(database.execute(sql, [DELETED_MATCHES]).fetchone()[0])


class Backups:
    """Makes the daily copy and the one before a migration, in backups/ beside the database."""

    def __init__(self, database: Path, keep: int) -> None:
        self._database = database
        self._folder = backups_beside(database)
        self._keep = keep
        self._daily = Series(database, self._folder, "daily")

    def before_upgrade(self, old_format: int) -> None:
        """Copy a database that is about to be migrated. Raises BadDatabase if that fails."""
        series = self._in_format(old_format)
        try:
            # An upgrade that keeps failing would otherwise fill the disk with these.
            series.prune(self._add(series, time.time()), spare=0)
        except FAULTS as error:
            raise BadDatabase(
                f"The database was not upgraded, as it could not be backed up first. {error}",
                "To upgrade with no backup, set SATTI_BACKUPS=0.",
            ) from None

    def make_daily(self, now: float) -> None:
        """Make today's copy, unless there is one. Raises one of FAULTS.

        On the first day, one that was made before anyone played does not count.
        """
        today = [copy for copy in self._daily.copies() if copy.stamp[_DATE] == stamp(now)[_DATE]]
        if today and (today[0].matches or not self._daily.matches_now()):
            return
        newest = self._add(self._daily, now)
        for empty in today:
            empty.file.unlink()
        self._daily.prune(newest, spare=self._keep - 1)
        if len(kept := self._daily.copies()) >= self._keep:
            for old_format in range(1, len(schema.migrations())):
                self._in_format(old_format).prune(newest, 0, before=kept[-1].stamp[_DATE])

    def _add(self, series: Series, now: float) -> Copy:
        make_folder(self._folder)
        delete_abandoned_drafts(self._folder)
        # A copy that filled the disk would stop every table.
        if shutil.disk_usage(self._folder).free < 2 * self._database.stat().st_size:
            raise BadDatabase(f"The disk of {self._folder} is nearly full. Make room on it.")
        copy = series.add(now)
        log.info("Backed up to %s", copy.file)
        return copy

    def _in_format(self, number: int) -> Series:
        return Series(self._database, self._folder, f"format-{number}")
