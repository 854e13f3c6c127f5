"""The copies of an SQLite database that the bot makes by itself, in backups/ beside it."""

import logging
import shutil
import sqlite3
import time
from pathlib import Path

from bot.storage import schema
from bot.storage.database import BadDatabase
from bot.storage.engines.files import backups_beside, make_folder
from bot.storage.maintenance.copies import stamp
from bot.storage.maintenance.series import Copy, Series, delete_abandoned_drafts

log = logging.getLogger(__name__)

FAULTS = (BadDatabase, OSError, sqlite3.DatabaseError)
_DATE = slice(len("YYYYMMDD"))


class Backups:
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
