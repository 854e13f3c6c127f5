"""One database's dated copies in a folder, which may hold those of other databases too."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from bot.storage.counters import DELETED_MATCHES
from bot.storage.database import BadDatabase
from bot.storage.engines.files import make_folder
from bot.storage.engines.sqlite import check_integrity, holds_matches, peek
from bot.storage.maintenance.copies import DRAFT, STAMP, draft_copy, stamp
from bot.tables.store import Damaged

_ABANDONED_AFTER = 24 * 60 * 60


class Copy(NamedTuple):
    file: Path
    matches: int
    """Those that it holds, and those that the bot itself had deleted from it."""

    @property
    def stamp(self) -> str:
        return str(re.findall(STAMP, self.file.name)[-1])


class Series:
    """Each copy is marked with the id and the path of its database.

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
