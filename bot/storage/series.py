"""One database's dated copies in a folder, which may hold those of other databases too."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from bot.storage.copies import DRAFT, STAMP, draft_copy, stamp
from bot.storage.database import BadDatabase
from bot.storage.sqlite import check_integrity, holds_matches, peek
from bot.tables.store import Damaged

_ABANDONED_AFTER = 24 * 60 * 60


class Copy(NamedTuple):
    file: Path
    matches: int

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
        if not (database.stat().st_size and holds_matches(database)):
            raise BadDatabase(f"{database} is damaged, or not a Satti database. Run satti doctor.")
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
                copy.execute(f"PRAGMA user_version = {self._mark(copy)}")
                matches = _matches_in(copy)
            draft.rename(target)
        return Copy(target, matches)

    def copies(self) -> list[Copy]:
        """List this database's own, the newest first."""
        with closing(sqlite3.connect(self._database)) as live:
            mark = self._mark(live)
        named = rf"{re.escape(self._prefix)}-{STAMP}\.db"
        files = sorted(self._folder.iterdir(), reverse=True) if self._folder.is_dir() else []
        found = (_marked(file, mark) for file in files if re.fullmatch(named, file.name))
        return [copy for copy in found if copy]

    def prune(self, newest: Copy, spare: int, before: str | None = None) -> list[Path]:
        """Delete the copies older than `newest`, or than the stamp `before`, but for `spare`.

        One that holds over twice as many matches stays, as the database may have been emptied.
        Leaving newer ones keeps two runs at once from deleting each other's.
        """
        older = [copy for copy in self.copies() if copy.stamp < (before or newest.stamp)]
        surplus = [copy.file for copy in older[spare:] if copy.matches <= 2 * newest.matches]
        surplus += filter(_is_an_abandoned_draft, sorted(self._folder.iterdir()))
        for file in surplus:
            file.unlink(missing_ok=True)
        return surplus

    def _mark(self, database: sqlite3.Connection) -> int:
        ((own_id,),) = database.execute("PRAGMA user_version")
        return crc32(os.fsencode(f"{own_id} {os.path.realpath(self._database)}")) >> 1 | 1


def make_folder(folder: Path) -> None:
    """Create it but not its parents, as a missing one may be a disk that is not mounted."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except FileNotFoundError:
        raise BadDatabase(
            f"There is no folder {folder.parent}. Create or mount it first."
        ) from None
    except FileExistsError:
        raise BadDatabase(
            f"{folder} is not a folder, nor a link to one that is there. Name a folder."
        ) from None


def _marked(file: Path, mark: int) -> Copy | None:
    with suppress(sqlite3.DatabaseError), peek(file) as copy:
        if copy.execute("PRAGMA user_version").fetchone() == (mark,):
            return Copy(file, _matches_in(copy))
    return None


def _matches_in(database: sqlite3.Connection) -> int:
    ((count,),) = database.execute("SELECT COUNT(*) FROM matches")
    return int(count)


def _is_an_abandoned_draft(file: Path) -> bool:
    try:
        old = time.time() - file.stat().st_mtime > _ABANDONED_AFTER
    except OSError:
        return False
    return old and re.fullmatch(DRAFT, file.name) is not None
